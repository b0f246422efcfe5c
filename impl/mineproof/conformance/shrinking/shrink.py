"""From the sightings of one fault to the smallest that a fresh process repeats."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from mineproof.conformance.protocol.faults import Kind
from mineproof.conformance.shrinking.passes import run_passes
from mineproof.conformance.shrinking.search import search
from mineproof.conformance.shrinking.trial import Sighting, Spent, Trial
from mineproof.conformance.solver import Solver
from mineproof.conformance.transport.connection import CheckIn
from mineproof.conformance.transport.session import Session

SECONDS = 60.0
"""For one fault. The allowance is what usually ends the work; this is for a slow solver."""
CONFIRMATIONS = 4


class Shrunk(NamedTuple):
    """The outcome of shrinking."""

    origin: int
    """Which of the sightings it started from."""
    sighting: Sighting
    repeats: bool
    """A fresh process did the same again."""
    minimal: bool
    """Shrinking ran until nothing more could be taken away."""


def shrink(solver: Solver, sightings: Sequence[Sighting], seed: int, check_in: CheckIn) -> Shrunk:
    """The sightings come smallest first, each with all that its process had been sent."""
    ends_at = time.monotonic() + SECONDS
    with Session(solver.command, check_in) as session:
        for origin, start in _starts(sightings):
            trial = Trial(solver, session, start, ends_at)
            if again := trial.observe(start.script, as_replay=start.fault.kind != Kind.HANG):
                trial.trail = [again]
                return Shrunk(origin, *_minimise(trial, seed))
    first = sightings[0]
    return Shrunk(0, first._replace(script=first.script[-1:]), repeats=False, minimal=False)


def _starts(sightings: Sequence[Sighting]) -> list[tuple[int, Sighting]]:
    """Each request alone, and only then with its history."""
    numbered = list(enumerate(sightings))
    alone = [(origin, seen._replace(script=seen.script[-1:])) for origin, seen in numbered]
    after_others = [(origin, seen) for origin, seen in numbered if len(seen.script) > 1]
    return alone + sorted(after_others, key=lambda start: len(start[1].script))


def _minimise(trial: Trial, seed: int) -> tuple[Sighting, bool, bool]:
    """Candidates share a process and get little time, so the result has to be confirmed."""
    finished = _reduce(trial, seed)
    smallest = trial.best
    repeats = _confirm(trial)
    if trial.best != smallest and trial.trail[0].fault.kind != Kind.HANG:
        trial.start_over()
        finished = _reduce(trial, seed)
        smallest = trial.best
        repeats = _confirm(trial)
    return trial.trail[-1], repeats, finished and repeats and trial.best == smallest


def _reduce(trial: Trial, seed: int) -> bool:
    """Whether it came to a halt by itself."""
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
    """Cuts the trail back to the last sighting that fails in earnest, bisecting if it must."""
    trail, confirmed = trial.trail, None
    holds, breaks, index = -1, len(trail), len(trail) - 1
    for _ in range(CONFIRMATIONS):
        if again := trial.observe(trail[index].script, as_replay=True):
            holds, confirmed = index, again
        else:
            breaks = index
        if breaks - holds == 1:
            break
        index = (holds + breaks) // 2
    trial.trail = [*trail[:holds], confirmed] if confirmed else trail[:1]
    return confirmed is not None
