"""A reduction as data, from which a page lights a formula, its diagram and its cells together.

Each gadget comes with its mines for every row of its ports, so the page only evaluates signals
and looks rows up.
"""

from itertools import pairwise, product

from mineproof.reduction.circuit import Circuit
from mineproof.reduction.formula import Formula
from mineproof.reduction.gadget import Gadget
from mineproof.reduction.layout import Reduction, Tile
from mineproof.teaching.page.labels import circuit_labels, formula_labels
from mineproof.teaching.page.scene import Json, Scene


def wiring_to_json(problem: Formula | Circuit, reduction: Reduction, scene: Scene) -> Json:
    """The signals, the tiles that carry them, and the lines to show."""
    if isinstance(problem, Formula):
        kind, (names, labels, lines) = "formula", formula_labels(problem, reduction)
    else:
        kind, (names, labels, lines) = "circuit", circuit_labels(problem, reduction)
    gadgets = list(dict.fromkeys(tile.gadget for tile in reduction.tiles))
    tiles = [
        {"gadget": gadgets.index(gadget), "top": top, "left": left, "signals": signals}
        | label._asdict()
        for (gadget, top, left, signals, _), label in zip(reduction.tiles, labels, strict=True)
    ]
    return {
        "kind": kind,
        "variables": names[: len(reduction.variables)],
        "cells": scene.indices(reduction.cells),
        "signals": [(signal.operation, signal.operands) for signal in reduction.signals],
        "gadgets": list(map(_gadget_to_json, gadgets)),
        "tiles": tiles,
        "carriers": [(scene.index[at], signal) for at, (signal, _) in reduction.carriers().items()],
        "lines": [line._asdict() for line in lines],
    }


def _gadget_to_json(gadget: Gadget) -> Json:
    """`plate` is where a label may go: the longest stretch of a level rim that has no port."""
    rows, cols, _ = gadget.position.instance
    alone = Tile(gadget, 0, 0, ())
    cases = {
        "".join("01"[value] for value in row): {
            "mines": sorted(alone.mines(row)),
            "allowed": row in gadget.table,
        }
        for row in product((False, True), repeat=len(gadget.ports))
    }
    ports = list(gadget.ports.values())
    stretches = [
        {"top": rim, "left": before + 1, "cols": after - before - 1}
        for rim in (rows - 1, 0)
        for before, after in pairwise(sorted([0, *(c for r, c in ports if r == rim), cols - 1]))
    ]
    plate = max(stretches, key=lambda stretch: stretch["cols"])
    return {"rows": rows, "cols": cols, "ports": ports, "plate": plate, "cases": cases}
