"""An input with what people put around a board set apart: a fence, titles, comments, a total.

Lines keep the numbers that they have in the file. Each view is made when first asked for, so a
large JSON or bits file is never split into lines.
"""

import os
import re
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from mineproof.base import files, limits
from mineproof.base.jsontext import parse_natural
from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof.formats.legend import Legend
from mineproof.formats.lookalikes import plain

MOST_HEAD_LINES = 1000
LONGEST_PROSE = 2000
GLANCE = 2 * limits.MAX_CLUES
"""The characters that settle a format. More than this, spaced, cannot all be clues."""

JSON_OPENINGS = ("{", "[")
FENCE = re.compile(r"^[ \t]*+(?:```|~~~)[^`\n]*+`*+[ \t]*+$", re.MULTILINE)
TOTAL = re.compile(
    r"""[\s"]*+(?:
        (?:total(?:\ mines)?(?![a-z]) | mines(?=\W*+\d) | t(?=\ *=))
            [\s":=,;]*+ (?P<after>[^\s",;]*+) (?:\ mines?)?
      | (?P<before>[-\d.]++)\ mines?
    )[\s",;]*+""",
    re.IGNORECASE | re.VERBOSE,
)
COMMENT = ("#", "//", "%")
UNDERLINE = re.compile(r"\s*+(?:===++|---++)\s*+")
WORD = re.compile(r"[^\W\d_]{2,}")
CELL_LETTERS = re.compile("[fshx]", re.IGNORECASE)
CELL_FIELD = re.compile(
    r"[-+]?1?\d(?:\.\d*)?(?:e\S+)?|[?*fs]|null|none|nan|true|false|-?inf|#?n/a|#[a-z/0]+[!?]",
    re.IGNORECASE,
)
"""What a spreadsheet's cell may hold, rightly or by mishap. A line with one is a row."""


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


class Source:
    """The contents of one file."""

    def __init__(self, data: bytes | str, name: str, legend: Legend) -> None:
        self.data = data
        self.legend = legend
        self.suffix = os.path.splitext(name)[1].lower()

    @cached_property
    def text(self) -> str:
        """All the text, or what is inside its Markdown fence."""
        text = files.decode_text(self.data).removesuffix("\x1a")  # how DOS ends a file
        if text.lstrip().startswith(JSON_OPENINGS):
            return text
        text = plain(text)
        return _unfenced(text) if "```" in text or "~~~" in text else text

    @cached_property
    def head(self) -> list[Line]:
        """The titles and the total that stand above the board."""
        head: list[Line] = []
        start = 0
        for number in range(1, MOST_HEAD_LINES):
            end = self.text.find("\n", start, start + LONGEST_PROSE)
            text = self.text[start : start + LONGEST_PROSE if end < 0 else end]
            if len(text) == LONGEST_PROSE:
                break
            if TOTAL.fullmatch(text) or is_prose(text) or (head and UNDERLINE.fullmatch(text)):
                head.append(Line(number, text))
            elif text.strip(" "):
                break
            start += len(text) + 1
        return head

    @cached_property
    def titles(self) -> list[Line]:
        return [line for line in self.head if not TOTAL.fullmatch(line.text)]

    @cached_property
    def rest(self) -> str:
        """The text with its head blanked out."""
        if not self.head:
            return self.text
        skipped = self.head[-1].number
        return "\n" * skipped + "".join(self.text.split("\n", skipped)[skipped:])

    @cached_property
    def opening(self) -> str:
        """The board's first character, if there is a board."""
        return self.rest.lstrip()[:1]

    @cached_property
    def _below_head(self) -> tuple[list[Line], list[Line]]:
        """The board's lines, and any total below them. Tabs alone are a spreadsheet's empty row."""
        lines = [
            line
            for line in numbered(self.rest)
            if not (line.text.lstrip().startswith(COMMENT) and is_prose(line.text))
        ]
        return (
            (lines[:-1], lines[-1:]) if lines and TOTAL.fullmatch(lines[-1].text) else (lines, [])
        )

    @property
    def lines(self) -> list[Line]:
        """The board's own lines, as they stand."""
        return self._below_head[0]

    @cached_property
    def rows(self) -> list[Line]:
        """The board's own lines, without white space at their ends."""
        return stripped(self.lines)

    @cached_property
    def body(self) -> str:
        """The first rows in one lower-case string, in which to look for symbols."""
        texts, room = [], GLANCE
        for line in self.rows:
            texts.append(line.text[:room])
            if (room := room - len(line.text)) <= 0:
                break
        return "\n".join(texts).lower()

    def total(self) -> int | None:
        """What a line such as `total 10` says, above or below the board."""
        below = [] if self.opening in JSON_OPENINGS else self._below_head[1]
        return stated_total([*self.head, *below])


def numbered(text: str) -> list[Line]:
    """The lines that hold more than spaces."""
    check_lines(text)
    return [Line(*line) for line in enumerate(text.split("\n"), 1) if line[1].strip(" ")]


def stripped(lines: list[Line]) -> list[Line]:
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


def is_prose(text: str) -> bool:
    """The line has a word that no cells spell, and is neither JSON nor a spreadsheet's row."""
    text = text[:LONGEST_PROSE].strip()
    return (
        any(len(CELL_LETTERS.sub("", word)) >= 2 for word in WORD.findall(text))
        and not text.startswith(("{", "[", "?", ",", ";"))
        and not any(CELL_FIELD.fullmatch(field.strip(' "')) for field in re.split("[,;\t]", text))
        and not all(map(CELL_FIELD.fullmatch, text.split()))
    )


def _unfenced(text: str) -> str:
    """Of the talk around a fence, only a total is kept."""
    fences = list(islice(FENCE.finditer(text), 3))
    if not fences:
        return text
    if len(fences) != 2:
        cause = "this fence is never closed" if len(fences) == 1 else "a second fenced block starts"
        raise line_at(text, fences[-1].start()).error(cause)
    check_lines(text)
    opening, closing = fences

    def totals(talk: str) -> str:
        return "\n".join(line if TOTAL.fullmatch(line) else "" for line in talk.split("\n"))

    inside = text[opening.end() : closing.start()]
    return totals(text[: opening.start()]) + inside + totals(text[closing.end() :])
