"""The numbered lines of a text, and the numbers that such lines state."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mineproof.base import limits
from mineproof.base.jsontext import parse_natural
from mineproof.base.terminal import quoted
from mineproof.errors import InputError

TOTAL = re.compile(
    r"""[\s"]*+(?:
        (?:total(?:\ mines)?(?![a-z]) | mines(?=\W*+\d) | t(?=\ *=))
            [\s":=,;]*+ (?P<after>[^\s",;]*+) (?:\ mines?)?
      | (?P<before>[-\d.]++)\ mines?
    )[\s",;]*+""",
    re.IGNORECASE | re.VERBOSE,
)


class Line(NamedTuple):
    number: int
    text: str

    def error(self, cause: str) -> InputError:
        return InputError(f"line {self.number}: {cause}")

    def natural(self, text: str) -> int:
        """A number that stands on this line."""
        try:
            return parse_natural(text)
        except InputError as error:
            raise self.error(str(error)) from None


def numbered(text: str) -> list[Line]:
    """The lines that hold more than spaces."""
    check_lines(text)
    return [Line(*line) for line in enumerate(text.split("\n"), 1) if line[1].strip(" ")]


def stripped(lines: Sequence[Line]) -> list[Line]:
    """The lines that hold more than white space, without any at their ends."""
    return [
        line if text is line.text else Line(line.number, text)
        for line in lines
        if (text := line.text.strip())
    ]


def check_lines(text: str) -> None:
    """Refuses a text that would take too much memory as a list of lines."""
    if text.count("\n") > limits.MAX_LINES:
        raise InputError(f"it has more than the limit of {limits.MAX_LINES:,} lines")


def is_over_a_limit(error: InputError) -> bool:
    """Such an error ends the reading, since no other way to read the text would be smaller."""
    return "the limit of" in str(error)


def line_at(text: str, offset: int) -> Line:
    """The line that holds an offset, for a message."""
    return Line(text.count("\n", 0, offset) + 1, "")


def stated_total(lines: list[Line]) -> int | None:
    """The total that these lines give, if any does."""
    total = None
    for line in lines:
        if found := TOTAL.fullmatch(line.text):
            stated = line.natural((found["before"] or found["after"]).removesuffix(".0"))
            if total not in (None, stated):
                raise line.error(f"{quoted(line.text)} differs from the total above it")
            total = stated
    return total


def with_total(total: int | None, stated: int | None) -> int | None:
    """The total that a file gives in either of two places."""
    if None not in (total, stated) and total != stated:
        raise InputError("it gives two different totals")
    return stated if total is None else total


def field_of(header: list[Line], name: str) -> tuple[Line, int]:
    """The line `name: number` of a header, and its number."""
    for line in header:
        key, _, value = line.text.partition(":")
        if key.strip().lower() == name.lower():
            return line, line.natural(value)
    raise InputError(f"it has no line `{name}:` above the board")
