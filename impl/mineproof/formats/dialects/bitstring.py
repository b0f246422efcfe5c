"""A `.bits` file: the characters `0` and `1`, and white space that means nothing."""

import re

from mineproof.base.terminal import quoted
from mineproof.formats import bits
from mineproof.formats.lines import line_at
from mineproof.formats.source import Source
from mineproof_certificates import Board

STRAY = re.compile(r"[^01\s]")
RUN = re.compile("[01]{2}")
SPACE = dict.fromkeys(code for code in range(0x3001) if chr(code).isspace())
SHORTEST_EVIDENT = 8
SAMPLED_LINES = 50
NOT_BITS = "# a grid, not bits"
"""Heads a grid of only 0s and 1s, so that it reads back as one."""


def claims(source: Source) -> bool:
    """It may also be a grid of open cells. Lone digits among tabs are a spreadsheet's."""
    text = source.text
    if source.is_layout or any(map(source.legend.role, "01 ")):
        return False
    if source.opening not in ("0", "1") or STRAY.search(text):
        return False
    return "\t" not in text or bool(RUN.search(text))


def has_holes(source: Source) -> bool:
    """Lines of one length with gaps in different places look like a grid whose blanks are cells."""
    lines = [line for line in source.text.split("\n", SAMPLED_LINES)[:SAMPLED_LINES] if line]
    shapes = {line.replace("1", "0") for line in lines}
    return len(set(map(len, lines))) == 1 and len(shapes) > 1


def evident(source: Source) -> bool:
    """One long line with a `1` in it is no grid that anyone means: no mine has a place there."""
    if not claims(source):
        return False
    first, *others = source.text.split(maxsplit=1)
    return not others and len(first) >= SHORTEST_EVIDENT and "1" in first


def read(source: Source) -> Board:
    """An empty file is the empty string, which is an input like any other."""
    if stray := STRAY.search(source.text):
        raise line_at(source.text, stray.start()).error(f"{quoted(stray[0])} is not 0 or 1")
    return bits.board_from_bits(source.text.translate(SPACE))
