"""Takes a board out of a Markdown fence, or out of a program's string of several lines."""

import re
from itertools import islice

from mineproof.formats.legend import Legend
from mineproof.formats.lines import TOTAL, check_lines, line_at
from mineproof.formats.prose import is_prose

FENCE = re.compile(r"^[ \t]*+(?:```|~~~)[^`\n]*+`*+[ \t]*+$", re.MULTILINE)
QUOTES = ('"""', "'''", "`")


def unwrapped(text: str, legend: Legend) -> str:
    """What is inside, on the same lines. Of the talk around it, only a total is kept."""
    if "```" in text or "~~~" in text:
        text = _unfenced(text)
    for quote in QUOTES:
        if text.count(quote) == 2:
            return _unquoted(text, quote, legend)
    return text


def _unfenced(text: str) -> str:
    fences = list(islice(FENCE.finditer(text), 3))
    if not fences:
        return text
    if len(fences) != 2:
        cause = "this fence is never closed" if len(fences) == 1 else "a second fenced block starts"
        raise line_at(text, fences[-1].start()).error(cause)
    check_lines(text)
    opening, closing = fences
    inside = text[opening.end() : closing.start()]
    return _totals(text[: opening.start()]) + inside + _totals(text[closing.end() :])


def _unquoted(text: str, quote: str, legend: Legend) -> str:
    """A string that ends in words is a comment, and the board is then outside it."""
    before, inside, after = text.split(quote)
    check_lines(text)
    first, newline, rest = inside.removeprefix("\\").partition("\n")
    last = inside.rstrip().rpartition("\n")[2]
    if not newline or not last or is_prose(last, legend) or "[" in before + after:
        return text
    if not rest.rpartition("\n")[2].strip() and len(rest.rpartition("\n")[2]) != len(last):
        rest = rest.rpartition("\n")[0] + "\n"  # It only indents the closing quotes.
    if first:  # The first row follows the quotes, and so lacks the indentation of the others.
        second = rest.partition("\n")[0]
        first = first.rjust(len(second)) if len(second.lstrip()) == len(first) else first
    return f"{_totals(before)}{first}\n{rest}{_totals(after)}"


def _totals(talk: str) -> str:
    return "\n".join(line if TOTAL.fullmatch(line) else "" for line in talk.split("\n"))
