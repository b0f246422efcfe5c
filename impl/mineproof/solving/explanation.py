"""Says in words why a checked NO holds, or why a cell is certain, and which cells are to blame."""

from collections.abc import Mapping
from math import gcd
from typing import Literal, NamedTuple

from mineproof.base.terminal import plural
from mineproof.solving.answers import Certificate, No
from mineproof_certificates import Board, Undecodable
from mineproof_certificates.facts import propagate, weighted_sum
from mineproof_certificates.form import Defect, describe
from mineproof_certificates.grid import Grid
from mineproof_certificates.refusal import show, show_cell
from mineproof_certificates.refutation import Facts, reaches_conflict
from mineproof_certificates.steps import cited
from mineproof_spec import Cell, Position

MOST_MOVES_TOLD = 3


class Conflict(NamedTuple):
    """A line or two, and the clues, flags and safe cells that they rest on."""

    words: str
    cells: list[Cell]


def explain_no(board: Board, no: No, called: Mapping[Cell, str] | None = None) -> Conflict:
    """Reads the reason out of the certificate. `called` renames some flags and safe cells."""
    certificate = no.certificate
    if isinstance(board, Undecodable):
        return Conflict("The bits do not decode to an instance: a block is never closed.", [])
    if no.reason == "ill-formed":
        defect = Defect(certificate["field"], certificate["entry"], certificate["rule"])
        lists = {"clues": board.instance.clues, "flags": board.flags, "safe": board.safe}
        item = lists[defect.field][defect.entry]
        return Conflict(f"The entry {describe(board, defect)}.", [(item[0], item[1])])
    return Reading(board, certificate, called or {}).conflict()


def explain_certain(
    position: Position, cell: Cell, verdict: Literal["safe", "mine"], refutation: Certificate
) -> Conflict:
    """Says why the cell is safe, or a mine, in every solution of the position.

    `refutation` is a checked certificate of that verdict, or the checked refutation of the
    position with the cell appended to its flags (for `safe`) or to its safe cells (for `mine`).
    """
    clues, flags, safe = position.instance.clues, position.flags, position.safe
    if verdict == "safe":
        opposite, number = position._replace(flags=(*flags, cell)), len(clues) + len(flags) + 1
    else:
        opposite = position._replace(safe=(*safe, cell))
        number = len(clues) + len(flags) + len(safe) + 1
    place = show_cell(cell)
    if verdict == "safe" and any(clue[:2] == cell for clue in clues):
        return Conflict(f"The cell {place} shows a clue, so it is safe.", [cell])
    if cell in (safe if verdict == "safe" else flags):
        mark = "given as safe" if verdict == "safe" else "flagged as a mine"
        return Conflict(f"The cell {place} is {mark}.", [cell])
    words, cells = Reading(opposite, refutation, {}, supposed=number).conflict()
    supposed, truth = ("a mine", "safe") if verdict == "safe" else ("safe", "a mine")
    return Conflict(
        f"Suppose that {place} is {supposed}. {words} So {place} is {truth}.", [*cells, cell]
    )


class Reading:
    """A refutation, followed with the checker's own facts.

    `supposed` is the number of a flag or safe cell that is only supposed. It is known from the
    start, and never named as something that the board has.
    """

    def __init__(
        self,
        position: Position,
        certificate: Certificate,
        called: Mapping[Cell, str],
        supposed: int | None = None,
    ) -> None:
        self.position, self.steps, self.called = position, certificate["steps"], called
        self.settle: list[int] = certificate.get("settle", [])
        self.given = (*position.instance.clues, *position.flags, *position.safe)
        self.facts = Facts(position, Grid(position, ()))
        used = {*self.settle, *(number for step in self.steps for number in cited(step["by"]))}
        self.used = sorted(n for n in used - {supposed} if 0 < n <= len(self.facts.sizes))
        self.start = propagate(self.facts[supposed], set()) or [] if supposed else []

    def conflict(self) -> Conflict:
        """Tells a one-step argument in full, and gives the gist of a longer one."""
        items = [self.given[number - 1] for number in self.used if number <= len(self.given)]
        hints = self.steps[0]["by"] if len(self.steps) == 1 else []
        if hints and all(isinstance(hint, int) for hint in hints):
            words = self.forced_moves([*self.settle, *hints])
        elif len(hints) == 1:
            words = self.weighing(hints[0])
        else:
            steps = plural(len(self.steps), "step")
            words = f"No mines fit {self.subject()} at once: every case fails, in {steps}."
        return Conflict(words, [(item[0], item[1]) for item in items])

    def forced_moves(self, chain: list[int]) -> str:
        """A chain of facts, each of which settles cells, up to one that breaks."""
        known = set(self.start)
        moves = []
        for number in chain:
            forced = propagate(self.facts[number], known)
            if forced is None:
                break
            known.update(forced)
            if forced:
                moves.append(self.move(number, len(forced), mined=forced[0] > 0))
        if len(moves) > MOST_MOVES_TOLD:
            moves = [f"{len(moves)} moves in a row are forced"]
        literals, _, _, high = self.facts[number]
        mines = len(known.intersection(literals))
        room = sum(-literal not in known for literal in literals)
        if number > len(self.given):
            trouble = "is too small" if mines > high else "is too large"
        elif number > len(self.position.instance.clues):
            trouble = "is a mine" if mines > high else "cannot be a mine"
        elif mines > high:
            trouble = f"touches {plural(mines, 'mine')}"
        else:
            trouble = f"has room for {f'only {room}' if room else 'no mine'}"
        words = ", and then ".join([*filter(None, ["; ".join(moves)]), self.name(number)])
        return f"{words[0].upper()}{words[1:]} {trouble}."

    def move(self, number: int, cells: int, *, mined: bool) -> str:
        """What one fact forces."""
        if len(self.position.instance.clues) < number <= len(self.given):
            return f"{self.name(number)} holds {'a' if mined else 'no'} mine"
        if mined:
            return f"{self.name(number)} forces {plural(cells, 'mine')}"
        return f"{self.name(number)} makes {plural(cells, 'cell')} safe"

    def weighing(self, parts: list[list[int]]) -> str:
        """A sum of facts that cannot hold."""
        known = set(self.start)
        reaches_conflict(self.settle, self.facts, known, [])
        literals, weights, low, high = weighted_sum((self.facts[n], times) for n, times in parts)
        terms = dict(zip(literals, weights or (), strict=True))
        met = sum(weight for literal, weight in terms.items() if literal in known)
        divisor = gcd(*(w for lit, w in terms.items() if lit not in known and -lit not in known))
        if divisor > 1 and low == high and (low - met) % divisor:
            multiple = "an even number" if divisor == 2 else f"a multiple of {divisor}"
            return (
                f"A parity argument from {self.subject()}: one sum counts each undecided cell "
                f"{multiple} {'of ' * (divisor == 2)}times, but its mines are not {multiple}."
            )
        return (
            f"A counting argument from {self.subject()}: weighed against each other, they ask "
            "for more mines than they leave room for."
        )

    def name(self, number: int) -> str:
        """A given fact, in words."""
        clues, flags = len(self.position.instance.clues), len(self.position.flags)
        if number > len(self.given):
            return f"the total of {show(self.position.total or 0)}"
        item = self.given[number - 1]
        mark = "flag" if number <= clues + flags else "safe cell"
        kind = item[-1] if number <= clues else self.called.get((item[0], item[1]), mark)
        return f"the {kind} at {show_cell(item)}"

    def subject(self) -> str:
        """All the given facts that are used, in words."""
        names = [self.name(number) for number in self.used[:4]]
        if len(self.used) > 4:
            total = [self.name(number) for number in self.used[-1:] if number > len(self.given)]
            names = [f"{len(self.used) - len(total)} clues and marks", *total]
            if not any(len(self.position.instance.clues) < n <= len(self.given) for n in self.used):
                names[0] = names[0].removesuffix(" and marks")
        return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
