"""Five rooms to build boards from, for exercise 7. The grader has its own copy of this file.

A room is a small board with four *doors* in its rim: west, north, east and south. A door is true
when it holds a mine. The rest of the rim is always mines. The clues allow just these doors:

    cross   east = west, south = north
    pos     east = west, south = north or west
    neg     east = west, south = north or not west
    zero    south is false, and the other three are true
    one     all four are true

A *plan* is a list of rows, each a list of names of rooms. Rooms that touch share a side of their
rims, and so the door between them. A door on the edge of the board belongs to one room alone.
"""

from typing import NamedTuple

Cell = tuple[int, int]
Clue = tuple[int, int, int]

HEIGHT, WIDTH = 7, 10
"""From one room to the next. A room is one cell larger each way."""


def doors(i: int, j: int) -> tuple[Cell, Cell, Cell, Cell]:
    """The west, north, east and south doors of the room in row i and column j of a plan."""
    top, left = HEIGHT * i, WIDTH * j
    return (top + 3, left), (top, left + 6), (top + 3, left + WIDTH), (top + HEIGHT, left + 6)


def board(plan: list[list[str]]) -> tuple[int, int, list[Clue]]:
    """The rows, columns and clues of a plan's board."""
    clues = [
        (HEIGHT * i + r, WIDTH * j + c, k)
        for i, row in enumerate(plan)
        for j, name in enumerate(row)
        for r, c, k in ROOMS[name].clues
    ]
    return HEIGHT * len(plan) + 1, WIDTH * len(plan[0]) + 1, clues


def mines_in(name: str, i: int, j: int, west: bool = True, north: bool = True) -> set[Cell]:
    """The mines of the room in row i and column j, rim included, when these two doors are so."""
    for values, mines in ROOMS[name].solutions.items():
        if values[:2] == (bool(west), bool(north)):
            return {(HEIGHT * i + r, WIDTH * j + c) for r, c in mines}
    raise ValueError(f"the room {name!r} has no solution with west={west} and north={north}")


class Room(NamedTuple):
    clues: list[Clue]
    solutions: dict[tuple[bool, ...], set[Cell]]
    """The mines for each allowed (west, north, east, south). There is no other solution."""


def read_room(pictures: str) -> Room:
    """Reads a room's solutions, drawn side by side. A mine is `*`."""
    solutions = {}
    for lines in zip(*map(str.split, pictures.strip().splitlines()), strict=True):
        cells = {(r, c): symbol for r, line in enumerate(lines) for c, symbol in enumerate(line)}
        mines = {cell for cell in cells if cells[cell] == "*"}
        solutions[tuple(door in mines for door in doors(0, 0))] = mines
    return Room([(r, c, int(k)) for (r, c), k in cells.items() if k.isdigit()], solutions)


ROOMS = {
    "zero": read_room("""
        ***********
        *533333335*
        *300000003*
        *300000003*
        *300000003*
        *300000003*
        *533322235*
        ******.****
    """),
    "one": read_room("""
        ***********
        *533333335*
        *300000003*
        *300000003*
        *300000003*
        *300000003*
        *533333335*
        ***********
    """),
    "cross": read_room("""
        ******.****  ***********  ******.****  ***********
        *533445456*  *533445456*  *533445456*  *533445456*
        *3112***4**  *3112*.*4**  *3112***4**  *3112*.*4**
        .*1.*3.*5*.  .*1.*3.*5*.  *.1*.3**5**  *.1*.3**5**
        *31112.4*5*  *31112*4*5*  *31112.4*5*  *31112*4*5*
        *30001*3*5*  *30001.3*5*  *30001*3.5*  *30001.3.5*
        *5333334.6*  *5333334.6*  *5333334*6*  *5333334*6*
        ******.****  ***********  ******.****  ***********
    """),
    "pos": read_room("""
        ******.****  ***********  ******.****  ***********
        *544545456*  *544545456*  *544545456*  *544545456*
        *32*4***4**  *32*4*.*4**  *32*4***4**  *32*4*.*4**
        .*3.**5*5*.  .*3.**5*5*.  *.3**.5*5**  *.3*.*5*5**
        *32*33.4*5*  *32*33*4*5*  *32*33*4*5*  *32*33*4*5*
        *31112*4*5*  *31112.4*5*  *31112*4.5*  *31112*4.5*
        *53334*5.6*  *53334*5.6*  *53334.5*6*  *53334.5*6*
        ******.****  ***********  ***********  ***********
    """),
    "neg": read_room("""
        ******.****  ***********  ******.****  ***********
        *6.4**6556*  *6.4**6556*  *6*4.*6556*  *6*4.*6556*
        **2.5****4*  **2.5*.**4*  *.2.5****4*  *.2.5*.**4*
        .43**.4..*.  .43*.*4..*.  *43***4...*  *43***4...*
        **3.*5*324*  **3.*5*324*  **3**5.324*  **3**5*324*
        *53**4*.*5*  *53**4*.*5*  *53.*4***5*  *53.*4.**5*
        *6*6.546*7*  *6*6.546*7*  *6*6*546*7*  *6*6*546*7*
        ***********  ***********  ******.****  ***********
    """),
}
