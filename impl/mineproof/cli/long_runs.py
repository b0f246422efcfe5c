"""What the commands that run many cases or games share: a progress bar, and SIGTERM as Ctrl-C."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread

from mineproof.cli import options

LOG_SECONDS = 10.0
"""Between lines of progress, where there is no terminal for a bar."""


@contextmanager
def terminate_as_interrupt() -> Iterator[None]:
    """CI cancels a job with SIGTERM, which then gets its report as Ctrl-C does."""
    if current_thread() is not main_thread():
        yield
        return
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int | None], None]]:
    """A bar on a terminal, and elsewhere a line now and then."""
    if not sys.stderr.isatty():
        due = time.monotonic() + LOG_SECONDS

        def log(doing: str, done: int, total: int | None) -> None:
            nonlocal due
            if time.monotonic() >= due:
                due = time.monotonic() + LOG_SECONDS
                options.note(f"{doing}: {done:,}" + (f" of {total:,}" if total else ""))

        yield log
        return

    from rich import progress as rich
    from rich.console import Console

    columns = "{task.description}", rich.BarColumn(), rich.MofNCompleteColumn()
    with rich.Progress(
        *columns, rich.TimeElapsedColumn(), console=Console(stderr=True), transient=True
    ) as bar:
        task = bar.add_task("starting", total=None)
        yield lambda doing, done, total: bar.update(
            task, description=doing, completed=min(done, total or done), total=total
        )
