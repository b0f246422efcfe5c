"""A program that reads one replay from standard input with ms-toollib, and prints its layout."""

import json
import sys
from typing import Any

MINE = -1
OPENS_A_CELL = 2
"""An event's `useful_level` is at least this if it opened a cell."""


def main(kind: str) -> None:
    import ms_toollib

    video = getattr(ms_toollib, f"{kind.capitalize()}Video")(raw_data=list(sys.stdin.buffer.read()))
    video.parse()
    mines = [
        (r, c) for r, row in enumerate(video.board) for c, cell in enumerate(row) if cell == MINE
    ]
    size = {"rows": video.row, "cols": video.column, "total": video.mine_num}
    print(json.dumps({**size, "mines": mines, "start": first_click(video) if video.row else None}))


def first_click(video: Any) -> tuple[int, int] | None:
    video.analyse()
    for record in video.events:
        if record.useful_level >= OPENS_A_CELL and record.event.is_mouse():
            mouse = record.event.unwrap_mouse()
            return mouse.y // video.pix_size, mouse.x // video.pix_size
    return None


if __name__ == "__main__":
    main(sys.argv[1])
