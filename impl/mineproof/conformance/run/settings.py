"""The choices that a run is made with."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from mineproof.base.processes import check_jobs
from mineproof.conformance.run.known import KnownFailures
from mineproof.errors import InputError

DEFAULT_TIMEOUT = 10.0

Progress = Callable[[str, int, int | None], None]
"""Is told what is being done, how many are done, and of how many if that is known."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The keyword arguments of `conform`, which says what each means, and a few more."""

    seed: int = 0
    timeout: float = DEFAULT_TIMEOUT
    only: tuple[str, ...] = ()
    hard: bool = False
    budget: float | None = None
    fail_fast: bool = False
    keep_going: bool = False
    shrink: bool = True
    known_failures: KnownFailures = field(default_factory=KnownFailures)
    jobs: int = 1
    scheduler: str | None = None
    confirm: bool = True
    """Whether each failure is tried again in a fresh process, to find what its replay needs."""
    watched: frozenset[str] = frozenset()
    """Ids of cases, beside the known failures, of which the report says if they were judged."""
    solver_words: tuple[str, ...] = ()
    """How a replay command names the solver."""
    command_line: tuple[str, ...] | None = None
    """mineproof's own command line, unless it was called from Python."""

    def __post_init__(self) -> None:
        check_jobs(self.jobs)
        for name, seconds in ("timeout", self.timeout), ("budget", self.budget):
            if seconds is not None and not 0 < seconds < math.inf:
                raise InputError(f"{name} must be a positive number of seconds")
