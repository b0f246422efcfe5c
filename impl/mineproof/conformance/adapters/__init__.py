"""Ways in for a solver that does not speak the protocol itself.

Each adapter is a program of its own, so that a solver which aborts takes only that program down.
The functions here return its command line. Their `hello` holds fields of the hello reply, such as
`assumes`, which replace the adapter's own.
"""

import json
import sys
from collections.abc import Mapping
from importlib.resources import files
from importlib.util import find_spec
from typing import NamedTuple

from mineproof.conformance.transport.commands import require_runnable, split_command
from mineproof.errors import InputError

__all__ = [
    "BUNDLED",
    "STARTERS",
    "bundled_command",
    "cs50_command",
    "dimacs_command",
    "function_command",
    "one_shot_command",
    "starter",
    "with_local_python",
]

Hello = Mapping[str, object]

PYTHON_WORDS = ("-P", "-m", __name__)
"""`-P` keeps a user's `random.py` or `json.py` from standing in for the standard library's."""


class Bundled(NamedTuple):
    """A solver that comes ready to run."""

    summary: str
    factory: str
    """`MODULE:FUNCTION` in this package, which returns its `Adapter`."""
    needs: tuple[str, str] | None = None
    """The module that it imports, and the distribution that holds it."""


_MS_TOOLLIB = "ms_toollib", "ms-toollib"
SOLVERS = {
    "backtracking": Bundled("an example in plain Python", "examples:backtracking"),
    "simple-player": Bundled("a player in plain Python", "examples:simple_player"),
    "cp-sat": Bundled("an example on OR-Tools CP-SAT", "examples:cp_sat", ("ortools", "ortools")),
    "ms-toollib": Bundled("its deduction and its probabilities", "peers:toollib", _MS_TOOLLIB),
    "ms-toollib-decider": Bundled(
        "its probability call, with an error meaning NO", "peers:toollib_decider", _MS_TOOLLIB
    ),
    "ms-toollib-generator": Bundled("its no-guess layouts", "peers:toollib_generator", _MS_TOOLLIB),
    "zig-minesolver": Bundled(
        "its probabilities, and the cells that they make certain",
        "peers:zig",
        ("zig_minesolver", "zig-minesolver"),
    ),
}
BUNDLED = {name: solver.summary for name, solver in SOLVERS.items()}
STARTERS = {
    "python": "adapter.py",
    "javascript": "adapter.js",
    "python-player": "player.py",
    "javascript-player": "player.js",
}


def function_command(target: str, hello: Hello | None = None) -> list[str]:
    """Runs `FILE.py:NAME` or `MODULE:NAME`; with no name, each function named after an op."""
    return _command(hello, "function", target)


def cs50_command(source: str, hello: Hello | None = None) -> list[str]:
    """Runs the class `MinesweeperAI` of a file, as CS50's course on AI defines it."""
    return _command(hello, "cs50", source)


def one_shot_command(
    template: str, hello: Hello | None = None, board_format: str = "json"
) -> list[str]:
    """Runs a command once for each case, with `{}` standing for a file that holds the board."""
    return _command(hello, "one-shot", board_format, *_words(template))


def dimacs_command(template: str, hello: Hello | None = None) -> list[str]:
    """Runs a SAT solver once for each case, with `{}` standing for a DIMACS file."""
    return _command(hello, "dimacs", *_words(template))


def bundled_command(name: str, hello: Hello | None = None) -> list[str]:
    """Runs one of `BUNDLED`."""
    if name not in SOLVERS:
        raise InputError(f"there is no adapter {name!r}; choose from {', '.join(SOLVERS)}")
    needs = SOLVERS[name].needs
    if needs and find_spec(needs[0]) is None:
        raise InputError(f"the adapter {name} needs a package: pip install {needs[1]}")
    return _command(hello, "bundled", name)


def starter(language: str) -> str:
    """The source of a small working adapter that does not need mineproof."""
    if language not in STARTERS:
        raise InputError(f"there is no starter for {language!r}; choose from {', '.join(STARTERS)}")
    return (files(__name__) / "starters" / STARTERS[language]).read_text(encoding="utf-8")


def with_local_python(command: tuple[str, ...]) -> tuple[str, ...]:
    """An adapter's command for this machine, when it was made on another. Others stay the same."""
    is_adapter = command[1 : 1 + len(PYTHON_WORDS)] == PYTHON_WORDS
    return (sys.executable, *command[1:]) if is_adapter else command


def _command(hello: Hello | None, *words: str) -> list[str]:
    return [sys.executable, *PYTHON_WORDS, json.dumps(dict(hello or {})), *words]


def _words(template: str) -> list[str]:
    words = split_command(template)
    require_runnable(words)
    return words
