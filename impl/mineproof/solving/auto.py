"""The default engine. A small, easy board needs little, and never loads the general methods."""

from mineproof.base.deadline import Deadline
from mineproof.solving.answers import Certificate
from mineproof.solving.small import decide_small
from mineproof_spec import Cell, Position


def decide(position: Position, deadline: Deadline) -> tuple[list[Cell], int] | Certificate:
    """The mines of a well-formed position, listed and counted, or a refutation."""
    if (found := decide_small(position)) is not None:
        return (found, 0) if isinstance(found, list) else found

    from mineproof.solving import general

    return general.decide(position, deadline)
