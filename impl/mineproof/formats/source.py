"""An input with what people put around a board set apart: a fence, titles, comments, a total.

Lines keep the numbers that they have in the file. Each view is made when first asked for, so a
large JSON or bits file is never split into lines.
"""

import os
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from mineproof.base import files, limits
from mineproof.base.terminal import quoted
from mineproof.formats.legend import Legend
from mineproof.formats.lines import TOTAL, Line, check_lines, stated_total, stripped
from mineproof.formats.lookalikes import plain, without_chat_markup
from mineproof.formats.prose import LONGEST_PROSE, could_be_row, is_prose
from mineproof.formats.wrappers import unwrapped

MOST_HEAD_LINES = 1000
GLANCE = 2 * limits.MAX_CLUES
"""The characters that settle a format. More than this, spaced, cannot all be clues."""

JSON_OPENINGS = ("{", "[")
MINE_COUNT = re.compile(r"\d\W*+(?:mine|bomb)|(?:mines|bombs|total)\D*+\d", re.IGNORECASE)
COMMENT = ("#", "//", "%")
UNDERLINE = re.compile(r"\s*+(?:===++|---++)\s*+")


@dataclass
class Source:
    """The contents of one file, and what is known about it beforehand."""

    data: bytes | str
    name: str
    legend: Legend
    is_layout: bool = False
    """Whether it is read for its mines alone."""
    size: tuple[int, int] | None = None
    """That of the board, if it is a layout for one."""

    @property
    def suffix(self) -> str:
        return os.path.splitext(self.name)[1].lower()

    @cached_property
    def text(self) -> str:
        """All the text, or what is inside its Markdown fence or its quotes."""
        text = files.decode_text(self.data).removesuffix("\x1a")  # how DOS ends a file
        if text.lstrip().startswith(JSON_OPENINGS):
            return text
        return unwrapped(without_chat_markup(plain(text)), self.legend)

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
            if (
                TOTAL.fullmatch(text)
                or is_prose(text, self.legend)
                or (head and self._underlines(text, start))
            ):
                head.append(Line(number, text))
            elif text.strip(" "):
                break
            start += len(text) + 1
        return head

    def _underlines(self, text: str, start: int) -> bool:
        """Dashes as long as the next line are a row, unless the board hides its cells otherwise."""
        if not UNDERLINE.fullmatch(text):
            return False
        below = self.text[start + len(text) + 1 : start + 2 * LONGEST_PROSE]
        after = below.partition("\n")[0]
        is_packed = re.search(r"\S\S", after) and not any(mark in after for mark in ",;[{\t")
        if "=" in text or len(after) != len(text) or not is_packed:
            return True
        return "-" not in below and any(symbol in below.lower() for symbol in "?x#.")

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
    def _below_head(self) -> tuple[list[Line], list[Line], list[Line]]:
        """The board's lines, the comments among them, and the total and the words below them."""
        check_lines(self.rest)
        lines: list[Line] = []
        comments = []
        for line in map(Line._make, enumerate(self.rest.split("\n"), 1)):
            if line.text.lstrip().startswith(COMMENT) and is_prose(line.text, self.legend):
                comments.append(line)
            elif line.text or lines:
                lines.append(line)
        foot = self._foot(lines)
        while lines and (not lines[-1].text or (foot and lines[-1].number >= foot[0].number)):
            lines.pop()
        return lines, comments, foot

    def _foot(self, lines: list[Line]) -> list[Line]:
        """A total, and words that a gap, a colon or a frame sets apart from the board above."""
        foot: list[Line] = []
        is_apart = False
        for line in reversed(lines[-MOST_HEAD_LINES:]):
            if TOTAL.fullmatch(line.text):
                is_apart = True
            elif is_prose(line.text, self.legend):
                is_apart = ":" in line.text
            elif line.text.strip(" "):
                is_apart = is_apart or line.text.rstrip().endswith(("-+", "┘", "╝"))
                break
            else:
                is_apart = True
                continue
            foot.append(line)
        if not is_apart:
            return list(takewhile(lambda line: TOTAL.fullmatch(line.text), foot))[::-1]
        return foot[::-1]

    @property
    def spaced_lines(self) -> list[Line]:
        """The board's own lines as they stand, with those that are empty or blank."""
        return self._below_head[0]

    @cached_property
    def lines(self) -> list[Line]:
        """Those that hold more than spaces. Tabs alone are a spreadsheet's empty row."""
        return [line for line in self.spaced_lines if line.text.strip(" ")]

    @property
    def foot(self) -> list[Line]:
        return [] if self.opening in JSON_OPENINGS else self._below_head[2]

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
        return stated_total([*self.head, *self.foot])

    def skipped(self) -> list[Line]:
        """The lines of words above and below the board."""
        return [line for line in self.head + self.foot if not TOTAL.fullmatch(line.text)]

    def remarks(self) -> Iterator[str]:
        """What a note should say of those lines."""
        skipped = self.skipped()
        if skipped:
            more = f" and {len(skipped) - 1} more" if skipped[1:] else ""
            what = "title" if self.titles else "line"
            yield f"skipped the {what} {quoted(skipped[0].text.strip())}{more}"
        if any(MINE_COUNT.search(line.text) for line in skipped):
            yield "mines counted in a title are not a total, which `total N` or --total gives"

    def check_skipped(self, width: int, symbols: Collection[str]) -> None:
        """Refuses a file in which a line that was taken for words could be a row of this board."""
        comments = [line for line in self._below_head[1] if line.text.lstrip()[0] in symbols]
        packed = [line for line in comments if len(line.text.split()) == 1]
        for line in self.skipped() + packed:
            if not UNDERLINE.fullmatch(line.text) and could_be_row(line.text, width, symbols):
                cause = "is neither a row of known cells nor clearly a title"
                raise line.error(f"{quoted(line.text)} {cause}; delete it, or pass --legend")
