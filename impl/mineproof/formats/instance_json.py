"""A position as JSON: the one format that holds every instance, vast and ill-formed ones too."""

import json
from typing import Any

from mineproof.base import limits
from mineproof.base.jsontext import collector_paused
from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof_certificates.refusal import show
from mineproof_spec import Cell, Clue, MinesweeperInstance, Position

VERSION = 1
REQUIRED = ("rows", "cols", "clues")
FIELDS = (*REQUIRED, "flags", "safe", "total", "version")


def position_from_json(value: object, *, ignore_unknown: bool = False) -> Position:
    """Checks the shape of an instance. An ill-formed one is a valid input, and passes.

    The solver protocol sets `ignore_unknown`. In a file, an unknown field is likelier a slip.
    """
    if not isinstance(value, dict):
        raise InputError(f"an instance must be a JSON object, not {describe(value)}")
    if not ignore_unknown:
        _check_fields(value)
    for field in REQUIRED:
        if field not in value:
            raise InputError(f"the instance has no field {field!r}")
    rows, cols = natural(value["rows"], "rows"), natural(value["cols"], "cols")
    total = None if value.get("total") is None else natural(value["total"], "total")
    with collector_paused():
        instance = MinesweeperInstance(rows, cols, _clues(value["clues"]))
        return Position(
            instance, cells_from_json(value, "flags"), cells_from_json(value, "safe"), total
        )


def position_to_json(position: Position) -> dict[str, Any]:
    """The instance as plain lists, without the extras that are empty."""
    rows, cols, clues = position.instance
    with collector_paused():
        value: dict[str, Any] = {"rows": rows, "cols": cols, "clues": list(map(list, clues))}
        for field, cells in ("flags", position.flags), ("safe", position.safe):
            if cells:
                value[field] = list(map(list, cells))
    if position.total is not None:
        value["total"] = position.total
    return value


def natural(value: object, place: str) -> int:
    """The value itself, if it is a whole number from 0 and within the limit."""
    if type(value) is not int or value < 0:
        raise InputError(f"{place} must be a whole number from 0, not {describe(value)}")
    limits.check_number(value, place)
    return value


def describe(value: object) -> str:
    """A short name for a value that is out of place."""
    if value is None:
        return "null"
    if isinstance(value, bool):
        return f"the boolean {json.dumps(value)}"
    if isinstance(value, float):
        return f"the float {value}"
    if isinstance(value, int):
        return f"the negative {show(value)}" if value < 0 else show(value)
    if isinstance(value, str):
        return f"the string {quoted(value)}"
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    return "an object" if isinstance(value, dict) else f"a value of type {type(value).__name__}"


def _check_fields(value: dict[Any, Any]) -> None:
    version = natural(value.get("version", VERSION), "version")
    if version != VERSION:
        raise InputError(f"version {show(version)} is unknown; this reads version {VERSION}")
    for field in value:
        if field not in FIELDS:
            from difflib import get_close_matches

            name = field if isinstance(field, str) else describe(field)
            close = get_close_matches(name[:20].lower(), FIELDS, n=1)
            hint = (
                f"did you mean {close[0]!r}?" if close else f"an instance has {', '.join(FIELDS)}"
            )
            raise InputError(f"unknown field {quoted(name)}; {hint}")


def _clues(entries: Any) -> tuple[Clue, ...]:
    """A quick pass finds whether all are sound, and copies none that is a tuple already."""
    _check_list(entries, "clues")
    limits.check_clues(len(entries))
    bits = limits.MAX_NUMBER_BITS
    try:
        clues: tuple[Any, ...] = tuple(map(tuple, entries))
        for r, c, k in clues:
            if not type(r) is type(c) is type(k) is int or (r | c | k) >> bits:
                raise ValueError
    except (TypeError, ValueError):
        _refuse_entry(entries, "clues", ("row", "col", "count"))
    return clues


def cells_from_json(value: dict[Any, Any], field: str) -> tuple[Cell, ...]:
    entries = value.get(field)
    if entries is None:
        return ()
    _check_list(entries, field)
    _refuse_entry(entries, field, ("row", "col"))
    return tuple(map(tuple, entries))


def _check_list(entries: object, field: str) -> None:
    if not isinstance(entries, list | tuple):
        raise InputError(f"{field} must be a list, not {describe(entries)}")


def _refuse_entry(entries: Any, field: str, parts: tuple[str, ...]) -> None:
    """Names the first entry that is not a list of these parts, if there is one."""
    for index, entry in enumerate(entries):
        if not isinstance(entry, list | tuple) or len(entry) != len(parts):
            shape = f"[{', '.join(parts)}]"
            raise InputError(f"{field}[{index}] must be {shape}, not {describe(entry)}")
        for number in entry:
            if type(number) is not int or number >> limits.MAX_NUMBER_BITS:
                for part, item in zip(parts, entry, strict=True):
                    natural(item, f"the {part} of {field}[{index}]")
