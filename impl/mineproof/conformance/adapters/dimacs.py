"""Any SAT solver that reads DIMACS, and exits with 10 or 20 as the SAT competitions ask."""

import re
from collections.abc import Sequence
from pathlib import Path

from mineproof.conformance.adapters.child import run_on
from mineproof.conformance.adapters.loop import Adapter
from mineproof.conformance.protocol.request import Json, read_instance
from mineproof.solving.dimacs import to_cnf

SATISFIABLE, UNSATISFIABLE = 10, 20
MODEL_LINE = re.compile(r"^v\b(.*)$|^SAT\s*\n(.*)$", re.MULTILINE)
"""A `v` line, or the second line of the file that MiniSat writes."""


def dimacs_adapter(words: Sequence[str]) -> Adapter:
    """`{}` in the words is the formula, and `{result}` a file for the model."""

    def answer(request: Json) -> Json:
        cnf = to_cnf(read_instance(request.get("instance")))
        finished = run_on(words, "board.cnf", cnf.text())
        if finished.status == UNSATISFIABLE:
            return {"answer": "no"}
        if finished.status != SATISFIABLE:
            return {"error": f"the SAT solver {finished.ending()}, where 10 or 20 is expected"}
        model = read_model(finished.output)
        if model is None:
            return {"answer": "yes"}
        return {"answer": "yes", "mines": [list(mine) for mine in cnf.witness(model)]}

    hello = {"name": Path(words[0]).name, "ops": ["decide"], "reads": ["flags", "safe"]}
    return Adapter(hello, answer)


def read_model(output: str) -> set[int] | None:
    """The true variables, or None if the solver printed no model."""
    lines = [a or b for a, b in MODEL_LINE.findall(output)]
    if not lines:
        return None
    return {literal for line in lines for literal in map(int, line.split()) if literal > 0}
