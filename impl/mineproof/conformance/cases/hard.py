"""The opt-in families, which measure speed. A plain solver is not expected to finish them."""

from collections.abc import Iterator

from mineproof import families
from mineproof.base.jsontext import decimal
from mineproof.conformance.cases.dice import Dice
from mineproof.conformance.cases.scope import Scope
from mineproof.conformance.contract import Contract
from mineproof.conformance.protocol.request import Case, Request
from mineproof.reduction import pigeonhole_formula, random_formula, reduce_formula
from mineproof_spec import MinesweeperInstance, Position

Named = Iterator[tuple[str, Position]]


def hard_board_cases(contract: Contract, seed: int) -> Iterator[Case]:
    """Each family in rising size. Boards that the contract rules out are left out."""
    for op in contract.ops:
        scope, dice = Scope(op, contract.for_op(op)), Dice("hard", decimal(seed))
        for family in FAMILIES.get(op, ()):
            for name, position in family(scope, dice.between(0, 2**32)):
                request = Request(op, scope.trimmed(position))
                if scope.admits(request):
                    yield Case(f"{op}/hard-{name}/{decimal(seed)}", "search", request, hard=True)


def _sides(scope: Scope, *sides: int) -> list[int]:
    return [side for side in sides if scope.side(side) == side]


def _puzzles(scope: Scope, seed: int) -> Named:
    for side in _sides(scope, 101, 150, 200, 300):
        instance, mines = families.planted_puzzle(side, 0.3, 0.6, seed)
        total = len(mines) if scope.assumes("total") else None
        yield f"puzzle/{side}", Position(instance, total=total)
        yield f"puzzle/{side}-changed", Position(families.bump(instance, seed), total=total)


def _lattices(scope: Scope, seed: int) -> Named:
    for side in _sides(scope, 43, 61, 81):
        for pattern in families.PATTERNS:
            yield f"lattice/{pattern}-{side}", Position(families.lattice(side, pattern, 0.4, seed))
        yield f"parity/walled-{side}", Position(families.walled(side, "knight5", 0.5, seed, 1))
        yield f"parity/flawed-{side}", Position(families.flawed(side, seed, 1))


def _formulas(scope: Scope, seed: int) -> Named:
    formulas = {f"3-sat-{n}": random_formula(n, round(4.3 * n), seed) for n in (5, 8, 12)}
    formulas |= {f"pigeonhole-{holes}": pigeonhole_formula(holes) for holes in (2, 3)}
    for name, formula in formulas.items():
        yield f"reduced/{name}", Position(reduce_formula(formula).instance)


def _counted(scope: Scope, seed: int) -> Named:
    for side in _sides(scope, 21, 24, 27, 30):
        instance, mines = families.planted_puzzle(side, 0.25, 0.45, seed)
        yield f"puzzle/{side}", Position(instance, total=len(mines))
    for side in _sides(scope, 11, 13, 15):
        instance = families.lattice(side, "grid2", 0.3, seed)
        total = sum(count for *_, count in instance.clues) // 2 if scope.assumes("total") else None
        yield f"lattice/grid2-{side}", Position(instance, total=total)


def _long_counts(scope: Scope, seed: int) -> Named:
    """A few clues in so wide a field that the count passes Python's limit of 4,300 digits."""
    clues = families.planted_puzzle(6, 0.25, 0.45, seed)[0].clues
    for side in _sides(scope, 125, 200):
        total = side * side // 2 if scope.assumes("total") else None
        yield f"unopened/{side}", Position(MinesweeperInstance(side, side, clues), total=total)


FAMILIES = {
    "decide": (_puzzles, _lattices, _formulas),
    "infer": (_counted,),
    "count": (_counted, _long_counts),
    "probabilities": (_counted,),
}
