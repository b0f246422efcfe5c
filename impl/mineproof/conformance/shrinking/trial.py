"""Runs candidates against the solver, within an allowance, and keeps the smallest that fails."""

import time
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from mineproof.conformance.protocol.faults import Fault, Kind
from mineproof.conformance.protocol.request import Request
from mineproof.conformance.solver import Solver, converse
from mineproof.conformance.transport.session import FLOOD, LAST_WORDS, LINGERS, Exchange, Session

Script = tuple[Request, ...]
"""The requests that open conversations with one process. The last conversation fails."""

ALLOWANCE = 4000.0
"""In small requests. It is counted, not timed, so that the same seed gives the same result."""
START_COST = 8.0
WAIT_COST = 120.0
ITEMS_FOR_ONE = 300
"""A request costs 1, and 1 more for this many clues, cells or bits."""
EARLIER_COST = 0.01
"""An earlier request of a sequence is cheap, as its reply is not judged."""
FOLLOW_UP_COST = 0.05
"""Each request of a conversation after its first."""


class Spent(BaseException):
    """The allowance or the time is used up. Hypothesis would take an `Exception` for a finding."""


class Sighting(NamedTuple):
    """A fault, as it was seen."""

    script: Script
    fault: Fault
    exchange: Exchange
    sent: tuple[Request, ...]
    """The requests as the solver got them, ending with the one at fault."""

    def length(self) -> tuple[int, ...]:
        """Orders sightings: fewer conversations, then fewer requests, then smaller boards."""
        return len(self.script), len(self.sent), *size(self.script)


def size(script: Sequence[Request]) -> tuple[int, ...]:
    """Orders scripts: fewer requests, then a smaller board, fewer things on it, lower numbers."""
    return (len(script), *map(sum, zip(*map(_measures, script), strict=True)))


def _measures(request: Request) -> tuple[int, ...]:
    position, bits = request.position, request.bits or ""
    if position is None:
        return 1, 0, len(bits), 0, bits.count("1"), 0
    rows, cols, clues = position.instance
    items = (*clues, *position.flags, *position.safe, *(request.mines or ()))
    numbers = sum(chain.from_iterable(items)) + (position.total or 0)
    things = len(items) + (position.total is not None)
    return (
        0,
        max(rows, 1) * max(cols, 1),
        things,
        rows + cols,
        numbers,
        clues != tuple(sorted(clues)),
    )


class Trial:
    """The hunt for a smaller script with the same fault as the first."""

    def __init__(self, solver: Solver, session: Session, first: Sighting) -> None:
        self.solver, self._session, self._ends_at = solver, session, 0.0
        self.trail = [first]
        """Ever smaller sightings."""
        self.afresh = False
        """Whether each candidate needs a process of its own."""
        self.left = ALLOWANCE
        self._key = first.fault.key
        self._tried: dict[Script, bool] = {}
        # A candidate that hangs must not cost a whole time-out.
        waits = first.fault.kind == Kind.HANG or first.fault.cause == LINGERS
        brief = max(solver.timeout / 20, 0.25) if waits else max(5 * first.exchange.seconds, 2.0)
        self._hurried = solver._replace(timeout=min(brief, solver.timeout))

    def begin(self, start: Sighting, ends_at: float) -> None:
        """Starts from a sighting that a replay repeats. If memory matters, no process is shared."""
        self.trail, self._ends_at, self.left = [start], ends_at, ALLOWANCE
        self.afresh = len(start.script) > 1

    @property
    def best(self) -> Script:
        """The smallest script that has shown the fault."""
        return self.trail[-1].script

    def improves(self, script: Script) -> bool:
        """Whether the script is smaller than the best and has the fault, and so is the best now."""
        best = self.best
        return size(script) < size(best) and self.fails(script) and self.best != best

    def fails(self, script: Script) -> bool:
        """Whether the script is inside the contract and has the fault."""
        if script not in self._tried:
            self._charge(script)
            new = set(script).difference(self.best)
            admitted = all(map(self.solver.contract.admits, new))
            sighting = self.observe(script) if admitted else None
            if sighting and sighting.length() < self.trail[-1].length():
                self.trail.append(sighting)
            self._tried[script] = sighting is not None
        return self._tried[script]

    def observe(self, script: Script, *, as_replay: bool = False) -> Sighting | None:
        """Runs the script. A replay has a fresh process and the full time-out."""
        solver, session = self.solver if as_replay else self._hurried, self._session
        at_exit = self._key[1] in (LINGERS, LAST_WORDS)
        if as_replay or self.afresh or len(script) > 1:
            session.kill()
        self.left -= START_COST * (session.asked == 0)
        sent: list[Request] = []
        asked_before = session.asked_in_all
        for opening in script[:-1]:
            earlier = converse(solver, session, opening, judged=False)
            sent += earlier.sent
            if earlier.exchange.fault:
                self._charge_for(earlier.exchange.fault)
                return None
        verdict, exchange, last = converse(solver, session, script[-1])
        sent += last or script[-1:]
        fault = verdict.fault
        if at_exit:
            exchange = session.finish(solver.timeout)
            fault = exchange.fault
        self._charge_for(fault)
        self.left -= FOLLOW_UP_COST * (session.asked_in_all - asked_before - len(script))
        if fault is None or fault.key != self._key:
            return None
        return Sighting(script, fault, exchange, tuple(sent))

    def start_over(self) -> None:
        """Forgets what a process that had heard other requests said, and uses fresh ones."""
        self.afresh = True
        self._tried.clear()

    def _charge(self, script: Script) -> None:
        if self.left <= 0 or time.monotonic() >= self._ends_at:
            raise Spent
        self.left -= 1 + size(script)[3] / ITEMS_FOR_ONE + EARLIER_COST * len(script)

    def _charge_for(self, fault: Fault | None) -> None:
        if fault and (fault.kind == Kind.HANG or fault.cause in (LINGERS, FLOOD)):
            self.left -= WAIT_COST
