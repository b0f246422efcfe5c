"""Any SAT solver that reads DIMACS, and answers as the SAT competitions ask."""

import re
from collections.abc import Sequence
from pathlib import Path

from mineproof.base.terminal import quoted
from mineproof.conformance.adapters.child import Finished, run_on
from mineproof.conformance.adapters.loop import Adapter
from mineproof.conformance.protocol.request import Json, read_instance
from mineproof.solving.dimacs import to_cnf

SOLUTION_LINE = re.compile(r"^s[ \t]+(.*?)\s*$", re.MULTILINE)
ANSWERS = {
    "SATISFIABLE": "yes",
    "UNSATISFIABLE": "no",
    "UNKNOWN": "unknown",
    "INDETERMINATE": "unknown",
}
STATUSES = {10: "yes", 20: "no"}
GAVE_UP = re.compile(r"^INDET(ERMINATE)?\s*$", re.MULTILINE)
"""This is how MiniSat, which prints no `s` line, says that it has no answer."""
MODEL_LINE = re.compile(r"^v\b(.*)$|^SAT\s*\n(.*)$", re.MULTILINE)
"""A `v` line, or the second line of the file that MiniSat writes."""


def dimacs_adapter(words: Sequence[str]) -> Adapter:
    """`{}` in the words is the formula, and `{result}` a file for the model."""

    def answer(request: Json) -> Json:
        cnf = to_cnf(read_instance(request.get("instance")))
        finished = run_on(words, "board.cnf", cnf.text())
        reply = read_solution(finished)
        if reply != {"answer": "yes"} or (model := read_model(finished.output)) is None:
            return reply
        return {"answer": "yes", "mines": [list(mine) for mine in cnf.witness(model)]}

    hello = {"name": Path(words[0]).name, "ops": ["decide"], "reads": ["flags", "safe"]}
    return Adapter(hello, answer)


def read_solution(finished: Finished) -> Json:
    """The `s` line is the answer, and the status must be 0 or agree. With none, the status is."""
    text, by_status = f"{finished.printed}\n{finished.output}", STATUSES.get(finished.status)
    said = sorted(set(SOLUTION_LINE.findall(text)))
    if not said:
        if by_status or (finished.status == 0 and GAVE_UP.search(text)):
            return {"answer": by_status or "unknown"}
        return {"error": f"the SAT solver {finished.ending()}, not 10 or 20, and printed no s line"}
    printed = " and ".join(quoted(f"s {words}") for words in said[:2])
    if len(said) > 1 or said[0] not in ANSWERS:
        return {"error": f"the SAT solver printed {printed}, where one answer is expected"}
    if finished.status != 0 and by_status != ANSWERS[said[0]]:
        return {"error": f"the SAT solver printed {printed}, but {finished.ending()}"}
    return {"answer": ANSWERS[said[0]]}


def read_model(output: str) -> set[int] | None:
    """The true variables, or None if the solver printed no model."""
    lines = [a or b for a, b in MODEL_LINE.findall(output)]
    if not lines:
        return None
    return {literal for line in lines for literal in map(int, line.split()) if literal > 0}
