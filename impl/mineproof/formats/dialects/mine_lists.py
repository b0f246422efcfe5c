"""Layouts in JSON: minegauler's `.mgb`, and our own `rows`, `cols` and `mines`."""

from typing import Any

from mineproof.errors import InputError
from mineproof.formats.instance_json import cells_from_json, natural
from mineproof.formats.sheet import Sheet, layout_of

NEIGHBOURS = 8


def is_minegauler(value: object) -> bool:
    return isinstance(value, dict) and "mine_coords" in value


def is_ours(value: object) -> bool:
    fields = set(value) if isinstance(value, dict) else set()
    return {"rows", "cols", "mines"} <= fields <= {"rows", "cols", "mines", "start", "total"}


def from_minegauler(value: dict[str, Any]) -> Sheet:
    """It lists each mine as `[x, y]`, and twice if a cell has two."""
    if value.get("type", "regular") != "regular":
        raise InputError("the board has split cells, and only grids of squares are read")
    if value.get("reach", NEIGHBOURS) != NEIGHBOURS:
        raise InputError(f"its `reach` is not {NEIGHBOURS}, and a clue counts just 8 neighbours")
    height, width = (natural(value.get(side), side) for side in ("y_size", "x_size"))
    mines = ((y, x) for x, y in cells_from_json(value, "mine_coords"))
    words = "minegauler's layout, with its mines flagged and every other cell open"
    return layout_of(height, width, mines)._replace(words=words)


def from_ours(value: dict[str, Any]) -> Sheet:
    height, width = (natural(value[side], side) for side in ("rows", "cols"))
    sheet = layout_of(height, width, cells_from_json(value, "mines"))
    if value.get("total") not in (None, sheet.total):
        raise InputError(f"its total differs from its {sheet.total} mines")
    starts = cells_from_json({"start": [value["start"]]}, "start") if "start" in value else [None]
    words = "a list of mines, with those flagged and every other cell open"
    return sheet._replace(start=starts[0], words=words)
