"""The cases: a named corpus that never changes, and seeded families aimed at each contract.

No case holds its answer. The oracle works that out, and proves it.
"""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Protocol

from mineproof.base.jsontext import decimal
from mineproof.conformance.cases.board_ops import BOARD_OPS
from mineproof.conformance.cases.generated import generated_cases
from mineproof.conformance.cases.hard import hard_board_cases
from mineproof.conformance.cases.layouts import LayoutCases
from mineproof.conformance.cases.moves import GameCases
from mineproof.conformance.cases.named import CORPUS_VERSION, corpus, fitted_corpus
from mineproof.conformance.cases.rules import RULES
from mineproof.conformance.contract import Contract
from mineproof.conformance.ops import OPS
from mineproof.conformance.protocol.request import Case
from mineproof.conformance.protocol.terms import Terms
from mineproof.errors import InternalFault

__all__ = [
    "CORPUS_VERSION",
    "RULES",
    "corpus",
    "default_cases",
    "hard_cases",
    "lap_cases",
    "more_cases",
]


class OwnCases(Protocol):
    """The cases of an op that does not share the families of boards. All are inside its terms."""

    def usual(self) -> Iterator[Case]:
        """The cases of the default run, or of one lap of a hunt."""

    def hard(self) -> Iterator[Case]:
        """The cases that `--hard` adds."""


OWN_CASES: dict[str, Callable[[Terms, str], OwnCases]] = {
    "move": GameCases,
    "generate": LayoutCases,
}
"""Each is made from the op's terms and a seed."""

for _op in OPS.keys() - OWN_CASES.keys() - set(BOARD_OPS):
    raise InternalFault(f"the op {_op} has no cases")


def default_cases(contract: Contract, seed: int) -> Iterator[Case]:
    """The whole corpus, for the caller to filter, and generated cases inside the contract.

    The few large cases of the corpus come late, so that a fault shows early and on a small board.
    """
    boards = _board_ops(contract)
    yield from fitted_corpus(boards, large=False)
    yield from generated_cases(boards, decimal(seed))
    yield from fitted_corpus(boards, large=True)
    for source in _own_cases(contract, decimal(seed)):
        yield from source.usual()


def hard_cases(contract: Contract, seed: int) -> Iterator[Case]:
    """The cases that measure speed."""
    yield from hard_board_cases(_board_ops(contract), seed)
    for source in _own_cases(contract, decimal(seed)):
        yield from source.hard()


def lap_cases(contract: Contract, seed: int, lap: int) -> Iterator[Case]:
    """One lap of the hunt, from 1. It is as long as the generated part of the default run."""
    lap_seed = f"{decimal(seed)}+{lap}"
    yield from generated_cases(_board_ops(contract), lap_seed)
    for source in _own_cases(contract, lap_seed):
        yield from source.usual()


def more_cases(contract: Contract, seed: int) -> Iterator[Case]:
    """Further generated cases, without end unless the contract has room for none."""
    for lap in count(1):
        cases = lap_cases(contract, seed, lap)
        if (first := next(cases, None)) is None:
            return
        yield first
        yield from cases


def _board_ops(contract: Contract) -> Contract:
    return Contract({op: terms for op, terms in contract.terms.items() if op in BOARD_OPS})


def _own_cases(contract: Contract, seed: str) -> list[OwnCases]:
    return [OWN_CASES[op](contract.for_op(op), seed) for op in contract.ops if op in OWN_CASES]
