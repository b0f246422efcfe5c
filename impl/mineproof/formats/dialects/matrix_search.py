"""Finds what may be a board among the lists of a program, however its rows are written."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from mineproof.base import limits
from mineproof.base.terminal import quoted
from mineproof.formats.conventions import MOST_UNKNOWN, is_known
from mineproof.formats.dialects import literals
from mineproof.formats.dialects.literals import Group
from mineproof.formats.dialects.named_numbers import NamedNumbers
from mineproof.formats.grids import labels
from mineproof.formats.lines import line_at

MINIZINC = re.compile(r"game\s*+=\s*+(?:array2d|\[\|)", re.IGNORECASE)
AMPL_TABLE = re.compile(r"\bparam\s++\w++\s*+(?:default\s++\S++\s*+)?:(?!=)([^:;]*+):=([^:;]*+);")
RANGE = re.compile(r"1\.\.(\w++)")
BOARD_NAME = re.compile(r"board|grid|game|puzzle|field|matrix|cells|layout", re.IGNORECASE)
COMPUTED = re.compile(r" *+[*+]")
SAMPLED_CELLS = 200


class Found(NamedTuple):
    start: int
    lead: str
    """What stands before it on its line, such as `board = np.array(`."""
    rows: Sequence[Sequence[object]]
    fault: str = ""


def find_matrices(text: str, numbers: NamedNumbers) -> list[Found]:
    """Every such list in a text that has no comments. A MiniZinc model has its board in `game`."""
    spans = [(0, len(text))]
    if games := list(islice(MINIZINC.finditer(text), 2)):
        spans = [(game.start(), text.find(";", game.end()) + 1 or len(text)) for game in games]
    found = list(_ampl_tables(text))
    for start, end in spans:
        root = literals.parse(text, start, end)
        found += [*_matrices(root, text, numbers), *_bare_rows(root)]
    return found


def _matrices(parent: Group, text: str, numbers: NamedNumbers) -> Iterator[Found]:
    """Each list of rows within a group, however it is written."""
    for before, group in zip(chain([""], parent.items), parent.items, strict=False):
        if not isinstance(group, Group):
            continue
        lead = text[max(group.start - 200, 0) : group.start].rstrip("([\n\t ").rpartition("\n")[2]
        lead = re.split(r";|\]\s*+,", lead)[-1]
        if isinstance(before, str) and before.lower().endswith("array2d"):
            found = _array2d(group, lead, numbers)
        elif (rows := _rows(group, lead, numbers)) and _are_cells(rows, lead):
            found = Found(group.start, lead, rows)
        else:
            if group.bracket == "[" and _has_layers(group):
                raise line_at(text, group.start).error("a board has only two dimensions")
            yield from _matrices(group, text, numbers)
            continue
        if group.end is None:
            found = found._replace(fault="the matrix is cut off")
        elif COMPUTED.match(text, group.end):
            found = found._replace(fault="the matrix is computed, and no code is run")
        yield found


def _has_layers(group: Group) -> bool:
    layers = [item.rows() if isinstance(item, Group) else None for item in group.items[:2]]
    return len(layers) == 2 and all(rows and isinstance(rows[0], list) for rows in layers)


def _rows(group: Group, lead: str, numbers: NamedNumbers) -> Sequence[Sequence[object]] | None:
    """A flat list has rows if `;`, `|` or line ends cut it, or if a size is named beside it."""
    cells, size = group.cells(), numbers.size
    if not cells:
        return group.rows() if group.bracket != "(" or group.has_commas else None
    if group.bracket == "[" and group.row_starts:
        return group.cut_at(group.row_starts)
    if size and len(cells) == size[0] * size[1] > size[0] and BOARD_NAME.search(lead):
        return group.cut_at(list(range(0, len(cells), size[1])))
    if rows := group.rows():
        return rows if len(rows) > 1 or group.bracket == "[" else None
    lines = group.cut_at(group.line_starts)
    return lines if group.bracket == "[" and not group.has_commas and lines[1:] else None


def _are_cells(rows: Sequence[Sequence[object]], lead: str) -> bool:
    """Programs have other lists too, of words or of large numbers."""
    sample = [str(cell).strip() for cell in islice(chain.from_iterable(rows), SAMPLED_CELLS)]
    unknown = [
        cell
        for cell in sample
        if cell and not (is_known(cell) or cell.lower() in ("true", "false"))
    ]
    is_even = len(rows) > 1 and len(rows[0]) == len(rows[1]) and all(len(s) < 3 for s in sample)
    return 2 * len(unknown) < len(sample) or (
        is_even and (len(set(unknown)) <= MOST_UNKNOWN or bool(BOARD_NAME.search(lead)))
    )


def _array2d(call: Group, lead: str, numbers: NamedNumbers) -> Found:
    """MiniZinc's `array2d(1..r, 1..c, [...])`."""
    *bounds, last = call.items or [""]
    sides = RANGE.findall(re.sub(r"\s*+\.\.\s*+", "..", " ".join(map(str, bounds[:6]))))
    cells = last.cells() if isinstance(last, Group) else None
    if len(sides) != 2 or not cells:
        return Found(call.start, lead, [], "the matrix is not array2d(1..r, 1..c, [...])")
    size = []
    for side in sides:
        value = int(side[:10]) if side.isdecimal() else numbers.first.get(side.lower())
        if value is None:
            return Found(call.start, lead, [], f"{quoted(side)} is given no value")
        size.append(value)
    height, width = size
    if len(cells) != height * width or width < 0:
        fault = f"the matrix has {len(cells)} cells, where it needs {height} x {width}"
        return Found(call.start, lead, [], fault)
    return Found(call.start, lead, [cells[at : at + width] for at in range(0, len(cells), width)])


def _bare_rows(root: Group) -> Iterator[Found]:
    """A list on each line with no bracket around them all, as `print(row)` in a loop gives."""
    lines = root.cut_at(root.line_starts)
    groups = [line[0] for line in lines if len(line) == 1 and isinstance(line[0], Group)]
    rows = [cells for group in groups if group.end and (cells := group.cells())]
    if len(rows) > 1 and [[group] for group in groups] == lines[-len(rows) :]:
        yield Found(groups[0].start, "board", rows)


def _ampl_tables(text: str) -> Iterator[Found]:
    """AMPL's `param game: 1 2 3 := 1 . . . 2 1 1 1;` labels its columns and its rows."""
    for table in AMPL_TABLE.finditer(text):
        columns = table[1].split(maxsplit=limits.MAX_GRID_CELLS)
        words = table[2].split(maxsplit=2 * limits.MAX_GRID_CELLS)
        step = len(columns) + 1
        rows = [words[at + 1 : at + step] for at in range(0, len(words), step)]
        in_order = all(
            names == ["1"] or labels.are_labels(names) for names in (columns, words[::step])
        )
        fault = "" if in_order else "the table's rows and columns must be numbered in order"
        yield Found(table.start(), table[0][:40], rows, fault)
