"""Other people's solvers, each under the contract that its documentation and behaviour allow.

An adapter only translates. It never mends an answer, and never answers in the solver's place.
"""

import os
import subprocess
import sys
import tempfile
from importlib.metadata import version
from typing import Any

from mineproof.conformance.adapters.loop import Adapter
from mineproof.conformance.protocol.request import Json

TOOLLIB_HIDDEN, TOOLLIB_FLAG = 10, 11
TOOLLIB_MINE = -1
TOOLLIB_DEALS = 100_000
TOOLLIB_SIDE = 100
ZIG_SIDE = 255
ZIG_CERTAIN_SIDE = 4
"""zig-minesolver prints 5 decimals. A 4x4 board has at most 12,870 solutions with a given total,
so there a printed 0 or 1 is no rounding."""


def _load_toollib() -> Any:
    """When it aborts, it writes `crash.log` where it runs. That must not be the user's folder."""
    import ms_toollib

    os.chdir(tempfile.gettempdir())
    return ms_toollib


def toollib() -> Adapter:
    """ms-toollib's deduction takes flags and no total; its probabilities, a total and no flags."""
    ms_toollib = _load_toollib()

    def answer(request: Json) -> Json:
        instance = request["instance"]
        grid = _grid(instance, TOOLLIB_HIDDEN, TOOLLIB_FLAG)
        if request["op"] == "infer":
            _, safe, mines = ms_toollib.get_all_not_and_is_mine_on_board(grid)
            return {"answer": "yes", "safe": [*map(list, safe)], "mines": [*map(list, mines)]}
        chances, _ = ms_toollib.cal_probability_onboard(grid, instance["total"])
        return {"answer": "yes", "grid": chances}

    terms = {
        "infer": {"reads": ["flags"], "assumes": ["grid", "consistent"]},
        "probabilities": {"assumes": ["grid", "consistent", "total"]},
    }
    hello = {"ops": list(terms), "max_side": TOOLLIB_SIDE, "per_op": terms}
    return Adapter(_named("ms-toollib") | hello, answer)


def toollib_decider() -> Adapter:
    """ms-toollib documents that its probability call raises an error if there is no solution."""
    ms_toollib = _load_toollib()

    def answer(request: Json) -> Json:
        instance = request["instance"]
        grid = _grid(instance, TOOLLIB_HIDDEN, TOOLLIB_FLAG)
        try:
            # With no total, a density stands in: the call reads a number below 1 as one.
            ms_toollib.cal_probability_onboard(grid, 0.2)
        except RuntimeError:
            return {"answer": "no"}
        return {"answer": "yes"}

    hello = {"ops": ["decide"], "assumes": ["grid"], "max_side": TOOLLIB_SIDE}
    return Adapter(_named("ms-toollib") | hello, answer)


def toollib_generator() -> Adapter:
    """ms-toollib deals layouts until its solver clears one, and says whether that happened."""
    ms_toollib = _load_toollib()

    def answer(request: Json) -> Json:
        size, (row, col) = (request["rows"], request["cols"], request["total"]), request["start"]
        grid, is_solvable = ms_toollib.laymine_solvable(*size, row, col, TOOLLIB_DEALS)
        if not is_solvable:
            return {"answer": "unknown"}
        cells = ((r, c, mark) for r, row in enumerate(grid) for c, mark in enumerate(row))
        return {"mines": [[r, c] for r, c, mark in cells if mark == TOOLLIB_MINE]}

    return Adapter(_named("ms-toollib") | {"ops": ["generate"], "max_side": TOOLLIB_SIDE}, answer)


def zig() -> Adapter:
    """zig-minesolver gives probabilities for boards from a real game."""
    hello = {
        "ops": ["infer", "probabilities"],
        "reads": ["flags"],
        "assumes": ["grid", "consistent", "zeros-opened", "total"],
        "max_side": ZIG_SIDE,
        "tolerance": 1e-5,
        "per_op": {"infer": {"max_side": ZIG_CERTAIN_SIDE}},
    }
    return Adapter(_named("zig-minesolver") | hello, _zig_answer)


def _zig_answer(request: Json) -> Json:
    from zig_minesolver import get_board_probs

    instance = request["instance"]
    left = instance["total"] - len(instance.get("flags", ()))
    if left == 0:
        return {"unsupported": "it needs at least one mine that is not flagged"}
    grid = _grid(instance, "#", "*")
    try:
        chances = get_board_probs("\n".join(" ".join(map(str, row)) for row in grid), mines=left)
    except subprocess.CalledProcessError as error:
        complaints = [line for line in error.stderr.splitlines() if "[ INFO]" not in line]
        print(*complaints[:5], sep="\n", file=sys.stderr)
        return {"error": f"zig-minesolver ended with status {error.returncode}"}
    if request["op"] == "probabilities":
        return {"answer": "yes", "grid": chances}
    hidden = [(r, c) for r, row in enumerate(grid) for c, mark in enumerate(row) if mark == "#"]
    safe, mines = ([[r, c] for r, c in hidden if chances[r][c] == sure] for sure in (0, 1))
    return {"answer": "yes", "safe": safe, "mines": mines}


def _named(distribution: str) -> Json:
    return {"name": distribution, "version": version(distribution)}


def _grid(instance: Json, hidden: int | str, flag: int | str) -> list[list[Any]]:
    grid = [[hidden] * instance["cols"] for _ in range(instance["rows"])]
    for row, col, count in instance["clues"]:
        grid[row][col] = count
    for row, col in instance.get("flags", ()):
        grid[row][col] = flag
    return grid
