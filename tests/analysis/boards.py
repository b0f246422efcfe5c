"""Boards that the analysis tests and their benchmark share."""

import json
from pathlib import Path
from random import Random

from mineproof.base.geometry import cells_of
from mineproof.families import PATTERNS, planted_puzzle, reveal, scatter
from mineproof.formats import as_board, parse_board
from mineproof_spec import Position
from mineproof_spec.game import hidden_cells

DATA = Path(__file__).parents[1] / "data"


def board(text, total=None):
    """A position from one line of text, in which `/` starts a row."""
    return parse_board(text.replace("/", "\n"), format="grid", total=total)


def expert_positions():
    """Positions from simulated expert games, each with a count that another program made."""
    records = map(json.loads, (DATA / "expert-positions.jsonl").read_text().splitlines())
    return [(as_board(record["instance"]), int(record["count"])) for record in records]


def lattice_with_total(side, density, seed):
    """Lone clues on every second row and column, with the true number of mines."""
    cells = cells_of(side, side)
    shown = {cell for cell in cells if PATTERNS["grid2"](*cell)}
    mines = scatter((cell for cell in cells if cell not in shown), density, Random(seed))
    return Position(reveal(side, side, mines, shown), total=len(mines))


def puzzle_with_total(side, seed, density=0.3, shown=0.35):
    """Clues scattered at random, with the true number of mines."""
    instance, mines = planted_puzzle(side, density, shown, seed)
    return Position(instance, total=len(mines))


def small_positions():
    """The strategy for positions that the spec can enumerate in a moment."""
    from mineproof.strategies import positions  # Hypothesis would swell the benchmark's memory.

    return positions(max_side=4).filter(lambda position: len(hidden_cells(position)) <= 8)
