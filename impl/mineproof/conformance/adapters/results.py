"""Reads what a Python function returned as a reply. Judging it is left to the suite."""

from collections.abc import Iterable, Mapping
from numbers import Integral, Number
from typing import Any

from mineproof.conformance.ops import OPS
from mineproof.conformance.protocol.request import Json
from mineproof.errors import InputError

REPLY_FIELDS = {"answer", "instance", "count", "error", "unsupported"}


def as_reply(op: str, result: object) -> Json:
    """A whole reply is passed on. Anything else must have a shape that the op knows."""
    value = _plain(result)
    if isinstance(value, dict) and REPLY_FIELDS.intersection(value):
        return value
    if (reply := OPS[op].reply_from(value)) is None:
        shapes = OPS[op].returns
        raise InputError(f"the function returned {result!r:.60}, where {op} must return {shapes}")
    return reply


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
