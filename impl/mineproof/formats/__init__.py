"""Reads and writes boards in the formats that people have. Whatever is unusable is an `InputError`.

A `Source` sets the board's lines apart from what surrounds them. `registry` finds its format.
Those in `dialects` have a syntax of their own, and `grids` reads everything that is a rectangle of
symbols. Each makes a `Sheet` of cells, or refuses. Just one reading must remain.
"""

from typing import TYPE_CHECKING

from mineproof.base.lazy import import_on_first_use

if TYPE_CHECKING:
    from mineproof.formats.boards import as_board, parse_board, read_board
    from mineproof.formats.certificate_files import read_certificate
    from mineproof.formats.layouts import read_layout
    from mineproof.formats.writing import write_board

__all__ = [
    "as_board",
    "parse_board",
    "read_board",
    "read_certificate",
    "read_layout",
    "write_board",
]

__getattr__ = import_on_first_use(
    __name__,
    {
        "mineproof.formats.boards": ("as_board", "parse_board", "read_board"),
        "mineproof.formats.certificate_files": ("read_certificate",),
        "mineproof.formats.layouts": ("read_layout",),
        "mineproof.formats.writing": ("write_board",),
    },
)
