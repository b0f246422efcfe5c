"""A starter player for mineproof. Put your own ideas in `move`, and run:

mineproof conform -- python player.py
mineproof play beginner -- python player.py
"""

import json
import sys
from typing import Any

Cell = tuple[int, int]

HELLO: dict[str, Any] = {
    "protocol": 1,
    "name": "starter-player",
    "version": "0.1",
    "ops": ["move"],
    # This is the deduction that you promise to use: single, subset, clues or all.
    "deduces": "single",
}


def move(rows: int, cols: int, clues: list[list[int]], total: int) -> dict[str, Any]:
    """Opens the cells that single clues show to be safe, and otherwise guesses."""
    shown = {(row, col) for row, col, _ in clues}
    hidden = [(row, col) for row in range(rows) for col in range(cols) if (row, col) not in shown]
    facts = [(around(row, col, rows, cols) - shown, count) for row, col, count in clues]
    safe, mines = deduce([fact for fact in facts if fact[0]])
    if safe:
        return {"open": sorted(safe), "certain": True, "flags": sorted(mines)}

    # A cell's risk is taken to be that of its most worrying clue. This is only a rough guess.
    doubtful = [cell for cell in hidden if cell not in mines]
    risks: dict[Cell, float] = {}
    for cells, count in facts:
        for cell in cells - mines:
            risk = (count - len(cells & mines)) / len(cells - mines)
            risks[cell] = max(risk, risks.get(cell, 0))
    elsewhere = (total - len(mines)) / len(doubtful)
    return {"open": [min(doubtful, key=lambda cell: risks.get(cell, elsewhere))]}


def around(row: int, col: int, rows: int, cols: int) -> set[Cell]:
    """The cell and its neighbours on the board."""
    return {
        (r, c)
        for r in range(max(row - 1, 0), min(row + 2, rows))
        for c in range(max(col - 1, 0), min(col + 2, cols))
    }


def deduce(facts: list[tuple[set[Cell], int]]) -> tuple[set[Cell], set[Cell]]:
    """The safe cells and the mines, from each clue that is met or needs all its cells."""
    safe: set[Cell] = set()
    mines: set[Cell] = set()
    known = -1
    while known < (known := len(safe) + len(mines)):
        for cells, count in facts:
            undecided, missing = cells - safe - mines, count - len(cells & mines)
            if missing == 0:
                safe |= undecided
            elif missing == len(undecided):
                mines |= undecided
    return safe, mines


def answer(request: dict[str, Any]) -> dict[str, Any]:
    """The reply to a request, less its id. The instance is the whole position."""
    instance = request["instance"]
    return move(instance["rows"], instance["cols"], instance["clues"], instance["total"])


def main() -> None:
    """One flushed line for each request. Print anything else to standard error."""
    for line in sys.stdin:
        request = json.loads(line)
        reply = HELLO if request["op"] == "hello" else {"id": request["id"], **answer(request)}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
