"""The verifier: checks a list of mines in near-linear time, whatever the size of the board."""

from collections import Counter, defaultdict

from mineproof_certificates.form import defects, describe
from mineproof_certificates.grid import Cells, Grid, first_outside
from mineproof_certificates.refusal import Refusal, show, show_cell
from mineproof_spec import Position


def verify_witness(position: Position, mines: Cells, far_mines: int = 0) -> None:
    """Returns if the position is well formed and the mines are a witness; else raises `Refusal`.

    `far_mines` stands for that many more mines, on cells that nothing mentions and that touch no
    clue. It keeps the witness for a vast total short.
    """
    for defect in defects(position):
        raise Refusal("ill-formed", describe(position, defect))
    if (outside := first_outside(position, mines)) is not None:
        raise Refusal("mine-off-board", f"the mine at {show_cell(outside)} is off the board")

    grid = Grid(position, mines)
    mined = set(grid.more)
    if len(mined) < len(mines):
        times = Counter(grid.more)
        twice = next(mine for mine, key in zip(mines, grid.more, strict=True) if times[key] > 1)
        raise Refusal("mine-repeated", f"the mine at {show_cell(twice)} is listed twice")

    # `in_line[key + stride]` counts the mines on a cell and on the two beside it. Bytes are the
    # faster table, but only a full board can afford one for each cell.
    stride, size = grid.stride, grid.end + 2 * grid.stride + 1
    in_line = bytearray(size) if size < 100 * len(mines) else defaultdict[int, int](int)
    for key in grid.more:
        in_line[key + stride - 1] += 1
        in_line[key + stride] += 1
        in_line[key + stride + 1] += 1
    for clue, key in zip(position.instance.clues, grid.clues, strict=True):
        if key in mined:
            raise Refusal("mine-on-clue", f"a mine lies on the clue at {show_cell(clue)}")
        touching = in_line[key] + in_line[key + stride] + in_line[key + 2 * stride]
        if touching != clue[2]:
            found = f"shows {clue[2]}, but touches {touching} of the mines"
            raise Refusal("clue-count", f"the clue at {show_cell(clue)} {found}")

    for flag, key in zip(position.flags, grid.flags, strict=True):
        if key not in mined:
            raise Refusal("flag-missed", f"the flag at {show_cell(flag)} is not among the mines")
    for cell, key in zip(position.safe, grid.safe, strict=True):
        if key in mined:
            raise Refusal("mine-on-safe", f"a mine lies on the safe cell {show_cell(cell)}")

    if far_mines and not 0 < far_mines <= grid.area - len(grid.near().union(grid.clues, mined)):
        raise Refusal("far-mines", f"there is no room for {show(far_mines)} far mines")
    if position.total is not None and len(mines) + far_mines != position.total:
        found = f"the witness has {show(len(mines) + far_mines)}"
        raise Refusal("total", f"the total is {show(position.total)} mines, but {found}")
