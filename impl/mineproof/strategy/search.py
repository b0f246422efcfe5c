"""Searches every line of play in a position whose solutions have been listed.

The solutions are numbered, and a set of them is an integer with one bit for each. What a player
knows is the set that is still possible. Opening a cell drops the solutions that have a mine there,
and splits the others by the number that the cell shows. The *wins* of a set are how many of its
solutions the best strategy wins.
"""

from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple

from mineproof.base.deadline import Deadline
from mineproof.base.geometry import block
from mineproof_spec import Cell

MOST_DEPTH = 250
"""Moves in one line of play. Each takes two frames of Python's stack, which holds 1,000."""

MOST_BYTES = 512 * 2**20
"""For the sets whose wins are remembered."""
BYTES_PER_ENTRY = 120
"""What remembering a set costs, beside its bits."""

SOLUTIONS_PER_STEP = 1500
"""A step is one look at one cell. With this many more solutions, a look counts as one step more."""
STEPS_PER_CHECK = 100_000


class TooLarge(Exception):
    """The search would pass its limit on steps, depth or memory."""


class Move(NamedTuple):
    """What opening one cell does."""

    safe: int
    """The solutions in which the cell holds no mine."""
    outcomes: tuple[int, ...]
    """The same solutions, split by the number that it shows."""


def moves_of(solutions: Iterable[frozenset[Cell]], cells: Sequence[Cell]) -> tuple[int, list[Move]]:
    """The set of all the solutions, and a move for each cell. No other cell may be undecided."""
    wanted, count = frozenset(cells), 0
    holding: dict[Cell, list[int]] = {cell: [] for cell in cells}
    for solution in solutions:
        for cell in solution & wanted:
            holding[cell].append(count)
        count += 1
    everything = (1 << count) - 1
    mines = {cell: _as_set(numbers, count) for cell, numbers in holding.items()}
    moves = []
    for cell in cells:
        safe = everything ^ mines[cell]
        by_number = [safe]
        for other in block(cell):
            if mine := mines.get(other):
                pairs = zip([*by_number, 0], [0, *by_number], strict=True)
                by_number = [same & ~mine | one_less & mine for same, one_less in pairs]
        moves.append(Move(safe, tuple(filter(None, by_number))))
    return everything, moves


def _as_set(numbers: list[int], count: int) -> int:
    digits = bytearray(b"0") * count
    for number in numbers:
        digits[~number] = ord("1")
    return int(digits, 2)


class Search:
    """Remembers what it finds, so later questions about one position cost less."""

    def __init__(self, most_steps: int, deadline: Deadline) -> None:
        self.steps = 0
        self._most_steps, self._deadline, self._next_check = most_steps, deadline, 0
        self._exact: dict[int, int] = {}
        self._at_most: dict[int, int] = {}
        self._bytes = 0

    def wins_after(self, move: Move, possible: int, moves: list[Move], beat: int = 0) -> int:
        """The wins of a set if this move comes first.

        A result above `beat` is exact. Any other result is only an upper bound.
        """
        return self._sum([possible & outcome for outcome in move.outcomes], moves, beat, 0)

    def _sum(self, parts: list[int], moves: list[Move], beat: int, depth: int) -> int:
        """The wins of sets that the player can tell apart, exact if above `beat`."""
        exact, at_most = self._exact, self._at_most
        bound, unknown = 0, []
        for part in parts:
            size = part.bit_count()
            if size < 2:
                bound += size
            elif wins := exact.get(part):
                bound += wins
            else:
                most = at_most.get(part, size)
                bound += most
                unknown.append((most, part))
        unknown.sort(key=itemgetter(0), reverse=True)
        for most, part in unknown:
            if bound <= beat:
                break
            bound -= most
            bound += self._wins(part, moves, beat - bound, depth + 1)
        return bound

    def _wins(self, possible: int, moves: list[Move], beat: int, depth: int) -> int:
        """The wins of a set of two or more solutions, exact if above `beat`."""
        self._spend(possible, len(moves), depth)
        parts, guesses, telling = [possible], [], []
        for move in moves:
            if safe := possible & move[0]:
                for outcome in move[1]:
                    if part := safe & outcome:
                        break
                if part == safe:
                    continue  # The cell can show only one number, now and from now on.
                if safe == possible:
                    parts = [both for p in parts for o in move[1] if (both := p & o)]
                else:
                    telling.append(move)
                    guesses.append((safe.bit_count(), safe, move[1]))
        if len(parts) > 1:
            wins = self._sum(parts, telling, beat, depth)
        else:
            wins = 1
            tried: list[int] = []
            guesses.sort(key=itemgetter(0), reverse=True)
            for survivors, safe, outcomes in guesses:
                if survivors <= wins or survivors <= beat:
                    wins = max(wins, survivors)
                    break
                for other in tried:
                    if safe & other == safe:
                        break  # A cell that was tried is safe whenever this one is.
                else:
                    tried.append(safe)
                    parts = [safe & outcome for outcome in outcomes]
                    wins = max(wins, self._sum(parts, telling, max(wins, beat), depth))
        (self._exact if wins > beat else self._at_most)[possible] = wins
        return wins

    def _spend(self, possible: int, looks: int, depth: int) -> None:
        length = possible.bit_length()
        self.steps += (looks + 8) * (1 + length // SOLUTIONS_PER_STEP)
        self._bytes += BYTES_PER_ENTRY + length // 7
        if self.steps > self._most_steps or self._bytes > MOST_BYTES or depth > MOST_DEPTH:
            raise TooLarge
        if self.steps >= self._next_check:
            self._next_check = self.steps + STEPS_PER_CHECK
            self._deadline.check("searching every line of play")
