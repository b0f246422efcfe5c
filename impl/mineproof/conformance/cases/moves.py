"""The cases of `move`: whole games, and a few moves from each of many made-up positions."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

from mineproof.base.geometry import cells_of, neighbours
from mineproof.conformance.cases import edits
from mineproof.conformance.cases.dice import Dice
from mineproof.conformance.cases.made_up import GUESS, late_game, made_up_game, stages
from mineproof.conformance.cases.odds import ALMOST_SAFE
from mineproof.conformance.cases.sizes import any_size, with_density, within
from mineproof.conformance.cases.survey import TooHard, is_plain, survey
from mineproof.conformance.ops import OPS
from mineproof.conformance.protocol.moves import GameDetails
from mineproof.conformance.protocol.request import Case, Request
from mineproof.conformance.protocol.terms import Terms
from mineproof.games.rules import SIZES, Game, Size, Start, most_mines

ROUNDS = 4
"""Each round has a share of every family, so that an early stop has met them all."""
SERIES = {"beginner": 25, "intermediate": 4, "expert": 3}
"""The games in a row of each standard size, in one round."""
VARIED_GAMES = 60
STAGES = {"single": 25, "subset": 70, "clues": 70, "all": 80, GUESS: 80}
"""The made-up positions in one round, by the deduction that they need."""
MOST_MADE_UP_GAMES = 500
LONG_ODDS = 20
CROWDED_GAMES = 25
MANY_MINES, MANY_MINES_GAMES = Size(16, 30, 260), 6
LARGE_NEW = Size(24, 30, 130)
LARGE_BY_A_GUESS = Size(50, 50, 300)
LARGE_AND_LATE = Size(50, 7, 50), Size(12, 50, 100), Size(40, 36, 280)
"""These five are the only games that are larger than expert."""
LARGE_MOVES = 80
HARD = (Size(100, 100, 1600), Size(150, 60, 1700))
PLAIN_GUESSES = 1500
LONG_ODDS_GUESSES = 5000


class GameCases:
    """Makes the cases of one seed, and numbers them within each family."""

    def __init__(self, terms: Terms, seed: str) -> None:
        self._terms, self._seed, self._given = terms, seed, Counter[str]()

    def usual(self) -> Iterator[Case]:
        """The cases of the default run, or of one lap of a hunt."""
        for number in range(ROUNDS):
            dice = Dice("move", self._seed, number)
            yield from self._named("varied", self._varied_games(dice))
            for need, request in self._stages(dice):
                yield from self._named(f"needs-{need}", [request])
            yield from self._named("long-odds", self._long_odds(dice))
            for name, games in SERIES.items():
                yield from self._named(name, self._series(SIZES[name], games, dice), together=True)
            yield from self._named("rematch", self._rematches(dice), together=True)
            yield from self._named("crowded", self._crowded_games(dice))
            yield from self._named("many-mines", self._many_mines(dice))
        if self._terms.sizes is None:
            yield from self._named("large", self._large_games(Dice("move", self._seed, "large")))

    def hard(self) -> Iterator[Case]:
        """The first moves of games with sides past 50."""
        dice = Dice("move", self._seed, "hard")
        games = (_new_game(size, "opening", dice, most_moves=LARGE_MOVES) for size in HARD)
        return (case._replace(hard=True) for case in self._named("hard-game", games))

    def _named(
        self, family: str, requests: Iterable[Request], *, together: bool = False
    ) -> Iterator[Case]:
        rule = "total" if family == "needs-all" else "solutions"
        admitted = (r for r in requests if OPS["move"].objection(r, self._terms) is None)
        for index, request in enumerate(admitted):
            self._given[family] += 1
            name = f"move/{family}/{self._seed}.{self._given[family]}"
            yield Case(name, rule, request, follows=together and index > 0)

    def _series(self, wanted: Size, games: int, dice: Dice) -> Iterator[Request]:
        """Games of one size in a row, which show a player that forgets to begin afresh."""
        if size := within(self._terms, wanted, dice):
            for _ in range(games):
                yield _new_game(size, _any_start(size, dice), dice, lives=dice.pick((0, 2)))

    def _varied_games(self, dice: Dice) -> Iterator[Request]:
        for _ in range(VARIED_GAMES):
            wanted = any_size(dice, (1, dice.pick((4, 7, 10, 14))), (0.05, dice.pick((0.2, 0.45))))
            if dice.chance(0.1):
                sides = dice.shuffled((dice.between(1, 4), dice.between(15, 30)))
                wanted = with_density(sides[0], sides[1], dice.share(0.1, 0.25))
            if size := within(self._terms, wanted, dice):
                yield _new_game(size, _any_start(size, dice), dice, lives=dice.pick((0, 2)))

    def _stages(self, dice: Dice) -> Iterator[tuple[str, Request]]:
        wanted = Counter(STAGES)
        for _ in range(MOST_MADE_UP_GAMES):
            longest = dice.pick((4, 5, 6, 7, 8, 9, 12, 16) if wanted["clues"] else (5, 6, 7, 8))
            size = within(self._terms, any_size(dice, (2, longest), (0.14, 0.42)), dice)
            if size is None or not any(wanted.values()):
                return
            game, taken = made_up_game(size, dice), set[str]()
            for need in stages(game, dice):
                is_wanted = wanted[need] and (need not in taken or need == "all")
                if is_wanted and is_plain(game.position(), PLAIN_GUESSES):
                    wanted[need] -= 1
                    taken.add(need)
                    yield need, _from_here(game, most_moves=dice.pick((1, 2, 3, 6)))

    def _long_odds(self, dice: Dice) -> Iterator[Request]:
        """No cell is safe here, but one is so nearly safe that rounding would call it so."""
        for _ in range(LONG_ODDS):
            rows, cols = dice.pick(((16, 30), (16, 30), (21, 22), (dice.between(10, 16),) * 2))
            size, motif = within(self._terms, Size(rows, cols, 0), dice), dice.pick(ALMOST_SAFE)
            if size is not None and min(size.rows, size.cols) > motif.side():
                position = motif.on(size.rows, size.cols, dice.pick((0, 1, 1, 4, 20)))
                position = edits.turned(position) if dice.chance(0.5) else position
                with suppress(TooHard):
                    if (found := survey(position, LONG_ODDS_GUESSES)).allows(position.total):
                        game = Game.at(position, found.witness(position.total))
                        yield _from_here(game, most_moves=1)

    def _rematches(self, dice: Dice) -> Iterator[Request]:
        """New games of one size that begin ever later, so only `game` says that each is new."""
        if size := within(self._terms, any_size(dice, (6, 9), (0.15, 0.22)), dice):
            games = [made_up_game(size, dice) for _ in range(8)]
            for game in sorted(games, key=lambda game: len(game.shown)):
                if is_plain(game.position(), PLAIN_GUESSES):
                    yield _from_here(game, most_moves=dice.pick((1, 3)))
                    yield _from_here(game, most_moves=3)

    def _crowded_games(self, dice: Dice) -> Iterator[Request]:
        """Most cells are mines here, so the rare numbers 6, 7 and 8 are shown."""
        for _ in range(CROWDED_GAMES):
            if size := within(self._terms, any_size(dice, (3, 7), (0.5, 0.9)), dice):
                game = made_up_game(size, dice)
                if not game.is_won() and is_plain(game.position(), PLAIN_GUESSES):
                    yield _from_here(game, lives=2, most_moves=6)

    def _many_mines(self, dice: Dice) -> Iterator[Request]:
        """Endgames that only the total decides, where the total does not fit in a byte."""
        for _ in range(MANY_MINES_GAMES):
            if size := within(self._terms, MANY_MINES, dice):
                game = late_game(size, dice)
                if "all" in stages(game, dice) and is_plain(game.position(), PLAIN_GUESSES):
                    yield _from_here(game, most_moves=3)

    def _large_games(self, dice: Dice) -> Iterator[Request]:
        if size := within(self._terms, LARGE_NEW, dice):
            yield _new_game(size, "opening", dice, lives=2, most_moves=LARGE_MOVES * 4)
        if size := within(self._terms, LARGE_BY_A_GUESS, dice):
            # The solutions of this position are too many to count in a float.
            game = _dealt(size, dice)
            beside = (cell for mine in game.mines for cell in neighbours(*size[:2], mine))
            if cells := sorted(set(beside) - game.mines):
                game.open(dice.pick(cells))
            yield _from_here(game, lives=2, most_moves=LARGE_MOVES * 4)
        for wanted in LARGE_AND_LATE:
            if size := within(self._terms, wanted, dice):
                game = _dealt(size, dice)
                for row, col in cells_of(size.rows, size.cols):
                    is_last_corner = row >= size.rows - 5 and col >= size.cols - 9
                    if not is_last_corner and (row, col) not in game.mines:
                        game.open((row, col))
                yield _from_here(game, lives=2, most_moves=LARGE_MOVES)


def _any_start(size: Size, dice: Dice) -> Start:
    has_room = size.mines <= most_mines(size.rows, size.cols, "opening")
    return "opening" if has_room and dice.chance(0.5) else "classic"


def _dealt(size: Size, dice: Dice) -> Game:
    return Game(size, dice.shuffled(cells_of(size.rows, size.cols))[: size.mines])


def _new_game(
    size: Size, start: Start, dice: Dice, *, lives: int = 0, most_moves: int | None = None
) -> Request:
    return _request(_dealt(size, dice), GameDetails(start, most_moves=most_moves, lives=lives))


def _from_here(game: Game, *, lives: int = 0, most_moves: int | None = None) -> Request:
    """About half of the positions that show a 0 are said to have begun with an opening."""
    began_open = 0 in game.shown.values() and len(game.shown) % 2 == 1
    start: Start = "opening" if began_open else "classic"
    return _request(game, GameDetails(start, most_moves=most_moves, lives=lives))


def _request(game: Game, details: GameDetails) -> Request:
    return Request("move", game.position(), mines=tuple(sorted(game.mines)), details=details)
