"""Tells a line of words, such as a title or a comment, from a row of cells."""

import re
from collections import Counter
from collections.abc import Collection

from mineproof.formats.conventions import is_known
from mineproof.formats.legend import Legend

LONGEST_PROSE = 2000
WORD = re.compile(r"[^\W\d_]{2,}")
OUR_LETTERS = re.compile("[fshx]", re.IGNORECASE)
CELL_FIELD = re.compile(
    r"[-+]?1?\d(?:\.\d*)?(?:e\S+)?|[?*fs]|null|none|nan|true|false|-?inf|#?n/a|#[a-z/0]+[!?]",
    re.IGNORECASE,
)
"""What a spreadsheet's cell may hold, rightly or by mishap. A line with one is a row."""
COMMON_SYMBOLS = frozenset("012345678?.#*-xX")


def is_prose(text: str, legend: Legend) -> bool:
    """The line has a word that no cells spell, and is neither JSON nor a spreadsheet's row."""
    text = text[:LONGEST_PROSE].strip()
    return (
        any(len(OUR_LETTERS.sub("", word)) >= 2 for word in WORD.findall(text))
        and not text.startswith(("{", "[", "?", ",", ";"))
        and not any(CELL_FIELD.fullmatch(field.strip(' "')) for field in re.split("[,;\t]", text))
        and not all(map(CELL_FIELD.fullmatch, text.split()))
        and not _is_cells(text, legend)
    )


def could_be_row(text: str, width: int, symbols: Collection[str]) -> bool:
    """Whether a line that looks like words may be a row of a board with this width and symbols."""
    cells = "".join(text.split())
    if width not in (len(cells), len(text)):
        return False
    familiar = COMMON_SYMBOLS | set(symbols) - set("FSfs ")
    letters = [cell for cell in cells if cell.isalpha()]
    repeats_itself = len(letters) > 3 and len(set(letters)) <= 2
    return repeats_itself or 2 * sum(cell in familiar for cell in cells) >= len(cells)


def _is_cells(text: str, legend: Legend) -> bool:
    """Rows such as `UUUU` or `B1EE` have letters side by side, but do not vary as words do."""

    def is_symbol(symbol: str) -> bool:
        return is_known(symbol) or legend.role(symbol) is not None

    fields = re.findall(r"""[^\s,;|"']+""", text)
    if len(fields) > 1 and all(map(is_symbol, fields)):
        return True
    columns = [field.strip(' "') for field in re.split("[,;\t]", text)]
    if len(columns) > 2 and 2 * sum(map(is_symbol, columns)) > len(columns):
        return True
    letters = Counter(filter(str.isalpha, text))
    if len(letters) == 1:
        return letters.total() > 2 or all(is_symbol(letter) or letter in "oO" for letter in letters)
    if not all(map(is_symbol, letters)):
        is_word = text.isalpha() and not text.isupper()
        return len(letters) <= 3 and max(letters.values()) > 2 and len(fields) == 1 and not is_word
    if any(map(legend.role, letters)):
        return True
    in_capitals = "".join(letters).isupper()
    return (
        text[0].isdigit()
        or max(letters.values()) > 2
        or (in_capitals and not 3 < len(letters) == len(text))
    )
