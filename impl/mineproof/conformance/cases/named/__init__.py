"""The corpus: named cases whose ids and requests never change. New ones raise its version."""

from collections.abc import Iterator
from functools import cache

from mineproof.conformance.cases.dice import Dice
from mineproof.conformance.cases.named import codec, large, lists, pictures, verification
from mineproof.conformance.cases.scope import Scope
from mineproof.conformance.contract import Contract
from mineproof.conformance.protocol.request import Case

CORPUS_VERSION = 1

FITTING_BUDGET = 20_000
MENDABLE = ("assumes total", "assumes zeros-opened")
"""The contract's objections that a small change to the board can meet."""


@cache
def _part(is_large: bool) -> tuple[Case, ...]:
    sources = (large,) if is_large else (pictures, lists, verification, codec)
    return tuple(case for source in sources for case in source.cases())


def corpus() -> tuple[Case, ...]:
    """Every named case."""
    return _part(False) + _part(True)


def fitted_corpus(contract: Contract, *, large: bool) -> Iterator[Case]:
    """A part of the corpus. A board that only lacks a total or opened zeros is also sent mended."""
    scopes = {op: Scope(op, contract.for_op(op)) for op in contract.ops}
    found = None
    for case in _part(large):
        yield case
        op, position, _, mines, _ = case.request
        if op not in scopes or position is None or mines is not None:
            continue
        scope = scopes[op]
        if scope.terms.assumes and scope.objection(case.request) in MENDABLE:
            dice = Dice(case.id.partition("/")[2])
            found = scope.fit(position, dice, FITTING_BUDGET, found)
            if found and scope.admits(request := case.request._replace(position=found.position)):
                yield Case(f"{case.id}+fitted", case.rule, request)
