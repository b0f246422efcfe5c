"""What a grader is told, and what it gives back."""

from typing import NamedTuple

from mineproof.teaching.exercises.engine import PLAIN, Engine

PUBLIC_SEED = "handout"
"""The seed of the cases that students see."""


class Grading(NamedTuple):
    """How to grade."""

    timeout: float = 5.0
    """Seconds for one call of a student's function, or for one search."""
    shrink: bool = True
    """Whether a counterexample is made small. That changes no mark."""
    seed: str = PUBLIC_SEED
    """The cases are drawn from it."""
    engine: Engine = PLAIN
    memory: int = 2**30
    """Bytes for the student's process."""
    user: int | None = None
    """The user and group that the student's process becomes, where the grader runs as root."""


class Mark(NamedTuple):
    """The verdict on one part of an exercise."""

    passed: bool | None
    """`None` if the grader gave up, which says nothing about the answer."""
    reason: str
    """One line."""
    detail: str = ""
    """The counterexample, drawn."""


NOT_HANDED_IN = Mark(False, "not handed in")
