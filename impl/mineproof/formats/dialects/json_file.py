"""A file of instance JSON."""

import re

from mineproof.base import jsontext, limits
from mineproof.formats.dialects import matrix
from mineproof.formats.instance_json import position_from_json
from mineproof.formats.sheet import Sheet
from mineproof.formats.source import Source
from mineproof_spec import Position

CLUES = re.compile(r'"clues"\s*+:\s*+\[')


def claims(source: Source) -> bool:
    return source.opening == "{"


def read(source: Source) -> Position | Sheet:
    """`--from json` takes a JSON matrix too."""
    if matrix.claims(source):
        return matrix.read(source)
    _count_clues(source.rest)
    return position_from_json(jsontext.parse(source.rest, whole_floats=True))


def _count_clues(text: str) -> None:
    """Counts brackets up to the next field, so that too many clues are refused unparsed."""
    if len(text) > len("[],") * limits.MAX_CLUES and (clues := CLUES.search(text)):
        end = text.find('"', clues.end())
        limits.check_clues(text.count("[", clues.end(), None if end < 0 else end))
