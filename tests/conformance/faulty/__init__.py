"""Model-written solvers that measure the suite: each has one realistic fault, or is odd but right.

    python -m tests.conformance.faulty NAME ['{"max_side": 30}']

A solver's docstring says what it does. Only those named in `BASES` are not solvers.
"""

import json
import re
import sys
from pathlib import Path

from tests.conformance.faulty import checking, deciding, plain, remembering, right, weighing
from tests.conformance.faulty.playing import catalogue

ROOT = Path(__file__).parents[3]
BASES = {
    "Decider",
    "Witnessing",
    "Decoder",
    "Verifier",
    "Inferrer",
    "Deducer",
    "Tallier",
    "Estimator",
}


def _solvers(*modules):
    return {
        re.sub(r"(?<=[a-z\d])(?=[A-Z])|(?<=[a-z])(?=\d)|(?<=A)(?=[A-Z])", "-", name).lower(): solver
        for module in modules
        for name, solver in vars(module).items()
        if isinstance(solver, type) and issubclass(solver, plain.Plain)
        if solver is not plain.Plain and name not in BASES
    }


FAULTY = _solvers(deciding, checking, weighing, remembering) | catalogue.FAULTY
RIGHT = _solvers(right) | catalogue.SOUND


def command(name, terms=None):
    """Runs a solver from any folder, with `terms` in place of its own."""
    start = f"import sys; sys.path[0] = {str(ROOT)!r}; import {__name__}.__main__"
    return [sys.executable, "-c", start, name, json.dumps(terms or {})]
