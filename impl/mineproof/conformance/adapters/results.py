"""Reads what a Python function returned as a reply. Judging it is left to the suite."""

from collections.abc import Iterable, Mapping
from numbers import Integral, Number
from typing import Any

from mineproof.base.jsontext import decimal
from mineproof.conformance.protocol.request import Json
from mineproof.errors import InputError

REPLY_FIELDS = {"answer", "instance", "count", "error", "unsupported"}
EXPECTED = {
    "decide": "True, False, None or a list of mines",
    "decode": "(rows, cols, clues) or None",
    "verify": "True or False",
    "infer": "(safe, mines) or None",
    "count": "an integer",
    "probabilities": "rows of numbers, or None",
}


def as_reply(op: str, result: object) -> Json:
    """A whole reply is passed on. Anything else must have the op's `EXPECTED` shape."""
    value = _plain(result)
    if isinstance(value, dict) and REPLY_FIELDS.intersection(value):
        return value
    match op, value:
        case "decode", None | {"rows": _}:
            return {"instance": value}
        case "decode", [rows, cols, clues]:
            return {"instance": {"rows": rows, "cols": cols, "clues": clues}}
        case "count", int() if not isinstance(value, bool):
            return {"count": decimal(value) if value >= 0 else str(value)}
        case "count", str():
            return {"count": value}
        case "decide" | "verify", "yes" | "no" | "unknown":
            return {"answer": value}
        case "decide" | "verify", bool():
            return {"answer": "yes" if value else "no"}
        case "decide" | "infer" | "probabilities", None | False:
            return {"answer": "no"}
        case "decide", list(mines) | {"mines": mines}:
            return {"answer": "yes", "mines": mines}
        case "infer", [safe, mines] | {"safe": safe, "mines": mines}:
            return {"answer": "yes", "safe": safe, "mines": mines}
        case "probabilities", list(grid) | {"grid": grid}:
            return {"answer": "yes", "grid": grid}
    raise InputError(f"the function returned {result!r:.60}, where {op} must return {EXPECTED[op]}")


def _plain(value: Any) -> Any:
    """Turns tuples, sets, generators, fractions and NumPy's types into what JSON can hold."""
    if value is None or type(value) in (bool, int, float, str):
        return value
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Number):
        return float(value)  # type: ignore[arg-type]
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, Iterable):
        return [_plain(item) for item in value]
    raise InputError(f"the function returned a {type(value).__name__}, which JSON cannot hold")
