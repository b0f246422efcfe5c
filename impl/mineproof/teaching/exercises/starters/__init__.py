"""The files that `mineproof exercise start` hands to a student."""

from functools import cache
from pathlib import Path

CHECKER, GRADER = "check.py", "grader.zip"
MODULES = ("broken_verifiers.py", "rooms.py")
"""The handouts that an answer may import, whether or not they are handed in with it."""


@cache
def starter(name: str) -> str:
    """The text of a file that students are given."""
    return Path(__file__).with_name(name).read_text(encoding="utf-8")
