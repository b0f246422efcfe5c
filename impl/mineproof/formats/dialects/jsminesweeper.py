"""JSMinesweeper's `.mine`: `WxHxM`, width first, and then the rows.

`?` and `M` are mines shown after a loss. Its analysis mode reads them as hidden, and so do we; as a
witness, the same file gives them as mines.
"""

import re

from mineproof.base.jsontext import decimal
from mineproof.errors import InputError
from mineproof.formats.sheet import Sheet, check_size, read_rows
from mineproof.formats.source import Source

HEADER = re.compile(r"(\d++) *+x *+(\d++) *+x *+(\d++)", re.IGNORECASE)
SYMBOLS = {"H": "?", "F": "F", "?": "?", "M": "?"}


def claims(source: Source) -> bool:
    """A row of minesweepr's can look like the header, so the second line has a say."""
    rows = source.rows
    if not rows or not HEADER.fullmatch(rows[0].text):
        return False
    return len(rows) == 1 or "x" not in rows[1].text.lower()


def read(source: Source) -> Sheet:
    if not source.rows or not (found := HEADER.fullmatch(source.rows[0].text)):
        raise InputError("a .mine file starts with WIDTHxHEIGHTxMINES, such as 9x9x10")
    header, *lines = source.rows
    width, height, total = map(header.natural, found.groups())
    rows = read_rows(lines, SYMBOLS)
    check_size(rows, height, width, header)
    return Sheet(rows, total, answer=read_rows(lines, {**SYMBOLS, "?": "F", "M": "F"}))


def write(sheet: Sheet) -> list[str]:
    height, width = sheet.size
    return [f"{width}x{height}x{decimal(sheet.total or 0)}", *sheet.spelt({"?": "H"})]
