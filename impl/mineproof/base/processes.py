"""Worker processes that start cleanly from any program, and never outlive it."""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.context import SpawnContext, SpawnProcess
from multiprocessing.managers import SyncManager
from types import ModuleType

from mineproof.errors import InputError

MOST_JOBS = 256 if sys.platform != "win32" else 61

_starting = threading.Lock()


class _Worker(SpawnProcess):
    """A spawned process runs its parent's script again, unless there seems to be no script.

    Our workers need nothing from that script, and it may lack a `__main__` guard.
    """

    def start(self) -> None:
        with _starting:
            script = sys.modules["__main__"]
            sys.modules["__main__"] = ModuleType("__main__")
            try:
                super().start()
            finally:
                sys.modules["__main__"] = script


class _Context(SpawnContext):
    Process = _Worker


def check_jobs(jobs: int) -> None:
    """Refuses a number of workers that cannot be had."""
    if not 1 <= jobs <= MOST_JOBS:
        raise InputError(f"jobs must be from 1 to {MOST_JOBS}")


def worker_pool(jobs: int) -> ProcessPoolExecutor:
    """A pool of this many workers."""
    return ProcessPoolExecutor(jobs, _Context(), _follow_parent)


def shared_objects() -> SyncManager:
    """A running manager, whose events and queues can be handed to the workers."""
    manager = SyncManager(ctx=_Context())
    manager.start(_follow_parent)
    return manager


def _follow_parent() -> None:
    """Leaves Ctrl-C to the parent, and goes when the parent goes, however that happens."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
