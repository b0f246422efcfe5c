"""From the sightings of one fault to the smallest that a fresh process repeats.

Whatever is returned was seen with the user's own time-out, never with the shrinker's shorter one.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from mineproof.conformance.ops import OPS
from mineproof.conformance.protocol.faults import Kind
from mineproof.conformance.shrinking.passes import run_passes
from mineproof.conformance.shrinking.trial import Script, Sighting, Spent, Trial
from mineproof.conformance.solver import Solver
from mineproof.conformance.transport.connection import CheckIn
from mineproof.conformance.transport.session import Session

SECONDS = 60.0
"""For one fault. The allowance is what usually ends the work; this is for a slow solver."""
CONFIRMATIONS = 4
SHORT_HISTORIES = (2, 8)


class Example(NamedTuple):
    """The sighting that stands for a fault, and how it was come by."""

    origin: int
    """Which of the sightings it started from."""
    sighting: Sighting
    repeats: bool | None = None
    """Whether a fresh process did the same again, if that was tried."""
    fails_alone: bool = False
    """The case that it started from needs no other before it."""
    shrunk: bool = False
    minimal: bool = False
    """Shrinking ran until nothing more could be taken away."""


def find_example(
    solver: Solver, sightings: Sequence[Sighting], seed: int, check_in: CheckIn, *, shrink: bool
) -> Example:
    """The sightings come smallest first, each with all that its process had been sent."""
    with Session(solver.command, check_in) as session:
        for origin, script in dict.fromkeys(_starts(sightings)):
            trial = Trial(solver, session, sightings[origin])
            if again := trial.observe(script, as_replay=True):
                example = Example(origin, again, repeats=True, fails_alone=len(script) == 1)
                if not shrink:
                    return example
                trial.begin(again, time.monotonic() + SECONDS)
                minimal = _minimise(trial, seed)
                return example._replace(sighting=trial.trail[-1], shrunk=True, minimal=minimal)
    return Example(0, sightings[0], repeats=False)


def _starts(sightings: Sequence[Sighting]) -> Iterator[tuple[int, Script]]:
    """The request at fault alone, then its conversation, then ever more of what came before."""
    for origin, seen in enumerate(sightings):
        yield origin, (OPS[seen.sent[-1].op].alone(seen.sent[-1]),)
    for length in 1, *SHORT_HISTORIES:
        yield from ((origin, seen.script[-length:]) for origin, seen in enumerate(sightings))
    histories = [(origin, seen.script) for origin, seen in enumerate(sightings)]
    yield from sorted(histories, key=lambda start: len(start[1]))


def _minimise(trial: Trial, seed: int) -> bool:
    """Candidates may share a process and get little time, so the result has to be confirmed."""
    finished = _reduce(trial, seed)
    holds = _confirm(trial)
    if not (holds or trial.afresh or trial.trail[0].fault.kind == Kind.HANG):
        trial.start_over()
        finished = _reduce(trial, seed)
        holds = _confirm(trial)
    return finished and holds


def _reduce(trial: Trial, seed: int) -> bool:
    """Whether it came to a halt by itself."""
    from mineproof.conformance.shrinking.search import search  # Hypothesis is slow to import.

    halted = False
    with suppress(Spent):
        while True:
            run_passes(trial)
            halted, before = True, trial.best
            search(trial, seed)
            if trial.best == before:
                break
            halted = False
    return halted


def _confirm(trial: Trial) -> bool:
    """Cuts the trail back to the last sighting that a replay repeats, bisecting if it must.

    The first sighting is known to repeat. Returns whether the last one did.
    """
    trail, confirmed = trial.trail, trial.trail[0]
    holds, breaks, index = 0, len(trail), len(trail) - 1
    for _ in range(CONFIRMATIONS):
        if breaks - holds == 1:
            break
        if again := trial.observe(trail[index].script, as_replay=True):
            holds, confirmed = index, again
        else:
            breaks = index
        index = (holds + breaks) // 2
    trial.trail = [*trail[:holds], confirmed]
    return holds == len(trail) - 1
