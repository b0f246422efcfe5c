"""Runs batches here, in local worker processes or on Dask, and yields their outcomes in order."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from multiprocessing.managers import SyncManager
from typing import Any, NamedTuple
from uuid import uuid4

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

Tick = Callable[[int], None]
"""Is told, often, how many more cases are done. It may end the run by raising."""


class Stop(Exception):
    """Ends a run between or during cases, and keeps what is done."""


class Link(NamedTuple):
    """An event that stops the workers, and a queue on which they count their cases."""

    stop: Any
    progress: Any


class Pool(NamedTuple):
    """Workers, and how each side gets its end of the link."""

    executor: Executor
    width: int
    connect: Callable[[], Link]


@dataclass
class Job:
    """A batch on its way to a worker, and back with its outcomes."""

    solver: Solver
    batch: Batch
    settings: Settings
    connect: Callable[[], Link]
    outcomes: list[Outcome] = field(default_factory=list)


def outcomes(
    solver: Solver, batches: Iterable[Batch], settings: Settings, tick: Tick
) -> Generator[Outcome, None, None]:
    """The same outcomes, wherever they are worked out. Closing this stops every solver."""
    if settings.scheduler is None and settings.jobs == 1:
        for batch in batches:
            with closing(run_batch(solver, batch, lambda: tick(0))) as running:
                for outcome in running:
                    yield outcome
                    tick(1)
        return
    with _cluster(settings.scheduler) if settings.scheduler else _local(settings.jobs) as pool:
        jobs = (Job(solver, batch, settings, pool.connect) for batch in batches)
        yield from _in_order(pool, jobs, tick)


def _in_order(pool: Pool, jobs: Iterator[Job], tick: Tick) -> Iterator[Outcome]:
    pending: deque[Future[Job]] = deque()
    link = pool.connect()
    try:
        while True:
            room = len(pending) < BATCHES_AHEAD * pool.width
            hungry = room and sum(not future.done() for future in pending) <= pool.width
            if hungry and (job := next(jobs, None)):
                pending.append(pool.executor.submit(_work, job))
            elif not pending:
                return
            elif wait([pending[0]], PROGRESS_SECONDS).done:
                yield from pending.popleft().result().outcomes
            tick(sum(link.progress.get() for _ in range(link.progress.qsize())))
    except (Stop, KeyboardInterrupt):
        _wind_down(link, pending)
        for future in pending:
            if future.done() and future.exception() is None:
                yield from future.result().outcomes
        raise
    finally:
        _wind_down(link, pending)


def _wind_down(link: Link, pending: Iterable[Future[Job]]) -> None:
    with suppress(OSError, EOFError):  # A signal to the whole group has stopped them already.
        link.stop.set()
    wait(pending, WIND_DOWN_SECONDS)


def _work(job: Job) -> Job:
    """Runs in a worker."""
    early_stop = EarlyStop(job.settings, from_the_start=job.batch.first)
    link, told, due = job.connect(), 0, 0.0

    def check_in() -> None:
        nonlocal told, due
        if time.monotonic() >= due:
            if link.stop.is_set():
                raise Stop
            link.progress.put(len(job.outcomes) - told)
            told, due = len(job.outcomes), time.monotonic() + PROGRESS_SECONDS

    with suppress(Stop), closing(run_batch(job.solver, job.batch, check_in)) as running:
        for outcome in running:
            job.outcomes.append(outcome)
            if early_stop.ends_with(outcome):
                break
    link.progress.put(len(job.outcomes) - told)
    return job


@contextmanager
def _local(width: int) -> Iterator[Pool]:
    context = multiprocessing.get_context("spawn")
    manager = SyncManager(ctx=context)
    manager.start(_follow_parent)
    with manager, ProcessPoolExecutor(width, context, _follow_parent) as executor:
        yield Pool(executor, width, partial(Link, manager.Event(), manager.Queue()))


def _follow_parent() -> None:
    """Leaves Ctrl-C to the parent, and goes when the parent goes, however that happens."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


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
        yield Pool(client.get_executor(pure=False), width, partial(_cluster_link, uuid4().hex))


def _cluster_link(name: str) -> Link:
    """Only the name travels: a queue that is unpickled in the scheduler can deadlock it."""
    dask: Any = import_module("distributed")
    client = dask.get_client()
    return Link(dask.Event(f"mineproof-{name}", client), dask.Queue(f"mineproof-{name}", client))
