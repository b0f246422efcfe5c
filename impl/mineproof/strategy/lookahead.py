"""Chooses a guess by the numbers that each likely cell could show, and the outlook after each.

Every count here is exact, but the scores made from them are estimates. The sizes of the factors
were fitted together with those of `outlook.py`.
"""

from collections import defaultdict
from collections.abc import Iterable
from heapq import nlargest
from typing import NamedTuple

from mineproof.strategy.fifty_fifties import Threat
from mineproof.strategy.outlook import outlook
from mineproof.strategy.risks import Risks
from mineproof_spec import Cell

SAFETY_POWER = -0.18
"""A risk that is taken now must often be taken later anyway, so it costs less than it seems."""
THREAT_POWER = 0.6
"""For the solutions that 50/50s at the cell would lose, if it were not opened now."""
FAR_CELL = 0.9867
UNDECIDED_NEIGHBOUR = 0.9984
ONLY_ONE_NUMBER = 0.74
SECOND_GUESS = 1.02
"""Puts the score of a second guess on the scale of an outlook."""

ROUGH_THREAT_SHARE = 0.9
ROUGH_PROGRESS_BONUS = 0.2
"""These two rank the cells before anything is counted."""
LEAST_ROUGH_SCORE = 0.88
"""Of the best one's, for a cell to be looked at."""
CLOSE = 0.99
"""Cells that score this share of the best are followed through a second guess."""
MOST_FINALISTS = 3
SECOND_GUESSES = 3
RARE = 0.03
"""A number less likely than this is not followed through a second guess."""
NEGLIGIBLE = 0.01
"""Once all greater numbers together are less likely than this, they count as the last one."""
DIGITS = 10
"""Scores are rounded, so that a tie is broken alike on every machine."""


class Outcome(NamedTuple):
    """One number that a cell may show."""

    chance: float
    risks: Risks
    outlook: float

    def needs_a_guess(self) -> bool:
        """Whether no safe cell would tell anything."""
        return all(self.risks.progress(cell) is None for cell in self.risks.odds.safe)


class Candidate(NamedTuple):
    """A cell that has been looked at."""

    cell: Cell
    outcomes: list[Outcome]
    factor: float
    """For what the cell is, whichever number it shows."""

    def score(self) -> float:
        total = sum([outcome.chance * outcome.outlook for outcome in self.outcomes])
        return round(self.factor * total, DIGITS)


class LookAhead:
    """The guesses in one position, in which no cell is safe."""

    def __init__(self, risks: Risks, threats: Iterable[Threat]) -> None:
        self._risks = risks
        self._threatened: dict[Cell, float] = defaultdict(float)
        for threat in threats:
            for cell in (*threat.cells, *threat.walls):
                self._threatened[cell] += threat.lost / risks.odds.count

    def best(self, breadth: int, *, twice: bool) -> Cell:
        """The best of so many promising cells. With `twice`, a second guess decides a near tie."""
        candidates = self._candidates(self._risks, breadth)
        finalists = nlargest(MOST_FINALISTS, candidates, key=Candidate.score)
        scores = {finalist.score(): finalist for finalist in reversed(finalists)}
        close = [one for score, one in reversed(scores.items()) if score >= CLOSE * max(scores)]
        if twice and len(close) > 1:
            return max(map(self._looked_at_twice, close), key=Candidate.score).cell
        return finalists[0].cell

    def _candidates(self, risks: Risks, breadth: int) -> list[Candidate]:
        return [self._looked_at(cell, risks) for cell in self._promising(risks, breadth)]

    def _promising(self, risks: Risks, breadth: int) -> list[Cell]:
        """The cells with the best rough scores, best first."""
        safeties = {
            cell: 1 - risks[cell] + ROUGH_THREAT_SHARE * self._threat(cell, risks)
            for cell in self._distinct_cells(risks)
        }
        scores: dict[Cell, float] = {}
        needed = 0.0
        for cell in sorted(safeties, key=safeties.__getitem__, reverse=True):
            if safeties[cell] * (1 + ROUGH_PROGRESS_BONUS) < needed:
                break
            chance = risks.progress(cell)
            bonus = 0.5 if chance is None else 1 + ROUGH_PROGRESS_BONUS * chance
            scores[cell] = round(safeties[cell] * bonus, DIGITS)
            needed = max(needed, LEAST_ROUGH_SCORE * scores[cell])
        good = [cell for cell in scores if scores[cell] >= needed]
        return nlargest(breadth, good, key=scores.__getitem__)

    def _distinct_cells(self, risks: Risks) -> list[Cell]:
        """The near cells, and one of each kind of far cell."""
        kinds: dict[object, Cell] = {}
        near, far = frozenset(risks.near), frozenset(risks.far_cells)
        for cell in risks.far_cells:
            around = risks.around[cell]
            kind = near.intersection(around), len(far.intersection(around))
            kinds.setdefault((kind, self._threatened.get(cell)), cell)
        return [*risks.near, *kinds.values()]

    def _threat(self, cell: Cell, risks: Risks) -> float:
        return min(self._threatened.get(cell, 0.0), risks[cell], 1 - risks[cell])

    def _looked_at(self, cell: Cell, risks: Risks) -> Candidate:
        odds, safety, outcomes = risks.odds, 1 - risks[cell], []
        mines = [risks[other] for other in risks.around[cell]].count(1)
        undecided = len(risks.undecided_around(cell))
        left = safety
        for number in range(mines, mines + undecided + 1):
            if after := odds.after(cell, number):
                chance, seen = after.count / odds.count, Risks(after, risks.around)
                left -= chance
                if left < NEGLIGIBLE:
                    outcomes.append(Outcome(chance + left, seen, outlook(seen)))
                    break
                outcomes.append(Outcome(chance, seen, outlook(seen)))
        factor = safety**SAFETY_POWER * (1 + self._threat(cell, risks) / safety) ** THREAT_POWER
        factor *= UNDECIDED_NEIGHBOUR**undecided
        if cell not in risks.near:
            factor *= FAR_CELL
        if len(outcomes) == 1:
            factor *= ONLY_ONE_NUMBER
        return Candidate(cell, outcomes, factor)

    def _looked_at_twice(self, candidate: Candidate) -> Candidate:
        """Where a number leaves only guesses, the score of the best one replaces the outlook."""
        outcomes = []
        for outcome in candidate.outcomes:
            if outcome.chance >= RARE and outcome.needs_a_guess():
                guesses = self._candidates(outcome.risks, SECOND_GUESSES)
                if telling := [guess.score() for guess in guesses if len(guess.outcomes) > 1]:
                    outcome = outcome._replace(outlook=SECOND_GUESS * max(telling))
            outcomes.append(outcome)
        return candidate._replace(outcomes=outcomes)
