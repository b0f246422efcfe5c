"""A file that is a JSON object: an instance, a list of mines, or a matrix with a name."""

import re

from mineproof.base import jsontext, limits
from mineproof.formats.dialects import code, mine_lists
from mineproof.formats.dialects.matrix_search import BOARD_NAME
from mineproof.formats.instance_json import position_from_json
from mineproof.formats.sheet import Sheet
from mineproof.formats.source import Source
from mineproof_spec import Position

ROWS_IN_BRACES = re.compile(r"""\s*+\{\s*+(?:\{|new\b|"[^"\n]*+"\s*+[,}])""")
"""How a matrix starts in C or Java."""
NAMED_MATRIX = re.compile(
    rf"""(?:{BOARD_NAME.pattern})\w{{0,20}}+["']?\s*+:\s*+\[""", re.IGNORECASE
)
CLUES = re.compile(r'"clues"\s*+:\s*+\[')


def claims(source: Source) -> bool:
    return source.opening == "{" and not ROWS_IN_BRACES.match(source.rest)


def read(source: Source) -> Position | Sheet:
    """`--from json` takes a JSON matrix too."""
    if source.opening == "[":
        return code.read(source)
    _count_clues(source.rest)
    if not CLUES.search(source.rest) and NAMED_MATRIX.search(source.rest):
        return code.read(source)
    value = jsontext.parse(source.rest, whole_floats=True)
    if isinstance(value, dict) and mine_lists.is_minegauler(value):
        return mine_lists.from_minegauler(value)
    if isinstance(value, dict) and mine_lists.is_ours(value):
        return mine_lists.from_ours(value)
    return position_from_json(value)


def _count_clues(text: str) -> None:
    """Counts brackets up to the next field, so that too many clues are refused unparsed."""
    if len(text) > len("[],") * limits.MAX_CLUES and (clues := CLUES.search(text)):
        end = text.find('"', clues.end())
        limits.check_clues(text.count("[", clues.end(), None if end < 0 else end))
