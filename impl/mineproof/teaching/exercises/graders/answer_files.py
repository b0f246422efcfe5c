"""Reads an answer that is data."""

import tomllib
from pathlib import Path

from mineproof.base.files import read_text
from mineproof.errors import InputError

VERSION = 1
MOST_DOTS = 2000
"""In one line. `tomllib` takes memory quadratic in the length of a dotted key."""


def read_answer_file(path: Path, longest: int) -> dict[str, object]:
    """The fields of a TOML file of a known version."""
    text = read_text(path).replace("\N{NO-BREAK SPACE}", " ")
    if len(text) > longest:
        raise InputError(f"it is longer than the limit of {longest:,} characters")
    if any(line.count(".") > MOST_DOTS for line in text.split("\n")):
        raise InputError(f"a line has more than the limit of {MOST_DOTS:,} full stops")
    try:
        fields = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid TOML: {error}") from None
    if type(fields.get("version")) is not int or fields["version"] != VERSION:
        raise InputError(f"its version is unknown; it needs the line `version = {VERSION}`")
    return fields


def tuples(value: object, length: int) -> list[tuple[int, ...]] | None:
    """The value as a list of tuples of so many integers, if it is one."""
    if not isinstance(value, list):
        return None
    shape = [int] * length
    if all(isinstance(item, list) and list(map(type, item)) == shape for item in value):
        return list(map(tuple, value))
    return None
