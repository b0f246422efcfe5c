"""The styles of known programs: sets of symbols that are read one way when they come together.

Each name is a value of `--from`, and stands for the roles of the first style that has it.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from mineproof.formats.conventions import CLUES, words
from mineproof.formats.grids.grid import Grid, Header, Kind
from mineproof.formats.legend import HIDDEN, MINE, SAFE, ZERO

SIZES = frozenset(Header) - {Header.NONE, Header.TOTAL}
JANKO = (Header.PAIR, Header.TRIPLE)
TEXT = (Kind.PACKED, Kind.SPACED)


@dataclass(frozen=True)
class Style:
    name: str
    """Empty if `--from` has no name for it."""
    noun: str
    """What the note calls such a file. If empty, that is left to the grid."""
    roles: Mapping[str, str]
    """By key. The digits 0 to 8 are clues unless they are listed."""
    signs: tuple[str, ...] = ("",)
    """The grid must have all the symbols of one of these."""
    lacks: frozenset[str] = frozenset()
    """The grid must have none of these."""
    headers: Collection[Header] = ()
    """If any are listed, the grid must have one of them."""
    kinds: Collection[Kind] = tuple(Kind)
    is_layout: bool = False
    """Whether it gives every mine, and so stands for the game won."""
    is_rival: bool = False
    """Whether it is only a second reading, to be offered beside the usual one."""

    def fits(self, grid: Grid) -> bool:
        return (
            grid.keys <= {ZERO, *CLUES, *self.roles} - self.lacks
            and any(words(sign) <= grid.keys for sign in self.signs)
            and (not self.headers or grid.header in self.headers)
            and grid.kind in self.kinds
        )


def roles(*, hidden: str = "", mine: str = "", zero: str = "", safe: str = "") -> dict[str, str]:
    listed = {HIDDEN: hidden, MINE: mine, ZERO: zero, SAFE: safe}
    return {symbol: role for role, symbols in listed.items() for symbol in words(symbols)}


OURS = roles(hidden="?", mine="f *", safe="s")
TABLE = OURS | roles(hidden="blank null none nan -1 10 18", mine="11 15 16", safe="12 14")
DIGITS = CLUES | {ZERO}

JSMINESWEEPER = Style(
    "jsminesweeper",
    "JSMinesweeper's format",
    roles(hidden="h ? m", mine="f"),
    headers=[Header.PRODUCT],
)
JANKO_SOLUTION = Style(
    "janko-solution",
    "a janko layout",
    roles(mine="x", safe="- . # _ o"),
    signs=("x",),
    headers=[Header.PAIR],
    kinds=TEXT,
    is_layout=True,
)

JANKO_PUZZLE = Style("janko", "a janko puzzle", roles(hidden="- ?", safe="#"), headers=JANKO)
MINESWEEPR = Style(
    "minesweepr",
    "minesweepr's grid",
    roles(hidden="x", mine="f *", zero=".", safe="s"),
    signs=("x",),
)
LEETCODE = Style(
    "", "LeetCode's board", roles(hidden="e", mine="m x", zero="b"), signs=("e",), lacks=words("0")
)

# The first style that fits a grid is taken, with every rival that fits it too.
STYLES = (
    JSMINESWEEPER,
    Style("hakank", "hakank's format", roles(hidden="."), headers=[Header.TWO_LINES]),
    replace(JANKO_SOLUTION, lacks=CLUES),
    # Beside clues, `#` is janko's hole only if its `-` is there too.
    replace(JANKO_SOLUTION, lacks=words("#")),
    replace(JANKO_SOLUTION, signs=("x # -",)),
    Style(
        "",
        "a layout",
        roles(mine="* m b 💣", safe=". - _ o 0 ·"),
        signs=("*", "m", "b .", "b -", "💣"),
        lacks=CLUES,
        headers=SIZES,
        is_layout=True,
    ),
    # A layout with no mines has just one symbol.
    *(
        replace(JANKO_SOLUTION, roles=roles(safe=empty), signs=(empty,), lacks=DIGITS - {empty})
        for empty in ".-_o0"
    ),
    # Most programs hide cells with `#`. It is surely janko's hole only in a file just like janko's.
    replace(JANKO_PUZZLE, signs=("-", "?"), kinds=[Kind.SPACED]),
    replace(JANKO_PUZZLE, lacks=words("#"), kinds=TEXT),
    replace(JANKO_PUZZLE, signs=("# -", "# ?"), is_rival=True),
    replace(JANKO_PUZZLE, headers=[Header.TRIPLE], kinds=[Kind.SPACED], is_rival=True),
    Style("csv", "", TABLE, kinds=[Kind.FIELDS]),
    Style("minizinc", "", roles(hidden="x -1"), kinds=()),  # Only its syntax leads here.
    Style(
        "ms-toollib",
        "",
        TABLE | roles(mine="-1"),
        signs=tuple(f"-1 {code}" for code in (10, 11, 12, 14, 15, 16, 18)),
        is_rival=True,
    ),
    Style("grid", "", OURS),
    Style("dots", "a grid of dots", OURS | roles(hidden=".")),
    MINESWEEPR,
    replace(MINESWEEPR, roles=OURS | roles(zero="."), signs=("? .",), is_rival=True),
    Style(
        "zig-minesolver",
        "zig-minesolver's grid",
        roles(hidden="#", mine="* f *1 f1", zero="."),
        signs=("#",),
    ),
    # Below a size, and with no clues, those two symbols may well be a layout.
    Style(
        "",
        "",
        roles(mine="#", safe="."),
        signs=("# .",),
        lacks=DIGITS,
        headers=SIZES,
        is_rival=True,
    ),
    LEETCODE,
    replace(LEETCODE, signs=("b m",), lacks=words("0 x")),
    Style(
        "",
        "Exercism's layout",
        roles(mine="*", safe="blank ·"),
        signs=("* blank", "* ·"),
        lacks=DIGITS,
        kinds=[Kind.PACKED],
        is_layout=True,
    ),
    Style(
        "",
        "Exercism's board",
        roles(mine="*", zero="blank"),
        signs=("* blank",),
        lacks=words("0"),
        kinds=TEXT,
    ),
)


def style_named(name: str) -> Style:
    return next(style for style in STYLES if style.name == name)
