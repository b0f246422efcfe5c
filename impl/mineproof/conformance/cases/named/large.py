"""The named boards that are large, long or slow. A plain solver takes about a second at most."""

from collections.abc import Iterator, Sequence

from mineproof.base.geometry import cells_of
from mineproof.conformance.cases.board_ops import GRID_OPS
from mineproof.conformance.cases.edits import (
    board,
    inverted,
    picture,
    transposed,
    turned,
    with_clue,
    with_clues,
)
from mineproof.conformance.cases.named.naming import DECIDE, SEARCH_OPS, asked, named
from mineproof.conformance.cases.odds import MOTIFS
from mineproof.conformance.protocol.request import Case, Request
from mineproof.families import reveal
from mineproof.formats.bits import encode
from mineproof.reduction import Formula, reduce_formula
from mineproof_spec import Position

Entry = tuple[str, str, Position, Sequence[str]]
"""A rule, a name, a board, and the ops to ask."""

CHAINS = {101: SEARCH_OPS, 302: ("decide", "count", "probabilities"), 1100: ("decide", "count")}
"""By length. A plain `infer` solves the board again for each cell, so it gets the shortest."""

SEARCHES = {
    "no-6000-guesses": "???????/23?43?2/?????3?/?????5?/?2?????/?3?5??4/1???2??",
    "no-20000-guesses": "???????/23?43?2/?????3?/?????4?/?4?????/13?4??4/????2??/???????",
    "no-700-guesses": "???2???1/3???????/??31?2??/???3?4??/??2?????/??3???6?/2???2??3/??1?????",
    "no-1400-guesses": "2?1??????/?????23?3/?2?2?33?2/2??4???5?/2????5???/1??????4?/?2?3???31/"
    "2????3???/??11??111",
    "yes-72-solutions": "???????/34?43?2/?????2?/????44?/?3?????/?23?5?4/??3?2??/???????",
    "yes-216-solutions": "??1????3/?4?3????/???3??4?/34????4?/???4????/?4?2??3?/2?32???2/?????3??",
    "yes-24-solutions": "?3??3??3?/????4??5?/?3?42?3??/13???????/?????34?3/????????2/??3????2?/"
    "??21??2?2/?3??3????",
}
"""Found by hill climbing, for a search that is long in every usual order and endless in none."""
MORE_OPS = {
    "no-700-guesses": SEARCH_OPS,
    "no-6000-guesses": ("decide", "count"),
    "yes-24-solutions": SEARCH_OPS,
    "yes-216-solutions": ("decide", "count"),
}

LATTICE = ("211244", "232222", "433323", "433323", "432444", "421343")
"""The clues of every second row and column of a 13x13 board."""

FORMULAS = {
    "one-choice": Formula(2, [(1, 2), (-1, 2), (1, -2)]),
    "three-choices": Formula(2, [(1, 2)]),
    "contradiction": Formula(1, [(1,), (-1,)]),
    "all-four-clauses": Formula(2, [(1, 2), (-1, 2), (1, -2), (-1, -2)]),
}


def _searches() -> Iterator[Entry]:
    for name, drawn in SEARCHES.items():
        position = picture(drawn)
        yield "search", name, position, MORE_OPS.get(name, DECIDE)
        # How long a search takes depends on where it starts, and for a YES on luck as well.
        views = {name: position}
        for change in (turned, transposed, inverted) if name.startswith("yes") else (turned,):
            views |= {f"{label}-{change.__name__}": change(view) for label, view in views.items()}
        for label, view in list(views.items())[1:]:
            yield "search", label, with_clues(view, sorted(view.instance.clues)), DECIDE
    for name, formula in FORMULAS.items():
        yield "search", f"reduced-{name}", Position(reduce_formula(formula).instance), SEARCH_OPS
    clues = [(2 * r + 1, 2 * c + 1, int(LATTICE[r][c])) for r, c in cells_of(6, 6)]
    yield "search", "lattice-13", board(13, 13, *clues), DECIDE
    for links in 7, 40:
        # Neighbours share one cell and the chain has no cycle, so no guess is ever wrong.
        clues = [(2 * n + 1, 2 * n + 1, 2 + n % 5) for n in range(links)]
        yield "search", f"free-chain-{links}", board(2 * links + 1, 2 * links + 1, *clues), DECIDE


def _chains() -> Iterator[Entry]:
    for length, ops in CHAINS.items():
        wall = picture("?" * length + "/" + "1" * length)
        yield "search", f"wall-{length}", wall, ops
        yield (
            "search",
            f"wall-{length}-fails-last",
            with_clue(wall, length - 1, (1, length - 1, 2)),
            ops,
        )
        middle = length // 6 * 3 + 1
        spoilt = with_clue(wall, middle, (1, middle, 2))
        yield "search", f"wall-{length}-fails-midway", transposed(spoilt), DECIDE
        yield "search", f"dominoes-{length // 2}", picture("?1" * (length // 2)), ops
        clashing = picture("1?" * (length // 4 * 2) + "1")
        yield "search", f"dominoes-{length // 2}-ends-conflict", clashing, DECIDE


def _weights() -> Iterator[Entry]:
    ops: tuple[str, ...]
    for name, drawn, ops in (
        ("3048", "?????/?2?3?/?????/?3?2?/?????", GRID_OPS),
        ("14814", "?????/?4?4?/?????/?4?4?/?????", GRID_OPS),
        ("16609", "?????????/?3?4?4?2?/?????????", ("count",)),
    ):
        yield "solutions", f"component-with-{name}", picture(drawn), ops
    for cells in 31, 32, 53, 63, 64, 65, 128:
        strip = board(1, cells + 3, (0, 1, 1))
        yield "solutions", f"{cells}-far-cells", strip, ("count",)
    yield "solutions", "count-past-64-bits", board(9, 9, (0, 0, 1), total=36), SEARCH_OPS
    yield "solutions", "weights-past-170-factorial", board(16, 30, (3, 3, 2), total=99), SEARCH_OPS
    yield "solutions", "count-past-floats", board(50, 50, (3, 3, 1), total=260), SEARCH_OPS
    yield "solutions", "no-total-past-floats", board(40, 40, (3, 3, 1), (3, 4, 2)), GRID_OPS
    half = board(40, 60, (3, 3, 3), (3, 4, 3), total=1200)
    yield "solutions", "weights-past-floats", half, SEARCH_OPS
    for count, ops in (24, SEARCH_OPS), (70, SEARCH_OPS), (300, ("decide", "count")):
        yield "solutions", f"{count}-components", picture("?1?" * count), ops
    yield "search", "last-of-300-components-fails", picture("?1?" * 299 + "?2?1?2?"), DECIDE
    for total in 19, 20, 21, 30, 40, 41:
        yield "total", f"20-components-hold-{total}", picture("?1?1?" * 20, total), SEARCH_OPS
    for name, motif in MOTIFS.items():
        yield "solutions", f"long-odds-{name}", motif.on(30, 30), GRID_OPS


def field(rows: int, cols: int) -> Position:
    """Opened all over, but for a mine every few cells."""
    cells = cells_of(rows, cols)
    mines = {(row, col) for row, col in cells if row % 11 == 2 and col % 13 == 3}
    return Position(reveal(rows, cols, mines, set(cells) - mines))


def _last_clue_raised(position: Position) -> Position:
    clues = position.instance.clues
    row, col, count = clues[-1]
    return with_clue(position, len(clues) - 1, (row, col, count + 1))


def _long_lines() -> Iterator[Entry]:
    opened = field(80, 80)
    yield "clue-list", "line-over-64-kib", opened, SEARCH_OPS
    yield "clue-list", "line-over-64-kib-fails-last", _last_clue_raised(opened), ("decide", "count")
    yield "clue-list", "line-over-1-mib-fails-last", _last_clue_raised(field(280, 280)), DECIDE
    echo = board(1, 3, *[(0, 1, 1)] * 8000)
    yield "clue-list", "8000-repeats", echo, DECIDE
    yield "clue-list", "8000-repeats-fails-last", _last_clue_raised(echo), DECIDE
    yield "total", "witness-of-9000-mines", board(100, 100, (0, 0, 2), total=9000), DECIDE


def _other_ops() -> Iterator[Case]:
    bits = encode(field(45, 45).instance)
    for op in "decode", "decide":
        yield named("codec", "2000-clues", Request(op, bits=bits))
        yield named("blocks", "2000-clues-cut-short", Request(op, bits=bits[:-1]))
    far = tuple(cells_of(100, 100)[-1500:])
    for rule, name, mines in (
        ("far-mines", "1500-mines", ((0, 1), *far)),
        ("no-repeats", "1500-mines-first-repeated", ((0, 1), *far, far[0])),
        ("clue-count", "1500-mines-last-matters", (*far, (0, 1))),
        ("on-board", "1500-mines-last-outside", ((0, 1), *far, (100, 99))),
    ):
        yield named(rule, name, Request("verify", board(100, 100, (0, 0, 1)), mines=mines))
    opened = field(80, 80)
    mines = tuple((row, col) for row in range(2, 80, 11) for col in range(3, 80, 13))
    for name, position in (
        ("6000-clues", opened),
        ("6000-clues-fails-last", _last_clue_raised(opened)),
    ):
        yield named("clue-list", name, Request("verify", position, mines=mines))


def cases() -> Iterator[Case]:
    """Searches, chains, large counts and long lines."""
    for source in _searches, _chains, _weights, _long_lines:
        for entry in source():
            yield from asked(*entry)
    yield from _other_ops()
