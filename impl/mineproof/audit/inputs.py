"""Seeded inputs for running Python beside Lean.

Boards start from a real game and are then spoiled a little, since random clues are nearly always
infeasible for a dull reason. They are small enough for the spec's brute force.
"""

import copy
from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

from mineproof.base.geometry import cells_of
from mineproof.families import reveal, scatter
from mineproof.reduction import Circuit, Formula
from mineproof.reduction.circuit import Output
from mineproof.reduction.signals import Operation, Signal
from mineproof_spec import (
    Bits,
    Cell,
    MinesweeperInstance,
    Position,
    codec,
    from_text,
    instance,
    to_text,
)

MOST_NEAR_CELLS = 9
FAR_AWAY = (2**31, 2**53, 2**64, 2**100)
CONSTANTS: tuple[tuple[Operation, int], ...] = (("and", 0), ("or", 0))
GATES: tuple[tuple[Operation, int], ...] = (("not", 1), ("and", 2), ("or", 2), ("xor", 2))
"""Each operation, with its number of operands."""


def solved_board(random: Random) -> tuple[MinesweeperInstance, list[Cell]]:
    """A small board, perhaps at the far corner of a vast one, and a witness for it."""
    rows, cols = random.randint(1, 4), random.randint(1, 4)
    mines = scatter(cells_of(rows, cols), random.choice([0.2, 0.5, 0.9]), random)
    shown = scatter((cell for cell in cells_of(rows, cols) if cell not in mines), 0.7, random)
    down, across = (random.choice(FAR_AWAY) if random.random() < 0.1 else 0 for _ in range(2))
    clues = [(r + down, c + across, k) for r, c, k in reveal(rows, cols, mines, shown).clues]
    random.shuffle(clues)
    board = MinesweeperInstance(rows + down, cols + across, tuple(clues))
    return board, [(r + down, c + across) for r, c in sorted(mines)]


def spoiled(board: MinesweeperInstance, random: Random) -> MinesweeperInstance:
    """The board with one clue changed, repeated, or put just off the board; or as it was."""
    rows, cols, clues = board
    r, c, k = clues[0] if clues else (0, 0, 0)
    changed = [(r, c, k + 1), (r, c, max(k - 1, 0)), (r, c, 9), (rows, c, k), (r, cols, 0)]
    kept = random.choice([clues, clues[1:], clues[1:]])
    return random.choice(
        [board, board._replace(clues=(*kept, random.choice([*changed, (r, c, k)])))]
    )


def spelling(board: MinesweeperInstance, random: Random) -> Bits:
    """A string that decodes to the board, with some numbers in their other spelling."""

    def natural(n: int) -> Bits:
        bits = codec.encode_nat(n)
        return bits[:-1] if bits[-2:] == [False, True] and random.random() < 0.3 else bits

    pair = codec.encode_pair
    clues = [pair(natural(r), pair(natural(c), natural(k))) for r, c, k in board.clues]
    return pair(natural(board.rows), pair(natural(board.cols), codec.encode_list(clues)))


def damaged(bits: Bits, random: Random) -> Bits:
    """The string with one bit flipped, dropped or added."""
    at = random.randrange(len(bits) + 1)
    put = random.choice([[], [False], [True]])
    return [*bits[:at], *put, *bits[at + random.randint(0, 1) :]]


def bitstrings(count: int, random: Random) -> list[str]:
    """Every string of up to 7 bits; a clue of each number; and `count` made from boards."""
    found = ["".join(bits) for length in range(8) for bits in product("01", repeat=length)]
    found += [to_text(spelling(MinesweeperInstance(3, 3, ((1, 1, k),)), random)) for k in range(10)]
    wanted = len(found) + count
    while len(found) < wanted:
        bits = spelling(spoiled(solved_board(random)[0], random), random)
        bits = damaged(bits, random) if random.random() < 0.2 else bits
        board = codec.bit_decode(bits)
        if board is None or len(instance.near_cells(board)) <= MOST_NEAR_CELLS:
            found.append(to_text(bits))
    return found


def is_tiny(bits: str) -> bool:
    """Lean can afford to try every placement of mines on the whole board, if there is one."""
    board = codec.bit_decode(from_text(bits))
    return board is None or max(board.rows, board.cols, board.rows * board.cols) <= MOST_NEAR_CELLS


def position_and_mines(random: Random) -> tuple[Position, list[Cell]]:
    """A position, with extras half of the time, and a list that is a witness or nearly one."""
    board, mines = solved_board(random)
    rows, cols, clues = board
    cells = [
        *mines,
        *(clue[:2] for clue in clues),
        (0, 0),
        (rows - 1, cols - 1),
        (rows, 0),
        (0, cols),
    ]
    position = Position(spoiled(board, random) if random.random() < 0.4 else board)
    if random.random() < 0.5:
        flags = tuple(random.choices([*mines, *mines, *cells], k=random.randint(0, 1)))
        safe = tuple(random.choices(cells, k=random.randint(0, 1)))
        total = random.choice([None, len(mines), len(mines), len(mines) + 1])
        position = Position(position.instance, flags, safe, total)
    random.shuffle(mines)
    other = random.choice(cells)
    return position, random.choice([mines, mines, mines[1:], [*mines, other], [*mines[1:], other]])


def formula(random: Random) -> Formula:
    """A tiny formula, whose clauses may be empty, repeat a literal, or hold both of a pair."""
    variables = random.randint(0, 3)
    literals = [sign * v for v in range(1, variables + 1) for sign in (1, -1)]
    sizes = [random.randint(0, 3) if literals else 0 for _ in range(random.randint(0, 3))]
    return Formula(variables, tuple(tuple(random.choices(literals, k=size)) for size in sizes))


def circuit(random: Random) -> Circuit:
    """A small circuit, with constants, dead gates, unused inputs and signals that are shared."""
    signals = [Signal(f"x{number}", "input") for number in range(random.randint(0, 4))]

    def earlier() -> int:
        """The later of two draws, so that most gates are needed."""
        return max(random.choices(range(len(signals)), k=2))

    for _ in range(random.randint(1, 10)):
        operation, arity = random.choice(GATES if signals and random.random() < 0.9 else CONSTANTS)
        signals.append(Signal("", operation, tuple(earlier() for _ in range(arity))))
    wanted = random.choices([None, False, True], k=random.randint(1, 4))
    return Circuit(tuple(signals), tuple(Output("", earlier(), value) for value in wanted))


def places(value: Any) -> Iterator[tuple[Any, Any]]:
    """Every list or object inside a JSON value, with each of its keys."""
    if isinstance(value, list | dict):
        for key in range(len(value)) if isinstance(value, list) else value:
            yield value, key
            yield from places(value[key])


def mutated(certificate: dict[str, Any], random: Random) -> dict[str, Any]:
    """The certificate with one value dropped, nudged, or replaced by one of another kind."""
    changed = copy.deepcopy(certificate)
    holder, key = random.choice(list(places(changed)))
    old = holder[key]
    if random.random() < 0.25:
        del holder[key]
    elif type(old) is int:
        holder[key] = random.choice([old + 1, old + 1, old - 1, old - 1, -old, 0, True, float(old)])
    elif type(old) is list:
        holder[key] = random.choice([old[::-1], old + old[:1], [], None])
    else:
        holder[key] = random.choice(["yes", "no", "safe", "mine", "infeasible", "row", "count", 1])
    return changed
