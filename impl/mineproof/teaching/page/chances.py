"""The three weightings of a position with a total, rounded for a page."""

import math
from collections.abc import Sequence
from fractions import Fraction

from mineproof.analysis import Weightings, weightings
from mineproof.base.geometry import block, cells_of
from mineproof.base.terminal import plural
from mineproof.errors import InputError
from mineproof.solving import Unknown
from mineproof.solving.wording import MOST_NAMED, listed
from mineproof.teaching.page.scene import Json, Scene
from mineproof_certificates.refusal import show_cell
from mineproof_spec import Cell

NEARLY = 1e-6
"""No chance is rounded to 0 or 1, which mean "certain"."""


def chances_to_json(scene: Scene, timeout: float | None) -> Json:
    """For a position that has a solution. If they are out of reach, `missing` says why."""
    try:
        found = weightings(scene.position, timeout=timeout)
    except InputError as error:
        return {"missing": str(error)}
    if isinstance(found, Unknown):
        return {"missing": found.why}
    assert isinstance(found, Weightings)
    grids = {"alike": found.alike, "exact": found.exact, "boltzmann": found.boltzmann}
    errors = {"alike": found.alike_error, "boltzmann": found.boltzmann_error}
    temperature = found.temperature
    return {
        "cells": {
            name: [_rounded(grid[r][c]) for r, c in scene.index]
            for name, grid in grids.items()
            if grid is not None
        },
        "safest": {name: _safest(scene, grid) for name, grid in grids.items() if grid is not None},
        "errors": {name: f"{100 * float(error or 0):.1f}" for name, error in errors.items()},
        "far": found.far_cells,
        "left": found.mines_left,
        "temperature": "∞" if temperature == math.inf else f"{temperature or 0:.3f}",
        "arrangements": [_arrangement(found, mines) for mines in found.arrangements],
    }


def _safest(scene: Scene, grid: Sequence[Sequence[Fraction | None]]) -> Json | None:
    """The safest covered cells, drawn or not. If they are all far, also the safest near a clue."""
    (rows, cols, clues), flags, safe, _ = scene.position
    marked = {*flags, *safe}
    near = {cell for row, col, _ in clues for cell in block((row, col))}
    chances = {
        (r, c): chance
        for r, c in cells_of(rows, cols)
        if (chance := grid[r][c]) is not None and (r, c) not in marked
    }

    def described(cells: list[Cell]) -> Json:
        if len(cells) <= MOST_NAMED:
            named, words = cells, listed(map(show_cell, cells), "or")
        else:
            named, noun = (cells[:1], "far cell") if near.isdisjoint(cells) else (cells, "cell")
            words = f"any of {plural(len(cells), noun)}, such as {show_cell(cells[0])}"
        return {
            "cells": scene.indices(named),
            "words": words,
            "chance": _rounded(chances[cells[0]]),
        }

    if not (best := _least(chances)):
        return None
    if near.isdisjoint(best) and (beside := _least({c: chances[c] for c in chances if c in near})):
        return described(best) | {"near": described(beside)}
    return described(best)


def _least(chances: dict[Cell, Fraction]) -> list[Cell]:
    """The cells with the least chance before any rounding, unless they are certain mines."""
    # Far cells share one long fraction, which would be slow to compare once for each of them.
    distinct = {id(chance): chance for chance in chances.values()}
    least = min(distinct.values(), default=1)
    tied = {key for key, chance in distinct.items() if chance == least < 1}
    return [cell for cell, chance in chances.items() if id(chance) in tied]


def _rounded(chance: Fraction | None) -> float | None:
    if chance is None or chance in (0, 1):
        return None if chance is None else int(chance)
    return min(max(round(float(chance), 6), NEARLY), 1 - NEARLY)


def _arrangement(found: Weightings, mines: int) -> Json:
    """Weights are relative to the arrangement with most mines, and go by logarithms throughout."""
    far, left, most = found.far_cells, found.mines_left, max(found.arrangements)
    ways = _log_binomial(far, left - mines)
    row = {
        "mines": mines,
        "count": _from_log(math.log10(found.arrangements[mines])),
        "ways": _from_log(ways),
        "exact": _from_log(ways - _log_binomial(far, left - most)),
    }
    if found.boltzmann is not None:
        row["boltzmann"] = _from_log((most - mines) * math.log10((far - left) / left))
    return row


def _log_binomial(n: int, k: int) -> float:
    return (math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)) / math.log(10)


def _from_log(logarithm: float) -> tuple[str, int]:
    """Four digits, and the power of ten to multiply them by."""
    if -2 < logarithm < 3.99:
        return f"{10**logarithm:.4g}", 0
    power = math.floor(logarithm + 1e-9)
    return f"{10 ** (logarithm - power):.3f}", power
