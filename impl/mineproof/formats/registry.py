"""The table of formats, and how a source finds its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof.formats.dialects import (
    bare,
    bitstring,
    drawn,
    hakank,
    janko,
    jsminesweeper,
    json_file,
    matrix,
    mbf,
    minizinc,
    puzzlink,
    rawvf,
    table,
)
from mineproof.formats.sheet import Sheet
from mineproof.formats.source import Source
from mineproof_certificates import Board

Claim = Callable[[Source], bool]


def never(source: Source) -> bool:
    return False


@dataclass(frozen=True)
class Format:
    name: str
    """The value of `--from` and `--to`."""
    words: str
    """The reading, as a message gives it."""
    read: Callable[[Source], Board | Sheet]
    evident: Claim = never
    """True of a source that can be nothing else."""
    claims: Claim = never
    """True of a source that may be in this format, and perhaps in another."""
    suffixes: tuple[str, ...] = ()
    write: Callable[[Sheet], list[str]] | None = None
    holds: tuple[str, ...] = ()
    """Which of `flags`, `safe` and `total` it can write."""
    needs_total: bool = False
    titled: bool = True
    """Whether titles and a total may stand around it. If not, `read` sees to all the text."""


def _read_codes(source: Source) -> Sheet:
    return (matrix.read if matrix.claims(source) else table.read)(source, "F")


def _claims_codes(source: Source) -> bool:
    return (matrix.claims(source) or table.claims(source)) and matrix.mixes_codes(source)


MARKS = ("flags", "safe")
LAYOUT = "layout, with its mines flagged and every other cell open"

# The order settles which evident format wins, and whose complaint is shown when none fits.
FORMATS = (
    Format("mbf", f"an .mbf {LAYOUT}", mbf.read, mbf.claims, suffixes=(".mbf",), titled=False),
    Format("json", "instance JSON", json_file.read, json_file.claims, holds=(*MARKS, "total")),
    Format(
        "bits",
        "a string of bits",
        bitstring.read,
        bitstring.evident,
        bitstring.claims,
        suffixes=(".bits",),
        titled=False,
    ),
    Format(
        "rawvf", f"a RAWVF {LAYOUT}", rawvf.read, rawvf.claims, suffixes=(".rawvf",), titled=False
    ),
    Format(
        "minizinc",
        "MiniZinc data (X and -1 are hidden)",
        minizinc.read,
        minizinc.claims,
        suffixes=(".mzn", ".dzn"),
        write=minizinc.write,
        titled=False,
    ),
    Format(
        "pzprv3",
        "a pzprv3 file (. is hidden, - is safe)",
        puzzlink.read_file,
        puzzlink.claims_file,
        write=puzzlink.write_file,
        holds=("safe",),
        titled=False,
    ),
    Format(
        "puzzlink",
        "a puzz.link URL (width first, . is safe)",
        puzzlink.read_url,
        puzzlink.claims_url,
        write=puzzlink.write_url,
        holds=("safe",),
        titled=False,
    ),
    Format("drawing", "a drawing (* is a mine, . is safe)", drawn.read, drawn.claims, titled=False),
    Format(
        "matrix",
        "a JSON matrix",
        matrix.read,
        matrix.evident,
        matrix.claims,
        write=matrix.write,
        holds=MARKS,
    ),
    Format(
        "jsminesweeper",
        "JSMinesweeper's format (width first, H is hidden)",
        jsminesweeper.read,
        claims=jsminesweeper.claims,
        suffixes=(".mine",),
        write=jsminesweeper.write,
        holds=("flags", "total"),
        needs_total=True,
    ),
    Format(
        "hakank",
        "hakank's format (rows, then columns; . is hidden)",
        hakank.read,
        claims=hakank.claims,
        write=hakank.write,
    ),
    Format(
        "janko",
        "a janko puzzle (rows first, - is hidden, # is safe)",
        janko.read_puzzle,
        claims=janko.claims_puzzle,
        write=janko.write,
        holds=("safe", "total"),
        needs_total=True,
    ),
    Format(
        "janko-solution", f"a janko {LAYOUT}", janko.read_solution, claims=janko.claims_solution
    ),
    Format(
        "csv",
        "a table of cells (an empty one is hidden)",
        table.read,
        claims=table.claims,
        suffixes=table.SUFFIXES,
        write=table.write_csv,
        holds=MARKS,
    ),
    Format("tsv", "a table of cells", table.read, write=table.write_tsv, holds=MARKS),
    Format(
        "labelled-csv",
        "a table with labels on its columns or rows",
        table.read_labelled,
        claims=table.claims_labelled,
        suffixes=table.SUFFIXES,
    ),
    Format(
        "ms-toollib",
        "ms-toollib's matrix (10 is hidden, -1 is a mine)",
        _read_codes,
        claims=_claims_codes,
        suffixes=table.SUFFIXES,
        write=matrix.write_codes,
        holds=MARKS,
    ),
    Format(
        "grid",
        "a grid (? is hidden)",
        bare.read_grid,
        claims=bare.claims_grid,
        suffixes=(".grid",),
        write=bare.write_grid,
        holds=(*MARKS, "total"),
    ),
    Format(
        "dots",
        "a grid of dots (. is hidden, not 0 as in minesweepr)",
        bare.read_dots,
        claims=bare.claims_dots,
        suffixes=(".grid",),
        write=bare.write_dots,
    ),
    Format(
        "minesweepr",
        "minesweepr's grid (x is hidden, . is 0, * is a mine)",
        bare.read_minesweepr,
        claims=bare.claims_minesweepr,
        suffixes=(".grid",),
        write=bare.write_minesweepr,
        holds=("flags",),
    ),
    Format(
        "zig-minesolver",
        "zig-minesolver's grid (# is hidden, . is 0, * is a mine)",
        bare.read_zig,
        claims=bare.claims_zig,
        suffixes=(".grid",),
        write=bare.write_zig,
        holds=("flags",),
    ),
)

ALIASES = {
    "zig": "zig-minesolver",
    "minegauler": "zig-minesolver",
    "mine": "jsminesweeper",
    "mzn": "minizinc",
    "dzn": "minizinc",
    "puzz.link": "puzzlink",
}
WRITABLE = ("json", "bits", *(format.name for format in FORMATS if format.write))


def canonical(name: str) -> str:
    """A format's own name, for any of its spellings."""
    return ALIASES.get(name.lower(), name.lower())


def named(name: str) -> Format:
    """The format that `--from` or `--to` means."""
    for format in FORMATS:
        if format.name == canonical(name):
            return format
    names = ", ".join(sorted(format.name for format in FORMATS))
    raise InputError(f"unknown format {quoted(name)}; the formats are {names}")


def candidates(source: Source) -> Sequence[Format]:
    """The formats that a source may be in. A telling suffix narrows them."""
    by_suffix = [format for format in FORMATS if source.suffix in format.suffixes]
    if len(by_suffix) == 1:
        return by_suffix
    for format in FORMATS:
        if format.evident(source):
            return [format]
    claiming = [format for format in FORMATS if format.claims(source)]
    return [format for format in claiming if format in by_suffix] or claiming


def readings(source: Source, formats: Sequence[Format]) -> list[tuple[Format, Board | Sheet]]:
    """What each format that can read the source makes of it. If none can, the first says why."""
    found, errors = [], []
    for format in formats:
        try:
            found.append((format, format.read(source)))
        except InputError as error:
            errors.append(str(error))
    if not found:
        raise InputError(errors[0])
    return found
