"""Finds the lists in a program's text, in any of the common languages. Nothing is run.

The text is read as brackets, separators and words. No more of any language is known than that.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from sys import intern

from mineproof.base import limits
from mineproof.formats.conventions import is_known
from mineproof.formats.lines import line_at

STRING = r""" "(?:[^"\\\n]|\\.)*+" | '(?:[^'\\\n]|\\.)*+' """
COMMENT = re.compile(
    rf"""{STRING} | \\. | [,\[{{] [ ]*+ [%$\#] (?=[ ]*+[,\]}}]) | (?P<comment>
          /\*.*?(?:\*/|\Z)
        | (?: // | --[ ](?=[a-z]{{2}}) | [%$] | \#(?!,) ) [^\n]*+
    )""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
"""Strings, escapes and a cell such as `#` are matched too, so that they start no comment."""
TOKEN = re.compile(
    rf"""{STRING} | [\[\]{{}}(),;|\n] | (?: [^\s\[\]{{}}(),;|"'\\] | \\. )++""", re.VERBOSE
)
ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})|\\(.)")
CONSTRUCTOR = re.compile(r"[a-z_.&@][\w.:!<>]*+|&|@", re.IGNORECASE)
"""A word before a bracket, such as `vec!`, `np.array` or `new int`."""
WRAPPER = re.compile(r"np\.\w++|Some|Just")
"""A word that may stand before one cell in round brackets."""
CONSTANT = re.compile(r"(?:_|[A-Z]\w*+(?:\.|::))(\w++)")
CLOSING = {"[": "]", "{": "}", "(": ")"}
DEEPEST = 100
OTHER_WORDS = 100_000
"""The room that the rest of a program has, beside a matrix of the largest size."""


class Text(str):
    """What stood between quotes, as against a bare word."""

    __slots__ = ()


@dataclass(slots=True)
class Group:
    """What stands between a pair of brackets."""

    bracket: str
    start: int
    items: list["Group | str"] = field(default_factory=list)
    """Words, texts and inner groups."""
    row_starts: list[int] = field(default_factory=list)
    """The indices of the items that follow `;` or `|`, which end a row in some languages."""
    line_starts: list[int] = field(default_factory=list)
    has_commas: bool = False
    end: int | None = None
    """The offset after its closing bracket, if it has one."""

    def cells(self) -> list[str] | None:
        """Its items, if it is a flat list."""
        cells = [item for item in self.items if isinstance(item, str)]
        return cells if len(cells) == len(self.items) else None

    def cut_at(self, starts: list[int]) -> list[list["Group | str"]]:
        bounds = pairwise([0, *starts, len(self.items)])
        return [self.items[start:end] for start, end in bounds if start < end]

    def rows(self) -> list[list[str] | str] | None:
        """Its flat lists or texts, if it has nothing else but the words that construct them."""
        rows = []
        for item in self._values():
            if isinstance(item, Group):
                inner = list(item._values()) if item.bracket == "(" else []
                is_call = len(inner) == 1 and isinstance(inner[0], Group | Text)
                item = inner[0] if is_call else item
            row = item.cells() if isinstance(item, Group) else item
            if row is None or type(row) is str:
                return None
            rows.append(row)
        return rows or None

    def _values(self) -> Iterator["Group | str"]:
        """Its items, less words such as `new int[]` that only lead up to a bracket."""
        pending: list[str] = []
        for item in self.items:
            if type(item) is str and CONSTRUCTOR.fullmatch(item):
                pending.append(item)
                continue
            if not isinstance(item, Group):
                yield from pending
            if not (pending and isinstance(item, Group) and not item.items):
                yield item
            pending = []
        yield from pending


def without_comments(text: str) -> str:
    """The text with its comments blanked out. Lines keep their numbers."""

    def blanked(found: re.Match[str]) -> str:
        return ("\n" * found[0].count("\n") or " ") if found["comment"] else found[0]

    return COMMENT.sub(blanked, text)


def parse(text: str, start: int, end: int) -> Group:
    """A part of a text that has no comments, as one group."""
    stack = [Group("", start, end=end)]
    limits.check_grid(1, text.count(",", start, end) - text.count("]", start, end) - OTHER_WORDS)
    groups = words = 0
    for found in TOKEN.finditer(text, start, end):
        token, group = found[0], stack[-1]
        if token == ",":
            group.has_commas = True
        elif token in CLOSING:
            groups += 1
            if len(stack) > DEEPEST:
                raise line_at(text, found.start()).error("the lists are nested too deeply")
            if groups > limits.MAX_LINES:
                cause = f"it has more than the limit of {limits.MAX_LINES:,} lists"
                raise line_at(text, found.start()).error(cause)
            stack.append(Group(token, found.start()))
            group.items.append(stack[-1])
        elif token == CLOSING.get(group.bracket):
            stack.pop().end = found.end()
            _unwrap(stack[-1].items, group)
        elif token in "]}":
            raise line_at(text, found.start()).error(f"this {token} closes no list")
        elif token in ";|":
            group.row_starts.append(len(group.items))
        elif token == "\n":
            group.line_starts.append(len(group.items))
        elif token != ")":
            group.items.append(_text(token) if token[0] in "\"'" else _word(token))
            if (words := words + 1) % OTHER_WORDS == 0:
                limits.check_grid(1, words - groups - OTHER_WORDS)
    return stack[0]


def _unwrap(items: list[Group | str], last: Group) -> None:
    """Puts the cell in the place of `np.int64(1)` or `Some(1)`."""
    if last.bracket == "(" and len(last.items) == 1 and len(items) > 1:
        word, cell = items[-2], last.items[0]
        if isinstance(word, str) and isinstance(cell, str) and WRAPPER.fullmatch(word):
            items[-2:] = [cell]


@lru_cache(maxsize=64)
def _word(token: str) -> str:
    """Constants such as `_1` and `Cell.HIDDEN` are known by their last part."""
    constant = CONSTANT.fullmatch(token)
    return intern(constant[1] if constant and is_known(constant[1]) else token)


@lru_cache(maxsize=64)
def _text(token: str) -> Text:
    def unescaped(found: re.Match[str]) -> str:
        return chr(int(found[1], 16)) if found[1] else "\n" if found[2] == "n" else found[2]

    return Text(ESCAPE.sub(unescaped, token[1:-1]))
