"""The cases: a named corpus that never changes, and seeded families aimed at each contract.

No case holds its answer. The oracle works that out, and proves it.
"""

from collections.abc import Iterator
from itertools import count

from mineproof.base.jsontext import decimal
from mineproof.conformance.cases.generated import generated_cases
from mineproof.conformance.cases.hard import hard_cases
from mineproof.conformance.cases.named import CORPUS_VERSION, corpus, fitted_corpus
from mineproof.conformance.cases.rules import RULES
from mineproof.conformance.contract import Contract
from mineproof.conformance.protocol.request import Case

__all__ = [
    "CORPUS_VERSION",
    "RULES",
    "corpus",
    "default_cases",
    "hard_cases",
    "lap_cases",
    "more_cases",
]


def default_cases(contract: Contract, seed: int) -> Iterator[Case]:
    """The whole corpus, for the caller to filter, and generated cases inside the contract.

    The few large cases of the corpus come last, so that a fault shows early and on a small board.
    """
    yield from fitted_corpus(contract, large=False)
    yield from generated_cases(contract, f"{decimal(seed)}")
    yield from fitted_corpus(contract, large=True)


def lap_cases(contract: Contract, seed: int, lap: int) -> Iterator[Case]:
    """One lap of the hunt, from 1. It is as long as the generated part of the default run."""
    return generated_cases(contract, f"{decimal(seed)}+{lap}")


def more_cases(contract: Contract, seed: int) -> Iterator[Case]:
    """Further generated cases, without end unless the contract has room for none."""
    for lap in count(1):
        cases = lap_cases(contract, seed, lap)
        if (first := next(cases, None)) is None:
            return
        yield first
        yield from cases
