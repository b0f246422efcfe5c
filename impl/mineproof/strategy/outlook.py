"""Scores a position by how likely it is to be won, beside others that one guess could lead to.

The score is a product of factors. Their sizes were fitted to seeded expert games. Only the ratio of
two scores has a meaning.
"""

from collections.abc import Iterator
from itertools import islice
from math import prod

from mineproof.strategy.risks import Risks

SAFETY_POWERS = 0.57, 0.22, 0.175
"""For the safety of the safest guess, the second and the third. Each safe cell halves them."""
WORST_RISK = 0.5
"""What a riskier guess, or a missing one, counts as."""
NO_SAFE_CELL = 0.979
NO_FURTHER_PROGRESS = 0.953
"""Applies in full if no safe cell is likely to lead to another."""
PROGRESS_BONUS = 0.25
"""A guess that is sure to make progress counts as this much safer."""
PROMISE_POWER = 0.32
"""For how far that bonus lifts the most promising guess above the safest."""
CLOSED_AREA = 1.011
"""For each area whose number of mines is known."""
EVEN_AREA = 0.9855
"""For each area whose safest cell has even odds."""

GUESSES_WEIGHED = 6
SAFE_CELLS_WEIGHED = 8
FAR_NEIGHBOURS = 4
"""The undecided neighbours that the best far cell is taken to have."""


def outlook(risks: Risks) -> float:
    """The score of a position. One that is certain to be won scores 1."""
    has_far = 0 < risks.far < 1
    if not risks.near and not has_far:
        return 1.0
    chances = (risks.progress(cell) for cell in risks.odds.safe)
    safe = list(islice((chance for chance in chances if chance is not None), SAFE_CELLS_WEIGHED))
    guesses = list(islice(_telling_guesses(risks), len(SAFETY_POWERS) if safe else GUESSES_WEIGHED))
    if has_far:
        guesses += [(risks.far, (1 - risks.far) ** FAR_NEIGHBOURS)] * min(risks.odds.far, 3)
    least = sorted([min(risk, WORST_RISK) for risk, _ in guesses] + [WORST_RISK] * 3)

    score: float = _areas_factor(risks)
    for risk, power in zip(least, SAFETY_POWERS, strict=False):
        score *= (1 - risk) ** (power / 2 ** len(safe))
    score *= NO_FURTHER_PROGRESS ** prod([1 - chance for chance in safe])
    if not safe:
        score *= NO_SAFE_CELL
    if guesses and not safe:
        promise = max((1 - risk) * (1 + PROGRESS_BONUS * chance) for risk, chance in guesses)
        score *= (promise / (1 - min(guesses)[0])) ** PROMISE_POWER
    return score


def _telling_guesses(risks: Risks) -> Iterator[tuple[float, float]]:
    """The risk and the chance of progress of each near cell that can tell something, by risk."""
    for cell in sorted(risks.near, key=risks.near.__getitem__):
        if (chance := risks.progress(cell)) is not None:
            yield risks.near[cell], chance


def _areas_factor(risks: Risks) -> float:
    factor, near = 1.0, risks.near
    for area in risks.odds.areas:
        if own := [near[cell] for cell in area.cells if cell in near]:
            if len(area.ways) == 1:
                factor *= CLOSED_AREA
            if abs(min(own) - 0.5) < 0.02:
                factor *= EVEN_AREA
    return factor
