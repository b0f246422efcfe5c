"""Searches every line of play in a position whose solutions have been listed.

The solutions are numbered, and a set of them is an integer with one bit for each. What a player
knows is the set that is still possible. Opening a cell drops the solutions that have a mine there,
and splits the others by the number that the cell shows. The *wins* of a set are how many of its
solutions the best strategy wins. docs/best-play.md argues each short cut.

A result is often wanted only if it is above some number, `beat`. Such a result is exact if it is
above `beat`, and is otherwise an upper bound.
"""

from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter

from mineproof.base.deadline import Deadline
from mineproof.base.geometry import block
from mineproof_spec import Cell

MOST_DEPTH = 250
"""Moves in one line of play. Each takes two frames of Python's stack, which holds 1,000."""

MOST_BYTES = 512 * 2**20
"""For the sets whose wins are remembered."""
BYTES_PER_SET = 150
"""What remembering a set costs, beside its bits. Python keeps seven of those in a byte."""

STEPS_PER_SET = 8
"""A step is one look at one cell. Visiting a set costs this many more."""
SOLUTIONS_PER_STEP = 1500
"""With this many more solutions, each look counts as one more step."""
STEPS_PER_CHECK = 50_000

Move = tuple[int, tuple[int, ...]]
"""The solutions in which a cell holds no mine; and the same, split by the number that it shows."""


class TooLarge(Exception):
    """The search would pass a limit. The message says which."""


class Search:
    """It remembers what it finds, so later questions cost less. Each may raise `TooLarge`."""

    def __init__(
        self,
        solutions: Iterable[frozenset[Cell]],
        cells: Sequence[Cell],
        most_steps: int,
        deadline: Deadline,
    ) -> None:
        """`cells` are those that may be opened, among which is every undecided cell."""
        self._everything, mines = _mine_sets(solutions, cells, deadline)
        moves = [(cell, _move(cell, self._everything, mines)) for cell in cells]
        self._moves = [move for _, move in moves]
        self._safest_first = dict(sorted(moves, key=lambda pair: -pair[1][0].bit_count()))
        self.steps = self._bytes = self._next_check = 0
        self._most_steps, self._deadline = most_steps, deadline
        self._exact: dict[int, int] = {}
        self._at_most: dict[int, int] = {}

    def wins(self) -> int:
        """The wins of all the solutions."""
        return self._sum([self._everything], self._moves, 0, 0)

    def wins_after(self, cell: Cell, beat: int = 0) -> int:
        """The wins of all the solutions, if this cell is opened first."""
        _, outcomes = self._safest_first[cell]
        return self._sum(outcomes, self._moves, beat, 0)

    def best_cells(self) -> Iterator[Cell]:
        """The cells that keep all the wins, the safest first."""
        most = self.wins()
        return (cell for cell in self._safest_first if self.wins_after(cell, most - 1) == most)

    def best_cell(self) -> Cell:
        """The first of those."""
        return next(self.best_cells())

    def _sum(self, parts: Iterable[int], moves: list[Move], beat: int, depth: int) -> int:
        """The wins of sets that the player can tell apart."""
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
        """The wins of a set of two or more solutions."""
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
                    parts = [both for old in parts for new in move[1] if (both := old & new)]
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
        self.steps += (looks + STEPS_PER_SET) * (1 + length // SOLUTIONS_PER_STEP)
        self._bytes += BYTES_PER_SET + length // 7
        if self.steps > self._most_steps:
            raise TooLarge(f"the search needs more than {self._most_steps:,} steps")
        if self._bytes > MOST_BYTES:
            raise TooLarge(f"the search needs more than {MOST_BYTES // 2**20} MiB of memory")
        if depth > MOST_DEPTH:
            raise TooLarge(f"a line of play has more than {MOST_DEPTH} moves")
        if self.steps >= self._next_check:
            self._next_check = self.steps + STEPS_PER_CHECK
            self._deadline.check(f"searching every line of play: {self.steps:,} steps")


def _mine_sets(
    solutions: Iterable[frozenset[Cell]], cells: Sequence[Cell], deadline: Deadline
) -> tuple[int, dict[Cell, int]]:
    """The set of all the solutions, and for each cell the set of those with a mine there."""
    wanted, count = frozenset(cells), 0
    holding: dict[Cell, list[int]] = {cell: [] for cell in cells}
    for solution in solutions:
        deadline.check()
        for cell in solution & wanted:
            holding[cell].append(count)
        count += 1
    sets = {}
    for cell, numbers in holding.items():
        deadline.check()
        digits = bytearray(b"0") * count
        for number in numbers:
            digits[count - 1 - number] = ord("1")
        sets[cell] = int(digits, 2)
    return (1 << count) - 1, sets


def _move(cell: Cell, everything: int, mines: dict[Cell, int]) -> Move:
    """Counts a cell's neighbours in all the solutions at once."""
    safe = everything ^ mines[cell]
    by_number = [safe]
    for other in block(cell):
        if mine := mines.get(other):
            pairs = zip([*by_number, 0], [0, *by_number], strict=True)
            by_number = [same & ~mine | one_less & mine for same, one_less in pairs]
    return safe, tuple(filter(None, by_number))
