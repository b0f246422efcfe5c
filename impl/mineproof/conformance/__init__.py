"""Tests a solver: finds its faults, shrinks them and proves them.

`run` sends the `cases` that the `contract` admits to the `solver`, through the `transport`. The
`ops` judge each reply. Faults go to `shrinking`, and then into the `reports`.

Adapters start inside this package, again after every crash, so importing it loads nothing heavy.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mineproof.conformance.reports.report import Report
    from mineproof.conformance.run.plan import Cases
    from mineproof.conformance.run.settings import Progress

__all__ = ["conform"]


def conform(
    command: str | Sequence[str | os.PathLike[str]],
    *,
    cases: Cases | None = None,
    seed: int = 0,
    timeout: float = 10.0,
    only: str | Sequence[str] = (),
    hard: bool = False,
    budget: float | None = None,
    fail_fast: bool = False,
    keep_going: bool = False,
    shrink: bool = True,
    known_failures: str | os.PathLike[str] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Report:
    """Tests the solver that `command` starts. A string is split into words; no shell runs it.

    The options are those of `mineproof conform`. `cases`, or a function from the solver's contract
    to cases, replaces the built-in suite. A failed hello raises `InputError`. Ctrl-C raises a
    `KeyboardInterrupt` whose `report` is the report so far.
    """
    from mineproof.conformance.run.known import KnownFailures, read_known_failures
    from mineproof.conformance.run.runner import run_cases
    from mineproof.conformance.run.settings import Settings
    from mineproof.conformance.transport.commands import split_command

    words = split_command(command) if isinstance(command, str) else [os.fspath(w) for w in command]
    known = KnownFailures() if known_failures is None else read_known_failures(known_failures)
    settings = Settings(
        seed=seed,
        timeout=timeout,
        only=(only,) if isinstance(only, str) else tuple(only),
        hard=hard,
        budget=budget,
        fail_fast=fail_fast,
        keep_going=keep_going,
        shrink=shrink,
        known_failures=known,
        jobs=jobs,
        scheduler=scheduler,
        solver_words=("--", *words),
    )
    return run_cases(words, cases, settings, progress)
