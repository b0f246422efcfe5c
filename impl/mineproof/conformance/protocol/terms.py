"""The terms on which a solver answers one op, and how they are read from its hello."""

from typing import Any, NamedTuple

from mineproof.base.jsontext import dumps
from mineproof.base.terminal import shortened
from mineproof.conformance.protocol.request import Json
from mineproof.errors import InputError

READS = ("bits", "flags", "safe", "total")
ASSUMES = ("grid", "consistent", "zeros-opened", "total")
LARGEST_TOLERANCE = 0.005


class Terms(NamedTuple):
    """The contract for one op. A total that is assumed is also read."""

    reads: frozenset[str] = frozenset()
    assumes: frozenset[str] = frozenset()
    max_side: int | None = None
    tolerance: float = 1e-9
    complete: bool = True

    def to_json(self) -> Json:
        """The terms, with every default filled in."""
        return self._asdict() | {"reads": sorted(self.reads), "assumes": sorted(self.assumes)}


def read_terms(fields: Json) -> Terms:
    """Reads the fields of a hello, or raises `InputError`."""
    assumes = frozenset(read_words(fields, "assumes"))
    for word in sorted(assumes.difference(ASSUMES)):
        raise InputError(f"assumes has {shown(word)}, which is not one of {', '.join(ASSUMES)}")
    reads = frozenset(read_words(fields, "reads")).intersection(READS) | (assumes & {"total"})
    max_side = fields.get("max_side")
    if max_side is not None and (type(max_side) is not int or max_side < 0):
        raise InputError(f"max_side must be a whole number, not {shown(max_side)}")
    tolerance = field_or(fields, "tolerance", Terms().tolerance)
    if type(tolerance) not in (int, float) or not 0 <= tolerance <= LARGEST_TOLERANCE:
        limits = f"a number from 0 to {LARGEST_TOLERANCE}"
        raise InputError(f"tolerance must be {limits}, not {shown(tolerance)}")
    complete = field_or(fields, "complete", True)
    if type(complete) is not bool:
        raise InputError(f"complete must be true or false, not {shown(complete)}")
    return Terms(reads, assumes, max_side, float(tolerance), complete)


def read_words(fields: Json, name: str) -> list[str]:
    """A field that is a list of strings, and empty if it is absent."""
    words = field_or(fields, name, [])
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise InputError(f"{name} must be a list of strings, not {shown(words)}")
    return words


def field_or(fields: Json, name: str, default: object) -> Any:
    """A null counts as absent, because many languages write a field that was never set so."""
    return default if fields.get(name) is None else fields[name]


def shown(value: object) -> str:
    """A value from a hello, short enough for a message."""
    return shortened(dumps(value), 80)
