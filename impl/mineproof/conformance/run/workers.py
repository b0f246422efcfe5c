"""Runs batches here, in local worker processes or on Dask, and yields their outcomes in order."""

import math
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple
from uuid import uuid4

from mineproof.base.processes import shared_objects, worker_pool
from mineproof.conformance.adapters import with_local_python
from mineproof.conformance.run.batches import Batch, Outcome, run_batch
from mineproof.conformance.run.early_stop import EarlyStop
from mineproof.conformance.run.settings import Settings
from mineproof.conformance.solver import Solver
from mineproof.errors import InputError

PROGRESS_SECONDS = 0.2
CONNECT_SECONDS = 15
WIND_DOWN_SECONDS = 15
BATCHES_AHEAD = 8
"""For each worker, so that the others have work while one runs the long batch."""

CountDone = Callable[[int], None]
"""Is told, often, how many more cases are done. It may end the run by raising."""


class Abandoned(Exception):
    """Ends a worker's batch at once, because the run has no use for the rest of it."""


class Signals(NamedTuple):
    """Two events that the workers watch, and a queue on which they count their cases."""

    abandon: Any
    time_is_up: Any
    progress: Any


class Pool(NamedTuple):
    """Workers, and how each side gets hold of the signals."""

    executor: Executor
    width: int
    signals: Callable[[], Signals]


@dataclass
class Job:
    """A batch on its way to a worker, and back with its outcomes."""

    solver: Solver
    batch: Batch
    settings: Settings
    signals: Callable[[], Signals]
    outcomes: list[Outcome] = field(default_factory=list)


def outcomes(
    solver: Solver,
    batches: Iterable[Batch],
    settings: Settings,
    count_done: CountDone,
    ends_at: float = math.inf,
) -> Generator[Outcome, None, None]:
    """The same outcomes, wherever they are worked out. Closing this stops every solver.

    No case begins after `ends_at`, on the monotonic clock.
    """

    def time_is_up() -> bool:
        return time.monotonic() >= ends_at

    if settings.scheduler is None and settings.jobs == 1:
        for batch in batches:
            with closing(run_batch(solver, batch, partial(count_done, 0), time_is_up)) as running:
                for outcome in running:
                    yield outcome
                    count_done(1)
        return
    with _cluster(settings.scheduler) if settings.scheduler else _local(settings.jobs) as pool:
        jobs = (Job(solver, batch, settings, pool.signals) for batch in batches)
        yield from _in_order(pool, jobs, count_done, time_is_up)


def _in_order(
    pool: Pool, jobs: Iterator[Job], count_done: CountDone, time_is_up: Callable[[], bool]
) -> Iterator[Outcome]:
    pending: deque[Future[Job]] = deque()
    signals = pool.signals()
    try:
        while True:
            if time_is_up():
                signals.time_is_up.set()
            room = len(pending) < BATCHES_AHEAD * pool.width
            is_wanted = room and sum(not future.done() for future in pending) <= pool.width
            if is_wanted and (job := next(jobs, None)):
                pending.append(pool.executor.submit(_work, job))
            elif not pending:
                return
            elif wait([pending[0]], PROGRESS_SECONDS).done:
                yield from pending.popleft().result().outcomes
            count_done(sum(signals.progress.get() for _ in range(signals.progress.qsize())))
    except KeyboardInterrupt:
        _wind_down(signals, pending)
        for future in pending:
            if future.done() and future.exception() is None:
                yield from future.result().outcomes
        raise
    finally:
        _wind_down(signals, pending)


def _wind_down(signals: Signals, pending: Iterable[Future[Job]]) -> None:
    with suppress(OSError, EOFError):  # A signal to the whole group has stopped them already.
        signals.abandon.set()
    wait(pending, WIND_DOWN_SECONDS)


def _work(job: Job) -> Job:
    """Runs in a worker, which may be on another machine."""
    solver = job.solver._replace(command=with_local_python(job.solver.command))
    early_stop = EarlyStop(job.settings, from_the_start=job.batch.first)
    signals, told, due, is_late = job.signals(), 0, 0.0, False

    def check_in() -> None:
        nonlocal told, due, is_late
        if time.monotonic() >= due:
            if signals.abandon.is_set():
                raise Abandoned
            is_late = signals.time_is_up.is_set()
            signals.progress.put(len(job.outcomes) - told)
            told, due = len(job.outcomes), time.monotonic() + PROGRESS_SECONDS

    running = run_batch(solver, job.batch, check_in, lambda: is_late)
    with suppress(Abandoned), closing(running):
        for outcome in running:
            job.outcomes.append(outcome)
            if early_stop.reason_after(outcome):
                break
    signals.progress.put(len(job.outcomes) - told)
    return job


@contextmanager
def _local(width: int) -> Iterator[Pool]:
    with shared_objects() as shared, worker_pool(width) as executor:
        signals = partial(Signals, shared.Event(), shared.Event(), shared.Queue())
        yield Pool(executor, width, signals)


@contextmanager
def _cluster(address: str) -> Iterator[Pool]:
    try:
        dask: Any = import_module("distributed")
    except ImportError:
        raise InputError("--scheduler needs Dask: pip install 'mineproof[cluster]'") from None
    try:
        client = dask.Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach the scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise InputError(f"the scheduler at {address} has no workers") from None
        width = sum(client.nthreads().values())
        yield Pool(client.get_executor(pure=False), width, partial(_cluster_signals, uuid4().hex))


def _cluster_signals(name: str) -> Signals:
    """Only the name travels: a queue that is unpickled in the scheduler can deadlock it."""
    dask: Any = import_module("distributed")
    client = dask.get_client()
    abandon, time_is_up = (dask.Event(f"mineproof-{name}-{number}", client) for number in (1, 2))
    return Signals(abandon, time_is_up, dask.Queue(f"mineproof-{name}", client))
