"""Writes random boards as people might: with any symbols, any frame and any spacing."""

import json
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple

from mineproof.base.geometry import neighbours
from mineproof.formats.legend import name_of
from mineproof.formats.sheet import Sheet
from mineproof_spec import Position

# A symbol has the role that people commonly give it, or else it has no common role at all.
HIDDEN = [*"?.#x-_UEH■□⬜🟦 ", "Q", "ж"]
MINES = [*"*FM!+9x@💣🚩", "Z"]
ZEROS = [*"00000 .B-", "W"]
TITLES = ["", "", "", "Level 3\n", "# my board\n", "Sunday puzzle\n=============\n"]


class Dressed(NamedTuple):
    text: str
    board: Position
    legend: str


def dressed(chance):
    """A text, the board that it means, and its whole legend. One board in four has a wrong clue."""
    while True:
        rows = position(chance)
        hidden, mine, zero = (chance.choice(symbols) for symbols in (HIDDEN, MINES, ZEROS))
        symbols = {"?": hidden, "F": mine, "0": zero}
        cells = [[symbols.get(cell, cell) for cell in row] for row in rows]
        style = chance.choice(STYLES)
        if len({hidden, mine, zero}) == 3 and not is_another_habit(cells, symbols, style):
            break
    total = chance.randrange(10, 12) if style is not listed and chance.random() < 0.2 else None
    lines = style(cells, chance)
    size = f"{len(rows)} {len(rows[0])}"
    if style is listed:
        header = []
    elif total is None:
        header = chance.choice([[], [], [], [size], [size.replace(" ", "x")], size.split()])
    else:
        header = [chance.choice([f"total {total}", str(total), f"{size} {total}"])]
    indent = "" if style is table else chance.choice(["", "", "  ", "    "])
    text = chance.choice(TITLES) + "".join(f"{indent}{line}\n" for line in header + lines)
    legend = f"hidden={name_of(hidden)},mine={mine},zero={name_of(zero)}"
    return Dressed(text, Sheet(rows, total).position(), legend)


def position(chance):
    """Rows with a hidden cell, a zero and another clue among them."""
    while True:
        height, width = chance.randint(3, 12), chance.randint(4, 12)
        cells = list(product(range(height), range(width)))
        mines = {cell for cell in cells if chance.random() < 0.17}
        shown = chance.choice([0.3, 0.6, 0.9])
        rows = [["?"] * width for _ in range(height)]
        for r, c in cells:
            count = len(mines.intersection(neighbours(height, width, (r, c))))
            if chance.random() < shown:
                rows[r][c] = "F" if (r, c) in mines else str(count)
        if chance.random() < 0.25:
            rows[chance.randrange(height)][chance.randrange(width)] = chance.choice("12345678")
        if chance.random() < 0.2:
            rows[chance.choice([0, -1])] = ["?"] * width
        if {"?", "0", "1"} <= {cell for row in rows for cell in row}:
            return ["".join(row) for row in rows]


def is_another_habit(cells, symbols, style):
    """Whether this board is, character for character, how the docs say another one is written."""
    hidden, mine, zero = symbols.values()
    return (
        (hidden, mine) == (".", "x")  # minesweepr's `x` is hidden.
        or ((hidden, zero) in {("#", "-"), ("?", "-")} and style is plain)  # janko's are hidden.
        or (zero == " " and hidden == "?" and style in (table, listed))  # Empty fields are hidden.
        or (mine == "x" and hidden in "-_" and style in (plain, bordered))  # janko's solution.
        or (style in (plain, labelled) and all(row[0] == " " for row in cells))  # Indentation.
    )


def plain(cells, chance):
    gap = chance.choice(["", "", " ", " ", "  "])
    lines = [gap.join(row) for row in cells]
    rule = [chance.choice("-=") * (len(lines[0]) + 4)]
    return rule + lines + rule if chance.random() < 0.15 else lines


def names(count, chance):
    start = chance.choice([0, 1, None])
    return (
        list(ascii_uppercase[:count]) if start is None else [*map(str, range(start, start + count))]
    )


def labelled(cells, chance):
    bar = chance.choice([" ", "  ", " |", ":"])
    top = " " * (2 + len(bar)) + "".join(f"{name:>3}" for name in names(len(cells[0]), chance))
    rows = [
        f"{name:>2}{bar}" + "".join(f"{cell:>3}" for cell in row)
        for name, row in zip(names(len(cells), chance), cells, strict=True)
    ]
    return [top, *chance.choice([[], ["   " + "-" * (len(top) - 3)]]), *rows]


def boxed(cells, chance):
    (bar, dash, cross), pad = chance.choice(["|-+", "│─┼"]), chance.choice(["", " "])
    rule = cross + (dash * (1 + 2 * len(pad)) + cross) * len(cells[0])
    rows = [bar + "".join(f"{pad}{cell}{pad}{bar}" for cell in row) for row in cells]
    if chance.random() < 0.5:
        return [rule, *rows, rule]
    return [rule, *(line for row in rows for line in (row, rule))]


def bordered(cells, chance):
    gap = chance.choice(["", " "])
    rows = [f"|{gap}{gap.join(row)}{gap}|" for row in cells]
    rule = f"+{'-' * (len(rows[0]) - 2)}+"
    return [rule, *rows, rule]


def bracketed(cells, chance):
    return ["".join(f"[{cell}]" for cell in row) for row in cells]


def markdown(cells, chance):
    if chance.random() < 0.5:
        side = names(len(cells), chance)
        top = [" ", *names(len(cells[0]), chance)]
        cells = [top, *([name, *row] for name, row in zip(side, cells, strict=True))]
    first, *rows = ["| " + " | ".join(row) + " |" for row in cells]
    return [first, "|" + chance.choice(["---|", ":-:|"]) * len(cells[0]), *rows]


def table(cells, chance):
    return [",".join(cell.strip() for cell in row) for row in cells]


def listed(cells, chance):
    rows = ["".join(row) for row in cells] if chance.random() < 0.5 else cells
    texts = [json.dumps(row, ensure_ascii=False) for row in rows]
    before, after = chance.choice([("[", "]"), ("board = [", ",]"), ("np.array([", "])")])
    return (before + ",\n".join(texts) + after).split("\n")


STYLES = [plain, plain, plain, labelled, boxed, bordered, bracketed, markdown, table, listed]
