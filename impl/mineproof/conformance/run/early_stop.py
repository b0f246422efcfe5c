"""When to end a run early, so that a solver which hangs on everything does not take a day.

Costs are nominal, never measured, so a run ends at the same case every time. A worker that starts
a batch with nothing used up never stops before the run as a whole would.
"""

from mineproof.conformance.protocol.faults import Kind
from mineproof.conformance.run.batches import Outcome
from mineproof.conformance.run.settings import Settings
from mineproof.conformance.transport.session import FLOOD, NO_HELLO

WAITING_SECONDS = 30
FEWEST_HANGS, MOST_HANGS = 2, 20
MOST_RESTARTS = 150
MOST_FLOODS = 5
HOPELESS_START = 15
"""A solver that crashes, or has to be restarted, on each of its first cases gets only this many."""


class EarlyStop:
    """Watches outcomes go by in order."""

    def __init__(self, settings: Settings, *, from_the_start: bool = True) -> None:
        self._settings = settings
        self._used = 0.0
        self._hopeless: int | None = 0 if from_the_start else None

    def reason_after(self, outcome: Outcome) -> str | None:
        """Why the run ends here, if it does."""
        is_new = self._settings.known_failures.fails_the_run(outcome)
        if is_new and self._settings.fail_fast:
            return "it stopped at the first failure"
        fault = outcome.exchange.fault  # Only these faults cost a process.
        crashed = outcome.verdict.fault is not None and outcome.verdict.fault.kind == Kind.CRASH
        if not is_new or not (fault or crashed) or self._settings.keep_going:
            self._hopeless = None
            return None
        if self._hopeless is not None:
            self._hopeless += 1
        if self._hopeless == HOPELESS_START:
            return "the solver answered none of its first cases (--keep-going runs every case)"
        if fault is None:
            return None
        if fault.kind == Kind.HANG:
            hangs = WAITING_SECONDS // self._settings.timeout
            self._used += 1 / min(max(hangs, FEWEST_HANGS), MOST_HANGS)
        else:
            self._used += 1 / (MOST_FLOODS if fault.cause in (FLOOD, NO_HELLO) else MOST_RESTARTS)
        if self._used > 1 - 1e-9:
            return "the solver had to be restarted too often (--keep-going runs every case)"
        return None
