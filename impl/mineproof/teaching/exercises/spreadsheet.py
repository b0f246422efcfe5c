"""A class's marks, as CSV in which no student's text can become a formula, a number or a date."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from mineproof.base.terminal import one_line, printable
from mineproof.teaching.exercises.catalogue import Exercise
from mineproof.teaching.exercises.feedback import Result, all_marks, earned

MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
READ_AS_A_VALUE = re.compile(rf"[\W\d_]|(?:true|false)$|(?:{MONTHS})[a-z]*\W*\d", re.IGNORECASE)
AFTER_A_SEMICOLON = re.compile(r";(?=[\s\"]*[=+\-@])")
"""Where the separator is a semicolon, a spreadsheet starts a new cell here despite the quotes."""


def table(
    exercises: Sequence[Exercise],
    students: Mapping[str, list[Result]],
    notes: Mapping[str, list[str]],
) -> Iterator[list[str | int]]:
    """A heading, and a row for each student. A mark that was not decided is left empty."""
    columns = [f"{exercise.name}: {part}" for exercise in exercises for part in exercise.parts]
    yield ["student", *columns, "total", "out of", "notes"]
    for student, results in students.items():
        cells: list[str | int] = [
            "" if m.passed is None else int(m.passed) for m in all_marks(results)
        ]
        lost = [
            f"{exercise.name}: {mark.reason}"
            for exercise, _, marks in results
            for mark in marks.values()
            if not mark.passed
        ]
        remarks = " | ".join(dict.fromkeys([*lost, *notes[student]]))
        yield [student, *cells, earned(results), len(columns), remarks]


def to_csv(rows: Iterable[Iterable[str | int]]) -> str:
    """Integers stay numbers. The byte-order mark tells Excel that the rest is UTF-8."""
    table = io.StringIO()
    writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_as_text(c) if isinstance(c, str) else c for c in row] for row in rows)
    return "\ufeff" + table.getvalue()


def _as_text(text: str) -> str:
    line = AFTER_A_SEMICOLON.sub(";'", printable(one_line(text)))
    return f"'{line}" if READ_AS_A_VALUE.match(line) else line
