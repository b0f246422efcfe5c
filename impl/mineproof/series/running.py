"""Plays the games of a series, here or in worker processes.

Each block of games gets a fresh player, and the blocks are the same for any number of jobs. So
even a player with a memory gets the same results.
"""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, wait
from contextlib import closing, suppress
from itertools import islice
from typing import Any

from mineproof.analysis.odds import OutOfReach
from mineproof.base.deadline import Deadline, OutOfTime
from mineproof.base.processes import shared_objects, worker_pool
from mineproof.series.players import seated
from mineproof.series.referee import GameRecord, Referee
from mineproof.series.settings import Series
from mineproof.series.totals import Totals

SHORTEST_BLOCK, LONGEST_BLOCK = 10, 250
POLL_SECONDS = 0.2

Block = tuple[list[GameRecord], Exception | None]
"""The games of a block that were finished, and what kept the others from it."""


def play_series(
    totals: Totals, games: int, jobs: int, deadline: Deadline, progress: Callable[[int], None]
) -> None:
    """Adds games 0, 1, 2... to the totals, which hold those that were finished after Ctrl-C too."""
    series = totals.series
    if jobs == 1:
        records = (r for block in _blocks(games) for r in _play_block(series, block, deadline))
    else:
        records = _play_in_workers(series, games, jobs, deadline, progress)
    try:
        with closing(records):
            for record in records:
                totals.add(record)
                if jobs == 1:
                    progress(totals.games)
    except OutOfTime:
        totals.stopped = "the time ran out"
    except OutOfReach:
        totals.stopped = "exact counting would pass its bound on memory"


def _blocks(games: int) -> Iterator[range]:
    """Blocks grow, so that a short series is shared out and a long one seldom starts a player."""
    first = 0
    while first < games:
        length = min(max(first // 4, SHORTEST_BLOCK), LONGEST_BLOCK)
        yield range(first, min(first + length, games))
        first += length


def _play_block(
    series: Series, block: range, deadline: Deadline
) -> Generator[GameRecord, None, None]:
    kept = 0
    with seated(series, deadline) as player:
        for number in block:
            record = Referee(series, number, deadline, keep=kept < series.lost_games_kept).play(
                player
            )
            kept += bool(record.steps)
            yield record


def _play_in_workers(
    series: Series, games: int, jobs: int, deadline: Deadline, progress: Callable[[int], None]
) -> Generator[GameRecord, None, None]:
    blocks, pending, done = _blocks(games), deque[Future[Block]](), 0
    with shared_objects() as shared, worker_pool(jobs) as pool:
        abandon, finished = shared.Event(), shared.Queue()
        try:
            while True:
                for block in islice(blocks, 2 * jobs - len(pending)):
                    pending.append(pool.submit(_work, series, block, deadline, abandon, finished))
                if not pending:
                    return
                if wait([pending[0]], POLL_SECONDS).done:
                    records, obstacle = pending.popleft().result()
                    yield from records
                    if obstacle:
                        raise obstacle
                done += sum(finished.get() for _ in range(finished.qsize()))
                progress(done)
        finally:
            with suppress(OSError, EOFError):  # A signal to the whole group has stopped them.
                abandon.set()


class _WatchingDeadline(Deadline):
    """Also runs out when the parent has no more use for the work."""

    def __init__(self, deadline: Deadline, abandon: Any) -> None:
        super().__init__(deadline.remaining())
        self._abandon, self._due = abandon, 0.0

    def check(self, doing: str | None = None) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + POLL_SECONDS
            if self._abandon.is_set():
                raise OutOfTime
        super().check(doing)


def _work(series: Series, block: range, deadline: Deadline, abandon: Any, finished: Any) -> Block:
    """Runs in a worker."""
    records = []
    try:
        for record in _play_block(series, block, _WatchingDeadline(deadline, abandon)):
            records.append(record)
            finished.put(1)
    except (OutOfTime, OutOfReach) as obstacle:
        return records, obstacle
    return records, None
