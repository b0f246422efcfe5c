"""puzz.link's URL, `mines/WIDTH/HEIGHT/CELLS`, and its `pzprv3` file, which puts the rows first.

A URL is only parsed. Nothing is fetched.
"""

import re
from itertools import dropwhile, islice

from mineproof.base import limits
from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof.formats.lines import Line, line_at, numbered, stripped
from mineproof.formats.prose import LONGEST_PROSE
from mineproof.formats.sheet import DIGITS, Sheet, check_size, cut, read_rows
from mineproof.formats.source import Source

URL = re.compile(
    r"""(?<![\w/.-]) (?P<kind>[a-z][\w-]*+) / (?:[a-z][^/\s]*+/){0,4}
        (?P<width>\d++) / (?P<height>\d++) (?:/(?P<cells>[^\s/)>"'`&#]*+))?""",
    re.IGNORECASE | re.VERBOSE,
)
SIGN = re.compile(r"puzz\.link/|pzv\.jp/|\bmines(?:_edit|_play)?/", re.IGNORECASE)
FILE_START = re.compile(r"^[ \t]*+pzprv3", re.IGNORECASE | re.MULTILINE)
SKIPS = "ghijklmnopqrstuvwxyz"
"""`g` stands for one hidden cell, and `z` for twenty."""
STRAY = re.compile(r"[^0-8g-z.]")
EXPANSION = str.maketrans({".": "S", **{skip: "?" * n for n, skip in enumerate(SKIPS, 1)}})


def claims_url(source: Source) -> bool:
    """A URL above a board is only its title."""
    text = source.rest.strip() or source.text
    return "/" in text and bool(SIGN.search(text, 0, len(text) if text is source.text else 100))


def claims_file(source: Source) -> bool:
    return bool(FILE_START.search(source.text, 0, LONGEST_PROSE))


def read_url(source: Source) -> Sheet:
    urls = list(islice(URL.finditer(source.text), 2))
    if len(urls) != 1:
        raise InputError("it must hold one URL that ends in mines/WIDTH/HEIGHT/CELLS")
    [url] = urls
    place = line_at(source.text, url.start())
    _check_kind(url["kind"], place)
    width, height = place.natural(url["width"]), place.natural(url["height"])
    limits.check_grid(height, width)
    if not width or not height:
        raise place.error("the board has no cells")
    body = (url["cells"] or "").lower().rstrip(SKIPS)  # a body may stop short, or skip too far
    if stray := STRAY.search(body):
        raise place.error(f"{quoted(stray[0])} is not a cell; a cell is 0 to 8, g to z or .")
    if len(body) + sum(n * body.count(skip) for n, skip in enumerate(SKIPS)) > width * height:
        raise place.error(f"the URL has more cells than its {height} rows of {width}")
    return Sheet(cut(body.translate(EXPANSION).ljust(width * height, "?"), width))


def read_file(source: Source) -> Sheet:
    """The clues come first. A second grid holds the player's marks, `#` for a mine."""
    lines = stripped(numbered(source.text.replace("/", "\n")))
    lines = list(dropwhile(lambda line: not FILE_START.match(line.text), lines))
    if len(lines) < 5:
        raise InputError("it needs the lines pzprv3, mines, ROWS and COLUMNS, and then the board")
    _check_kind(lines[1].text, lines[1])
    height, width = (line.natural(line.text) for line in lines[2:4])
    limits.check_grid(height, width)
    rows = read_rows(lines[4 : 4 + height], {".": "?", "-": "S"})
    check_size(rows, height, width, lines[2])
    if not (marks := lines[4 + height : 4 + 2 * height]):
        return Sheet(rows)
    answer = read_rows(marks, {".": "?", "#": "F", "+": "S"})
    check_size(answer, height, width, lines[2])
    marked = any(row.strip("?") for row in answer)
    remarks = ("the player's marks are no part of the board",) if marked else ()
    return Sheet(rows, remarks=remarks, answer=answer)


def write_url(sheet: Sheet) -> list[str]:
    height, width = sheet.size
    cells = "".join(sheet.rows).replace("S", ".")
    body = re.sub(r"\?{1,20}", lambda run: SKIPS[len(run[0]) - 1], cells)
    return [f"https://puzz.link/p?mines/{width}/{height}/{body}"]


def write_file(sheet: Sheet) -> list[str]:
    height, width = sheet.size
    unmarked = sheet.spelt(dict.fromkeys(DIGITS + "?S", "."), " ")
    clues = sheet.spelt({"?": ".", "S": "-"}, " ")
    return ["pzprv3", "mines", str(height), str(width), *(f"{row} " for row in clues + unmarked)]


def _check_kind(kind: str, place: Line) -> None:
    if kind.lower() not in ("mines", "mines_edit", "mines_play"):
        raise place.error(f"the puzzle is {quoted(kind)}, and not 'mines'")
