"""Writes rows as CSV in which no student's text can become a formula, a number or a date."""

import csv
import io
import re
from collections.abc import Iterable

from mineproof.base.terminal import printable

MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
READ_AS_A_VALUE = re.compile(rf"[\W\d_]|(?:true|false)$|(?:{MONTHS})[a-z]*\W*\d", re.IGNORECASE)
AFTER_A_SEMICOLON = re.compile(r";(?=[\s\"]*[=+\-@])")
"""Where the separator is a semicolon, a spreadsheet starts a new cell here despite the quotes."""


def to_csv(rows: Iterable[Iterable[str | int]]) -> str:
    """Integers stay numbers. The byte-order mark tells Excel that the rest is UTF-8."""
    table = io.StringIO()
    writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_as_text(c) if isinstance(c, str) else c for c in row] for row in rows)
    return "\ufeff" + table.getvalue()


def _as_text(text: str) -> str:
    line = AFTER_A_SEMICOLON.sub(";'", printable(" ".join(text.split())))
    return f"'{line}" if READ_AS_A_VALUE.match(line) else line
