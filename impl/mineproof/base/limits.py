"""The most that mineproof reads or prints. Beyond these it refuses quickly, and by name."""

from mineproof.errors import InputError

MAX_CLUES = 2_000_000
MAX_NUMBER_BITS = 65_536
MAX_INPUT_BYTES = 256 * 2**20
"""In one file, or in one reply from a solver."""
MAX_GRID_CELLS = 10_000_000
"""Wherever a whole grid is read, printed or counted."""
MAX_LINES = 2_000_000
"""In a board file that is read line by line, as all are but JSON and bits."""
MAX_JSON_LISTS = 20_000_000
"""Lists and objects in one JSON text. Two bytes of text make a list of some sixty in memory."""
MAX_JSON_VALUES = 50_000_000
MAX_LISTED_FAR_MINES = 1_000_000
"""More mines than this that touch no clue are counted in a certificate, not listed."""


def check_clues(count: int) -> None:
    """Refuses a board with too many clues."""
    if count > MAX_CLUES:
        raise InputError(f"the board has more than the limit of {MAX_CLUES:,} clues")


def check_number(number: int, what: str) -> None:
    """Refuses a number that is too long."""
    if number.bit_length() > MAX_NUMBER_BITS:
        raise number_too_long(what)


def number_too_long(what: str) -> InputError:
    """The refusal of a number, for callers that can tell without working it out."""
    return InputError(f"{what} is longer than the limit of {MAX_NUMBER_BITS:,} bits")


def check_grid(rows: int, cols: int) -> None:
    """Refuses a board that is too large to go through cell by cell."""
    if max(rows, cols, rows * cols) > MAX_GRID_CELLS:
        raise InputError(f"a whole grid may not pass the limit of {MAX_GRID_CELLS:,} cells")
