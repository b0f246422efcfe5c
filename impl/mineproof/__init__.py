"""Minesweeper consistency, with a certificate for every answer. See `docs/python.md`.

Names are imported on first use, so that `check` loads no solver.
"""

from typing import TYPE_CHECKING

from mineproof.base.lazy import import_on_first_use

if TYPE_CHECKING:
    from mineproof.analysis import count, infer, probabilities
    from mineproof.api import check, solve
    from mineproof.conformance import conform
    from mineproof.errors import InputError
    from mineproof.formats import read_board
    from mineproof.solving import No, Unknown, Yes
    from mineproof_certificates import Refusal
    from mineproof_spec import MinesweeperInstance, Position

__all__ = [
    "InputError",
    "MinesweeperInstance",
    "No",
    "Position",
    "Refusal",
    "Unknown",
    "Yes",
    "check",
    "conform",
    "count",
    "infer",
    "probabilities",
    "read_board",
    "solve",
]

__getattr__ = import_on_first_use(
    __name__,
    {
        "mineproof.analysis": ("count", "infer", "probabilities"),
        "mineproof.api": ("check", "solve"),
        "mineproof.conformance": ("conform",),
        "mineproof.errors": ("InputError",),
        "mineproof.formats": ("read_board",),
        "mineproof.solving": ("No", "Unknown", "Yes"),
        "mineproof_certificates": ("Refusal",),
        "mineproof_spec": ("MinesweeperInstance", "Position"),
    },
)
