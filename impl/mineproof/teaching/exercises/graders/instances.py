"""Draws the boards and formulas that a reduction is given.

The small ones are solved by the grader. The hard ones have an answer that is known from how they
are made, and that a search needs exponential time to find. So a `reduce` that solves its input,
instead of translating it, runs out of steps.
"""

from collections.abc import Iterator
from itertools import combinations
from random import Random
from typing import NamedTuple

from mineproof.base.geometry import cells_of
from mineproof.teaching.exercises.graders.boards import WIDTHS, stretched, true_claim
from mineproof.teaching.exercises.graders.claims import Claim
from mineproof.teaching.exercises.graders.problems import Board, Formula, Source, Witness


class Hard(NamedTuple):
    source: Source
    has_solution: bool
    witnesses: list[Witness]
    size: int


def small_boards(dice: Random) -> list[Board]:
    """Boards of a few clues, some of them ill formed or with a cell named twice."""
    claims = [Claim(rows, cols, [], []) for rows, cols in ((0, 0), (0, 2), (2, 2))]
    claims += (Claim(3, 3, [(1, 1, k)], []) for k in range(10))
    claims += (Claim(2, 3, [(r, c, k)], []) for r, c in ((2, 0), (0, 3)) for k in (0, 1))
    claims += (Claim(1, cols, [(0, 0, k)], []) for cols in (1, 2) for k in range(3))
    claims += (Claim(1, 3, [(0, 1, j), (0, 1, k)], []) for j, k in ((1, 1), (1, 2), (2, 1)))
    claims += (Claim(1, 2, [(0, 0, 1), (0, 1, k)], []) for k in range(2))
    for _ in range(36):
        claim = true_claim(dice, dice.randint(1, 4), dice.randint(2, 5), 5)
        claims += [claim, _miscount(dice, claim)]
    # With two digits to a row or a column, two cells can be given one variable by mistake.
    for cols in 11, 12, 13:
        wide = Claim(2, cols, [(1, cols - 1, 3), (0, 0, 0)], [])
        claims += [wide, wide.transposed()]
    dice.shuffle(claims)
    return [Board(claim) for claim in sorted(claims, key=lambda claim: len(claim.clues))]


def vast_boards(dice: Random) -> Iterator[Board]:
    yield Board(Claim(2**100, 2**100, [(0, 0, 1)], []))
    for width in WIDTHS[:-1]:
        claim = stretched(dice, true_claim(dice, 3, 3, 3), width)
        far = 2**width
        twins = Claim(1, far + 3, [(0, 0, 1), (0, far, 0)], [])
        claims = [
            claim,
            _miscount(dice, claim),
            twins,
            Claim(far, far, [(far - 1, far - 1, 4)], []),
        ]
        yield from map(Board, dice.sample(claims, len(claims)))


def hard_boards(dice: Random) -> Iterator[Hard]:
    """Square boards with a clue on each cell whose row and column are even.

    Every other cell touches two clues or four. So clues with an odd sum have no solution.
    """
    for across in range(3, 9):
        side = 2 * across - 1
        shown = [(r, c, 0) for r, c in cells_of(side, side) if r % 2 == c % 2 == 0]
        hidden = [(r, c) for r, c in cells_of(side, side) if r % 2 or c % 2]
        claim = Claim(side, side, shown, dice.sample(hidden, len(hidden) // 3)).recounted()
        pair = [
            Hard(Board(claim), True, [set(claim.mines)], len(shown)),
            Hard(Board(_miscount(dice, claim)), False, [], len(shown)),
        ]
        yield from dice.sample(pair, 2)


def _miscount(dice: Random, claim: Claim) -> Claim:
    """The board with one clue changed by 1."""
    clues = list(claim.clues)
    r, c, k = clues[place := dice.randrange(len(clues))]
    clues[place] = r, c, abs(k + dice.choice((-1, 1)))
    return claim._replace(clues=clues)


def small_formulas(dice: Random) -> list[Formula]:
    """Formulas with every kind of clause: empty, with a repeat, and with a variable both ways."""
    formulas = [Formula([[]], 1), Formula([[1], [-1]], 1), Formula([[1, 1]], 1)]
    formulas += (Formula(clauses, 1) for v in (1, -1) for clauses in ([[v]], [[1, -1], [v]]))
    formulas += (Formula([[sign, -sign, 2], [v], [-2]], 2) for sign in (1, -1) for v in (1, -1))
    formulas += (Formula([[1, -1], [2], [-2]], 2), Formula([[2], []], 2), Formula([[-2, -2]], 3))
    for _ in range(40):
        count = dice.randint(1, 4)
        lengths = dice.choices((1, 1, 1, 2, 2, 3, 4), k=dice.randint(2, 4))
        literals = [sign * variable for variable in range(1, count + 1) for sign in (1, -1)]
        formulas.append(Formula([dice.choices(literals, k=n) for n in lengths], count))
    long = [dice.choice((v, -v)) for v in range(1, 13)]
    formulas += (Formula([long, [-long[-1]]], 12), Formula([[12], [1, -12], [-1]], 12))
    dice.shuffle(formulas)
    return sorted(formulas, key=lambda formula: len(formula.clauses) * (formula.variables or 0))


def hard_formulas(dice: Random) -> Iterator[Hard]:
    """Each pigeon sits in a hole, and no two share one. The names are drawn, to disguise it."""
    for holes in range(2, 9):
        pair = [_pigeons(dice, holes, crowded) for crowded in (False, True)]
        yield from dice.sample(pair, 2)


def _pigeons(dice: Random, holes: int, crowded: bool) -> Hard:
    """There is one pigeon too many. Unless it is `crowded`, the last two may share a hole."""
    places = cells_of(holes + 1, holes)
    numbers = dice.sample(range(1, len(places) + 1), len(places))
    sits = {place: dice.choice((n, -n)) for place, n in zip(places, numbers, strict=True)}
    clauses = [[sits[pigeon, hole] for hole in range(holes)] for pigeon in range(holes + 1)]
    for hole in range(holes):
        clauses += ([-sits[a, hole], -sits[b, hole]] for a, b in combinations(range(holes + 1), 2))
    if not crowded:
        clauses[-1][0] *= -1
    dice.shuffle(clauses)
    true = {abs(v) for (p, hole), v in sits.items() if (v > 0) == (hole == min(p, holes - 1))}
    witnesses = [true] if not crowded and holes == 2 else []  # Longer boards are slow to check.
    return Hard(Formula(clauses, len(places)), not crowded, witnesses, len(places) + len(clauses))
