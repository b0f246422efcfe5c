"""Which cases a run sends: those that were asked for, and that the contract admits."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from itertools import chain, islice

from mineproof.base.terminal import quoted
from mineproof.conformance import cases as suite
from mineproof.conformance.contract import Contract
from mineproof.conformance.protocol.request import Case
from mineproof.conformance.run.batches import FIRST_SIZES, Batch, cut
from mineproof.conformance.run.settings import Settings
from mineproof.conformance.transport.connection import CheckIn
from mineproof.errors import InputError

Cases = Iterable[Case] | Callable[[Contract], Iterable[Case]]


@dataclass
class Plan:
    """Batches to run, which with a budget never end."""

    batches: Iterable[Batch] = ()
    size: int | None = None
    """How many cases make the run complete, once they have all been made."""
    left_out: Counter[str] = field(default_factory=Counter)
    """The named cases that are outside the contract, by the term that they break."""


def make_plan(
    contract: Contract, settings: Settings, cases: Cases | None, check_in: CheckIn
) -> Plan:
    """The built-in suite, unless `cases` are given. A pattern that selects nothing is refused."""
    plan, unused = Plan(), set(settings.only)
    named = suite.corpus() if cases is None else list(cases(contract) if callable(cases) else cases)

    def selected(source: Iterable[Case]) -> Iterator[Case]:
        for case in source:
            check_in()
            patterns = [pattern for pattern in settings.only if selects(pattern, case)]
            unused.difference_update(patterns)
            if patterns or not settings.only:
                yield case

    def admitted(source: Iterable[Case]) -> Iterator[Case]:
        return (case for case in selected(source) if contract.admits(case.request))

    def batches() -> Iterator[Batch]:
        """The opening batches go out before the rest are made, so that a fault shows at once."""
        built_in, seed = cases is None, settings.seed
        usual = suite.default_cases(contract, seed) if built_in else named
        hard = suite.hard_cases(contract, seed) if built_in and settings.hard else ()
        due = chain(cut(admitted(usual), opening=True), cut(admitted(hard), hard=True))
        early = 0
        for batch in islice(due, len(FIRST_SIZES) if built_in and not settings.only else 0):
            early += len(batch.cases)
            yield batch
        rest = list(due)
        plan.size = early + sum(len(batch.cases) for batch in rest)
        if unused and settings.budget is None:
            raise InputError(f"--only {quoted(min(unused))} selects no case for this solver")
        yield from rest
        if built_in and settings.budget is not None:
            yield from cut(admitted(suite.more_cases(contract, seed)))

    plan.left_out.update(filter(None, (contract.objection(c.request) for c in selected(named))))
    plan.batches = batches()
    return plan


def selects(pattern: str, case: Case) -> bool:
    """A pattern matches an id, a rule or an op, or the start of an id up to a slash."""
    names = case.id, case.rule, case.request.op
    return (
        pattern in names
        or any(fnmatchcase(name, pattern) for name in names)
        or case.id.startswith(pattern.rstrip("/") + "/")
    )
