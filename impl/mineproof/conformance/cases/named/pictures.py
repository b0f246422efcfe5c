"""The boards that are drawn in `boards.txt`."""

from collections.abc import Iterator
from importlib.resources import files

from mineproof.conformance.cases.edits import picture
from mineproof.conformance.cases.named.naming import SEARCH_OPS, asked
from mineproof.conformance.protocol.request import Case


def cases() -> Iterator[Case]:
    """A line is a name, a picture and perhaps a total, under the `[rule]` that it tests."""
    rule = ""
    text = (files(__package__) / "boards.txt").read_text(encoding="utf-8")
    for line in text.splitlines():
        if line.startswith("["):
            rule = line.strip("[]")
        elif line and not line.startswith("#"):
            name, drawn, *total = line.split()
            yield from asked(rule, name, picture(drawn, *map(int, total)), SEARCH_OPS)
