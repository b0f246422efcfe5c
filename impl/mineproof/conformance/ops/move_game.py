"""The conversation of the op `move`: it plays a game with the solver, and judges every move."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from mineproof.analysis.odds import OutOfReach
from mineproof.base.deadline import Deadline, OutOfTime
from mineproof.base.geometry import cells_of
from mineproof.conformance.ops.op import ORACLE_SECONDS, Conversation, Op, Unchecked
from mineproof.conformance.protocol.faults import Fault, Kind, Shortfall, Verdict
from mineproof.conformance.protocol.moves import GameDetails, read_move
from mineproof.conformance.protocol.request import Json, Request
from mineproof.conformance.protocol.terms import Terms
from mineproof.games.judging import FalseClaim, MoveJudge, Oversight
from mineproof.games.rules import Game, Move, protected_cells
from mineproof_certificates.deduction import LEVELS
from mineproof_certificates.refusal import show_cell
from mineproof_spec import Cell, Clue


class GameConversation(Conversation):
    """The game goes on after an oversight, so that it cannot hide a false claim that comes later.

    A request with no layout is sent just as it is, and is the only one.
    """

    def __init__(self, op: Op, opening: Request, terms: Terms, number: int) -> None:
        self._details = GameDetails.of(opening)
        if opening.mines is not None:
            self._details = self._details._replace(game=number, new=None)
        super().__init__(op, opening._replace(details=self._details), terms)
        self._game = Game.at(opening.given_position(), opening.mines or ())
        self._judge = MoveJudge(self._game, self._details.start, Deadline())
        self._measures = Counter({"games": 1})
        self._faults: dict[str, tuple[Fault, int]] = {}
        """The first fault of each cause, with the turn on which it came."""
        self._shortfall: Shortfall | None = None

    def hear(self, reply: Json) -> bool:
        move = read_move(reply)
        self._judge.deadline = Deadline(ORACLE_SECONDS)
        try:
            is_playable = self._examine(move)
            self._measures["moves"] += 1
            if not is_playable or self.request.mines is None or self._details.most_moves == 1:
                return False
            return self._play(move)
        except (OutOfTime, OutOfReach):
            if self._faults:
                return False
            raise Unchecked from None

    def verdict(self) -> Verdict:
        if not self._faults:
            return Verdict(measures=self._measures, shortfall=self._shortfall)
        fault, turn = min(self._faults.values(), key=lambda found: list(Kind).index(found[0].kind))
        fault = fault._replace(extents=tuple((cause, 1) for cause in self._faults))
        return Verdict(fault, measures=self._measures, turn=turn, shortfall=self._shortfall)

    def _examine(self, move: Move) -> bool:
        """Records what is wrong with a move, and returns whether the game can go on."""
        if illegal := self._judge.illegality(move):
            self._record(Fault(Kind.ILLEGAL_MOVE, illegal.why, illegal.words(), illegal.cell))
            return False
        claims = list(self._judge.false_claims(move))
        for claim in claims:
            self._record(_false_claim(claim))
            self._measures["unsound"] = 1
        if claims:
            return False
        for measure, oversight in self._oversights(move):
            fault = _oversight(oversight)
            rank = LEVELS.index(oversight.level)
            if self._shortfall is None or rank < LEVELS.index(self._shortfall.level):
                self._shortfall = Shortfall(oversight.level, fault, self.op.alone(self.request))
            if rank <= LEVELS.index(self.terms.deduces):
                self._measures[measure] += 1
                if self.terms.complete:
                    self._record(fault)
        return True

    def _oversights(self, move: Move) -> Iterator[tuple[str, Oversight]]:
        if mine := self._judge.opened_mine(move):
            yield "opened_mines", mine
        if guess := self._judge.needless_guess(move):
            yield "needless_guesses", guess

    def _record(self, fault: Fault) -> None:
        self._faults.setdefault(fault.cause, (fault, self._measures["moves"]))

    def _play(self, move: Move) -> bool:
        """Opens the cells, makes the next request, and returns whether the game goes on."""
        game, mines_before, lives = self._game, self._game.mines, self._details.lives
        new: list[Clue] = []
        if not game.shown:
            self._clear_the_way(move.open[0])
        for cell in move.open:
            if cell in game.mines:
                if not lives or self._judge.is_mine(cell):
                    return False
                lives -= 1
                self._judge.spare(cell, Random(repr(game.position())))
            new += game.open(cell)
            if game.is_won():
                return False
        left = self._details.most_moves and self._details.most_moves - 1
        self._details = self._details._replace(new=tuple(new), most_moves=left, lives=lives)
        layout = self.request.mines if game.mines is mines_before else tuple(sorted(game.mines))
        self.request = Request("move", game.position(), mines=layout, details=self._details)
        return True

    def _clear_the_way(self, click: Cell) -> None:
        """Moves the mines that the rule for the first click forbids to the last free cells."""
        game = self._game
        rows, cols, _ = game.size
        protected = protected_cells(rows, cols, click, self._details.start)
        if displaced := len(game.mines & protected):
            free = [c for c in cells_of(rows, cols) if c not in protected and c not in game.mines]
            game.mines = (game.mines - protected).union(free[-displaced:])


def _false_claim(claim: FalseClaim) -> Fault:
    cause = "false flag" if claim.is_flag else "false safe"
    return Fault(Kind.FALSE_CLAIM, cause, claim.words(), claim.cell)


def _oversight(oversight: Oversight) -> Fault:
    cell, level, safe = oversight
    opened, shows = f"the player opened {show_cell(cell)}", f"deduction at the level {level} shows"
    if safe is None:
        return Fault(
            Kind.OPENED_MINE, "certain mine", f"{opened}, which {shows} to be a mine", cell
        )
    reason = f"{opened}, which may be a mine, though {shows} that {show_cell(safe)} is safe"
    return Fault(Kind.NEEDLESS_GUESS, "needless guess", reason, cell, instead=safe)
