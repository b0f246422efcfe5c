"""Which cases a run sends: those that were asked for, and that the contract admits."""

import re
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import chain, islice, takewhile

from mineproof.base.terminal import quoted
from mineproof.conformance import cases as suite
from mineproof.conformance.contract import Contract
from mineproof.conformance.protocol.request import Case
from mineproof.conformance.reports.results import Source
from mineproof.conformance.run.batches import FIRST_SIZES, Batch, cut
from mineproof.conformance.run.settings import Settings
from mineproof.conformance.transport.connection import CheckIn
from mineproof.errors import InputError

Cases = Iterable[Case] | Callable[[Contract], Iterable[Case]]

LAP = re.compile(r"\+([0-9]{1,9})\b")
"""Marks the id of a case that only the hunt makes, as in `decide/small/0+3.17`."""


class Plan:
    """The batches of a run. This plain one has none, as before the solver has said hello."""

    source: Source = "suite"

    def __init__(self) -> None:
        self.size: int | None = None
        """How many cases `batches` holds, once they have all been made."""
        self.left_out: Counter[str] = Counter()
        """The named cases that are outside the contract, by the term that they break."""
        self.not_selected = 0
        """The cases inside the contract that `--only` leaves out."""

    def batches(self) -> Iterable[Batch]:
        """The batches that must all be run."""
        return ()

    def hunt(self, ends_at: float) -> Iterable[Batch]:
        """Further batches, until this moment on the monotonic clock."""
        return ()


class ReplayPlan(Plan):
    """Sends each list of cases to a process of its own."""

    source = "replay"

    def __init__(self, contract: Contract, scripts: Sequence[list[Case]]) -> None:
        super().__init__()
        for case in chain.from_iterable(scripts):
            if objection := contract.objection(case.request):
                raise InputError(f"{case.id} is outside the solver's contract: {objection}")
        self._scripts, self.size = scripts, sum(map(len, scripts))

    def batches(self) -> Iterable[Batch]:
        return [Batch(script, first=True) for script in self._scripts]


class SelectingPlan(Plan):
    """The built-in suite, or the caller's cases. A pattern that selects nothing is refused."""

    def __init__(
        self, contract: Contract, settings: Settings, cases: Cases | None, check_in: CheckIn
    ) -> None:
        super().__init__()
        self._contract, self._settings, self._check_in = contract, settings, check_in
        self._unused = set(settings.only)
        self._named: Sequence[Case]
        if cases is None:
            self._named = suite.corpus()
        else:
            self._named, self.source = list(cases(contract) if callable(cases) else cases), "given"
        self._outside: set[int] = set()
        for case in self._named:
            check_in()
            if objection := contract.objection(case.request):
                self._outside.add(id(case))
                if self._is_selected(case):
                    self.left_out[objection] += 1

    def batches(self) -> Iterator[Batch]:
        """The opening batches go out before the rest are made, so that a fault shows at once."""
        contract, settings, built_in = self._contract, self._settings, self.source == "suite"
        usual = suite.default_cases(contract, settings.seed) if built_in else self._named
        hard = suite.hard_cases(contract, settings.seed) if built_in and settings.hard else ()
        due = chain(
            cut(chain(self._selected(usual), self._from_named_laps()), opening=True),
            cut(self._selected(filter(lambda c: contract.admits(c.request), hard)), hard=True),
        )
        early = 0
        for batch in islice(due, len(FIRST_SIZES) if built_in and not settings.only else 0):
            early += len(batch.cases)
            yield batch
        rest = list(due)
        self._refuse_unused_patterns()
        self.size = early + sum(len(batch.cases) for batch in rest)
        yield from rest

    def hunt(self, ends_at: float) -> Iterable[Batch]:
        if self.source != "suite":
            return ()
        more = suite.more_cases(self._contract, self._settings.seed)
        return cut(filter(self._is_selected, takewhile(lambda _: time.monotonic() < ends_at, more)))

    def _selected(self, cases: Iterable[Case]) -> Iterator[Case]:
        """Only named cases can be outside the contract, since the others are made to fit it."""
        for case in cases:
            if id(case) not in self._outside:
                if self._is_selected(case):
                    yield case
                else:
                    self.not_selected += 1

    def _is_selected(self, case: Case) -> bool:
        self._check_in()
        if not self._settings.only:
            return True
        patterns = [pattern for pattern in self._settings.only if selects(pattern, case)]
        self._unused.difference_update(patterns)
        return bool(patterns)

    def _from_named_laps(self) -> Iterator[Case]:
        """A case of the hunt that is asked for by its id is sent, however short the budget is."""
        settings = self._settings
        laps = {int(lap) for pattern in settings.only for lap in LAP.findall(pattern)}
        for lap in sorted(laps) if self.source == "suite" else ():
            yield from filter(
                self._is_selected, suite.lap_cases(self._contract, settings.seed, lap)
            )

    def _refuse_unused_patterns(self) -> None:
        """With a budget, a pattern may select cases of the hunt alone. One lap shows if it does."""
        if self._unused and self._settings.budget is not None and self.source == "suite":
            for case in suite.lap_cases(self._contract, self._settings.seed, 1):
                self._is_selected(case)
        if self._unused:
            raise InputError(f"--only {quoted(min(self._unused))} selects no case for this solver")


def selects(pattern: str, case: Case) -> bool:
    """A pattern matches an id, a rule or an op, or the start of an id up to a slash."""
    names = case.id, case.rule, case.request.op
    return (
        pattern in names
        or any(fnmatchcase(name, pattern) for name in names)
        or case.id.startswith(pattern.rstrip("/") + "/")
    )
