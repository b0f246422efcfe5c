"""Puts an analysis into words for a person, and into JSON for a program."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from mineproof.analysis.flags import DoubtfulFlags
from mineproof.analysis.picture import percent
from mineproof.analysis.results import Analysis, Probabilities
from mineproof.analysis.weighting import Weightings
from mineproof.base.jsontext import decimal, dumps
from mineproof.base.limits import MAX_INPUT_BYTES
from mineproof.solving.answers import Unknown
from mineproof_certificates.count_claims import HasCount
from mineproof_certificates.digits import ratio, rounded
from mineproof_certificates.refusal import show_cell
from mineproof_spec import Cell, Position
from mineproof_spec.enumeration import Grid

MOST_CELLS = 8
MOST_LINES = 24
BYTES_PER_SECOND = 20_000_000
"""About how fast another program reads long fractions."""


def listed(cells: Sequence[Cell]) -> str:
    """The first few cells."""
    more = f" and {len(cells) - MOST_CELLS:,} more" if len(cells) > MOST_CELLS else ""
    return " ".join(map(show_cell, cells[:MOST_CELLS])) + more if cells else "none"


def summary(position: Position, analysis: Analysis) -> Iterator[str]:
    """The count, the certain cells and the best guess."""
    exact, inference = analysis.probabilities, analysis.inference
    if isinstance(exact, Unknown):
        yield f"UNKNOWN: no count and no chances, as {exact.why}."
        yield "The board has a solution, and these are all of its certain cells."
    else:
        yield f"solutions: {rounded(exact.count)}"
    yield f"safe: {listed(inference.safe)}"
    yield f"mines: {listed(inference.mines)}"
    if isinstance(exact, Probabilities) and analysis.safest and not inference.safe:
        row, col = analysis.safest
        risk = percent(exact.grid[row][col] or Fraction(0))
        yield f"safest guess: {show_cell(analysis.safest)}, a mine with chance {risk}"
    if position.total is None:
        yield "No total was given, so every number of mines is allowed; see --total."


def on_flags(flags: DoubtfulFlags | Unknown) -> Iterator[str]:
    """A warning, unless every flag follows from the rest of the position."""
    if isinstance(flags, Unknown):
        yield f"The flags are taken on trust. Whether they follow is unknown, as {flags.why}."
        return
    if flags.wrong:
        yield f"flags that are wrong, as the cell is safe: {listed(flags.wrong)}"
    if others := sorted(set(flags.unproven).difference(flags.wrong)):
        yield f"flags that do not follow from the clues, but are trusted: {listed(others)}"


def vast_summary(claim: HasCount) -> Iterator[str]:
    """The count and the chances of a board that is too large to draw."""
    count, far, cells = claim.counting.count, claim.counting.chances.far, claim.beside_clues()
    yield f"solutions: {'too many to write out' if count is None else rounded(count)}"
    for cell, chance in cells[:MOST_LINES]:
        yield f"{percent(chance):>7}  {show_cell(cell)}"
    if len(cells) > MOST_LINES:
        yield f"and {len(cells) - MOST_LINES:,} more cells beside clues (--json has them all)"
    if far is not None:
        yield f"{percent(far):>7}  far from every clue"


def comparison(weights: Weightings) -> Iterator[str]:
    """The three weightings, with one line for each set of cells that they all treat alike."""
    arrangements = rounded(sum(weights.arrangements.values()))
    yield f"frontier arrangements: {arrangements}"
    yield f"far cells: {weights.far_cells:,}; mines not flagged: {weights.mines_left:,}"
    if weights.temperature is None:
        yield "mine temperature: none, as it needs some mines, and fewer than the far cells"
    else:
        yield f"mine temperature: {weights.temperature:.3f}"
    yield _columns("alike", "exact", "Boltzmann", "cells")
    kinds = _kinds(weights)
    for chances, cells in kinds[:MOST_LINES]:
        yield _columns(*("-" if c is None else percent(c) for c in chances), listed(cells))
    if len(kinds) > MOST_LINES:
        yield f"and {len(kinds) - MOST_LINES:,} riskier kinds of cell (--json has them all)"
    errors = weights.alike_error, Fraction(0), weights.boltzmann_error
    yield _columns(*("-" if e is None else percent(e) for e in errors), "largest error")


def _columns(*texts: str) -> str:
    return "".join(f"{text:>10}" for text in texts[:-1]) + f"  {texts[-1]}"


def _kinds(weights: Weightings) -> list[tuple[tuple[Fraction | None, ...], list[Cell]]]:
    """The uncertain cells by their three chances, safest first. Hashing a long one is slow."""
    by_identity: dict[int, list[Cell]] = {}
    for row, chances in enumerate(weights.exact):
        for col, chance in enumerate(chances):
            if chance is not None and chance.denominator > 1:
                by_identity.setdefault(id(chance), []).append((row, col))
    kinds: dict[tuple[Fraction | None, ...], list[Cell]] = {}
    for cells in by_identity.values():
        row, col = cells[0]
        grids = weights.alike, weights.exact, weights.boltzmann
        kinds.setdefault(tuple(g[row][col] if g else None for g in grids), []).extend(cells)
    return sorted(((k, sorted(c)) for k, c in kinds.items()), key=lambda kind: kind[0][1] or 0)


def within_time(analysis: Analysis, seconds: float) -> Analysis:
    """The analysis, without its chances if their JSON is huge and would take longer to write."""
    if isinstance(exact := analysis.probabilities, Unknown):
        return analysis
    bits = sum(
        [2 * chance.denominator.bit_length() for row in exact.grid for chance in row if chance]
    )
    if (size := bits * math.log10(2)) <= max(seconds * BYTES_PER_SECOND, MAX_INPUT_BYTES):
        return analysis
    why = f"the chances are {size / 1e6:,.0f} MB long, too long to write within the time limit"
    return Analysis(analysis.inference, Unknown(why), None)


def json_pieces(
    analysis: Analysis, weights: Weightings | None, more: dict[str, object]
) -> Iterator[str]:
    """One JSON object with some more fields, in pieces: it may be too large to hold in memory."""
    exact, inference = analysis.probabilities, analysis.inference
    certain = {"safe": inference.safe, "mines": inference.mines, **more}
    if isinstance(exact, Unknown):
        yield dumps({"answer": "unknown", **certain})
        return
    head = {"answer": "yes", "count": decimal(exact.count), **certain, "safest": analysis.safest}
    yield dumps(head).removesuffix("}")
    yield from _grid_field("probabilities", exact.grid)
    if weights is not None:
        yield ', "weightings": ' + dumps(_figures(weights)).removesuffix("}")
        yield from _grid_field("alike", weights.alike)
        yield from _grid_field("boltzmann", weights.boltzmann)
        yield "}"
    yield "}"


def _figures(weights: Weightings) -> dict[str, object]:
    temperature = weights.temperature
    return {
        "far_cells": weights.far_cells,
        "mines_left": weights.mines_left,
        "arrangements": [[mines, decimal(ways)] for mines, ways in weights.arrangements.items()],
        "temperature": "infinite" if temperature == float("inf") else temperature,
        "alike_error": _ratio(weights.alike_error),
        "boltzmann_error": _ratio(weights.boltzmann_error),
    }


def _grid_field(name: str, grid: Grid | None) -> Iterator[str]:
    if grid is None:
        yield f', "{name}": null'
        return
    texts: dict[int, str] = {}
    yield f', "{name}": ['
    for row, chances in enumerate(grid):
        yield ", [" if row else "["
        for col, chance in enumerate(chances):
            if id(chance) not in texts:
                texts[id(chance)] = ", " + dumps(_ratio(chance))
            yield texts[id(chance)] if col else texts[id(chance)][2:]
        yield "]"
    yield "]"


def _ratio(chance: Fraction | None) -> str | None:
    return None if chance is None else ratio(chance)
