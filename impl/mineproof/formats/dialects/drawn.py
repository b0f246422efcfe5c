"""What `drawing.draw` prints for a whole board, amid whatever else a command printed."""

import re

from mineproof.formats.lines import Line, numbered, stated_total, stripped
from mineproof.formats.sheet import Sheet, read_rows
from mineproof.formats.source import Source

RULE = re.compile(r"\+--++\n[ \t]*+(\+?\d++) \|")
ROW = re.compile(r"(\+?\d++) \|(.*)")
SYMBOLS = {"?": "?", ".": "S", "S": "S", "F": "F", "*": "F"}
DRAWN = "012345678[] \t" + "".join(SYMBOLS)
UNBRACKETED = str.maketrans("[]", "  ")


def claims(source: Source) -> bool:
    """Other programs frame their grids alike, but with other symbols or other labels."""
    if "+--" not in source.text or not (rule := RULE.search(source.text)):
        return False
    rows = ROW.finditer(source.text, rule.start())
    return (
        "a board of " in source.text
        or (rule[1] == "0" and not any(row[2].upper().strip(DRAWN) for row in rows))
        or "\n! " in source.text
    )


def read(source: Source) -> Sheet:
    lines = stripped(numbered(source.text))
    rows: list[Line] = []
    for line in lines:
        if line.text.startswith(("a board of ", "! ")):
            raise line.error("the drawing does not show the whole board; use its JSON")
        if row := ROW.fullmatch(line.text):
            if row[1] != str(len(rows)):
                raise line.error(f"row {len(rows)} of the drawing should come next")
            rows.append(Line(line.number, row[2].translate(UNBRACKETED)))
    return Sheet(read_rows(rows, SYMBOLS), stated_total(lines))
