"""The choices that a run is made with."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from mineproof.errors import InputError

DEFAULT_TIMEOUT = 10.0
MOST_JOBS = 256

Progress = Callable[[str, int, int | None], None]
"""Is told what is being done, how many are done, and of how many if that is known."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The keyword arguments of `conform`, which says what each means."""

    seed: int = 0
    timeout: float = DEFAULT_TIMEOUT
    only: tuple[str, ...] = ()
    hard: bool = False
    budget: float | None = None
    fail_fast: bool = False
    keep_going: bool = False
    shrink: bool = True
    known_failures: Mapping[str, str] = field(default_factory=dict)
    jobs: int = 1
    scheduler: str | None = None
    solver_words: tuple[str, ...] = ()
    """How a replay command names the solver."""

    def __post_init__(self) -> None:
        if not 1 <= self.jobs <= MOST_JOBS:
            raise InputError(f"jobs must be from 1 to {MOST_JOBS}")
        for name, seconds in ("timeout", self.timeout), ("budget", self.budget):
            if seconds is not None and not 0 < seconds < math.inf:
                raise InputError(f"{name} must be a positive number of seconds")
