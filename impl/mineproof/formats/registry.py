"""The table of formats, and how a source finds its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof.formats.dialects import (
    bitstring,
    code,
    drawn,
    json_file,
    mbf,
    metasweeper,
    puzzlink,
    rawvf,
    replay,
    table,
    tatham,
    writers,
)
from mineproof.formats.grids import text
from mineproof.formats.grids.styles import style_named
from mineproof.formats.sheet import Sheet
from mineproof.formats.source import Source
from mineproof_certificates import Board

Claim = Callable[[Source], bool]
Writer = Callable[[Sheet], list[str]]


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
    """True of a source in this format, unless it is true for one that is listed earlier."""
    suffixes: tuple[str, ...] = ()
    write: Writer | None = None
    holds: tuple[str, ...] = ()
    """Which of `flags`, `safe` and `total` it can write."""
    needs_total: bool = False
    titled: bool = True
    """Whether titles and a total may stand around it. If not, `read` sees to all the text."""


def _read_table(source: Source) -> Sheet:
    return table.read(source, TABLE, labelled=False)


def _read_codes(source: Source) -> Sheet:
    codes = style_named("ms-toollib")
    return code.read(source, codes) if code.claims(source) else table.read(source, codes, False)


def _styled(name: str, write: Writer | None, *holds: str, suffixes: tuple[str, ...] = ()) -> Format:
    """A grid in the style of one program. Only `--from` or a suffix leads here."""
    style = style_named(name)
    return Format(
        name,
        style.noun or "a grid",
        partial(text.read_style, style),
        suffixes=suffixes,
        write=write,
        holds=holds,
        needs_total=bool(style.headers) and "total" in holds,
    )


TABLE = style_named("csv")
MARKS = ("flags", "safe")
LAYOUT = "layout, with its mines flagged and every other cell open"

# The order settles which format wins, where several are evident. The binary ones come first.
FORMATS = (
    Format("mbf", f"an .mbf {LAYOUT}", mbf.read, mbf.claims, suffixes=(".mbf",), titled=False),
    Format(
        "replay",
        f"a replay's {LAYOUT}",
        replay.read,
        replay.claims,
        suffixes=tuple(f".{kind}" for kind in replay.KINDS),
        titled=False,
    ),
    Format(
        "metasweeper", "Metasweeper's board", metasweeper.read, metasweeper.claims, titled=False
    ),
    Format("json", "instance JSON", json_file.read, json_file.claims, holds=(*MARKS, "total")),
    Format(
        "bits",
        "a string of bits",
        bitstring.read,
        bitstring.evident,
        suffixes=(".bits",),
        titled=False,
    ),
    Format(
        "rawvf", f"a RAWVF {LAYOUT}", rawvf.read, rawvf.claims, suffixes=(".rawvf",), titled=False
    ),
    Format(
        "minizinc",
        "MiniZinc data (X and -1 are hidden)",
        partial(code.read, named=style_named("minizinc")),
        code.is_minizinc,
        suffixes=(".mzn", ".dzn"),
        write=writers.minizinc,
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
    Format("tatham", f"a Tatham game id's {LAYOUT}", tatham.read, tatham.claims, titled=False),
    Format("code", "a matrix", code.read, code.claims, titled=False),
    Format("table", "a table", table.read, table.claims),
    Format("text", "a grid", text.read),
    # The rest are never evident. They settle what the three above would have to work out.
    Format(
        "matrix",
        "a matrix",
        partial(code.read, named=TABLE),
        write=writers.matrix,
        holds=MARKS,
        titled=False,
    ),
    Format("csv", "a table", _read_table, write=writers.csv, holds=MARKS),
    Format("tsv", "a table", _read_table, write=writers.tsv, holds=MARKS),
    Format("labelled-csv", "a table", partial(table.read, labelled=True)),
    Format("ms-toollib", "a matrix", _read_codes, write=writers.ms_toollib, holds=MARKS),
    Format("framed", "a grid", partial(text.read, framed=True)),
    _styled("grid", writers.grid, *MARKS, "total"),
    _styled("dots", writers.dots),
    _styled("minesweepr", writers.minesweepr, "flags"),
    _styled("zig-minesolver", writers.zig_minesolver, "flags"),
    _styled("jsminesweeper", writers.jsminesweeper, "flags", "total", suffixes=(".mine",)),
    _styled("hakank", writers.hakank),
    _styled("janko", writers.janko, "safe", "total"),
    _styled("janko-solution", None),
)

ALIASES = {
    "zig": "zig-minesolver",
    "minegauler": "zig-minesolver",
    "mgb": "json",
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
    """The formats that a source may be in, by its suffix or else by its contents."""
    by_suffix = [format for format in FORMATS if source.suffix in format.suffixes]
    if by_suffix:
        return by_suffix
    for format in FORMATS:
        if format.evident(source):
            return [format]
    if source.suffix != ".grid" and bitstring.claims(source):
        if bitstring.has_holes(source):
            choices = "--from bits for a string of bits, or --from text for a grid with blank cells"
            raise InputError(f"it can be read in two ways: pass {choices}")
        return [named(name) for name in ("bits", "grid", "hakank", "janko")]
    return [named("text")]


def is_binary(source: Source) -> bool:
    """Whether it is in one of the formats that are not text."""
    return any(source.suffix in each.suffixes or each.evident(source) for each in FORMATS[:2])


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
