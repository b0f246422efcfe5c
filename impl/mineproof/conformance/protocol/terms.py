"""The terms on which a solver answers one op, and how they are read from its hello."""

from typing import Any, NamedTuple

from mineproof.base.jsontext import dumps
from mineproof.base.terminal import shortened
from mineproof.conformance.protocol.request import Json
from mineproof.errors import InputError
from mineproof_certificates.deduction import LEVELS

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
    """If false, no deduction is required. A hello that gives `deduces` makes it true."""
    deduces: str = "all"
    sizes: tuple[tuple[int, ...], ...] | None = None
    """The only boards that it takes, each as rows and columns, and perhaps a total."""

    def to_json(self) -> Json:
        """The terms, with every default filled in."""
        sizes = None if self.sizes is None else list(map(list, self.sizes))
        lists = {"reads": sorted(self.reads), "assumes": sorted(self.assumes), "sizes": sizes}
        return self._asdict() | lists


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
    deduces = field_or(fields, "deduces", "all")
    if deduces not in LEVELS:
        raise InputError(f"deduces must be one of {', '.join(LEVELS)}, not {shown(deduces)}")
    complete = complete or fields.get("deduces") is not None
    sizes = _read_sizes(fields.get("sizes"))
    return Terms(reads, assumes, max_side, float(tolerance), complete, deduces, sizes)


def _read_sizes(sizes: object) -> tuple[tuple[int, ...], ...] | None:
    if sizes is None:
        return None
    shapes = "[rows, cols] or [rows, cols, total]"
    if not isinstance(sizes, list) or not sizes:
        raise InputError(f"sizes must be a list of {shapes}, not {shown(sizes)}")
    for size in sizes:
        if not (isinstance(size, list) and list(map(type, size)) in ([int] * 2, [int] * 3)):
            raise InputError(f"each of sizes must be {shapes}, not {shown(size)}")
        rows, cols, *total = size
        if min(rows, cols) < 1 or not 0 <= sum(total) < rows * cols:
            raise InputError(f"sizes has {shown(size)}, which leaves no cell without a mine")
    return tuple(map(tuple, sizes))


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
