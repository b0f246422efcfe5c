"""One board in every format, model-written from each maker's description and not by our writers.

It is wider than it is tall, so that a reader that swaps the two is caught.
"""

from mineproof_spec import MinesweeperInstance, Position

CLUES = ((0, 0, 0), (0, 1, 1), (1, 0, 0), (1, 1, 1), (1, 3, 2))
PLAIN = Position(MinesweeperInstance(3, 4, CLUES))
FLAGGED = PLAIN._replace(flags=((0, 2),))
HOLED = PLAIN._replace(safe=((2, 0),))
FULL = Position(PLAIN.instance, FLAGGED.flags, HOLED.safe, 2)
MINES = [[0, 2], [2, 3]]

BOARDS = {
    "grid": ("total 2\n01F?\n01?2\nS???\n", FULL),
    "dots": ("01..\n01.2\n....\n", PLAIN),
    "minesweepr": (".1*x\n01x2\nxxxx\n", FLAGGED),
    "zig-minesolver": (". 1 * #\n. 1 # 2\n# # # #\n", FLAGGED),
    "jsminesweeper": ("4x3x2\n01FH\n01H2\nHH?M\n", FLAGGED._replace(total=2)),
    "hakank": ("3\n4\n01..\n01.2\n....\n#\n# A comment\n", PLAIN),
    "janko": ("3 4 2\n0 1 - -\n0 1 - 2\n# - - -\n", HOLED._replace(total=2)),
    "minizinc": (
        "% r = 9;\nr = 3;\nc = 4;\ngame = array2d(1..r, 1..c, [\n"
        "0,1,X,X,\n0,1,-1,2,\nX,X,X,X,\n]);\n",
        PLAIN,
    ),
    "puzzlink": ("https://puzz.link/p?mines/4/3/01h01g2.i\n", HOLED),
    "pzprv3": (
        "pzprv3\nmines\n3\n4\n0 1 . .\n0 1 . 2\n- . . .\n. . # .\n. . + .\n. . . #\n",
        HOLED,
    ),
    "csv": ("0,1,,\n0,1,,2\n,,,\n", PLAIN),
    "tsv": ("0\t1\t\t\n0\t1\t\t2\n\t\t\t\n", PLAIN),
    "matrix": ('[[0, 1, null, -1],\n[0, 1, "?", 2],\n["", -1, -1, -1]]\n', PLAIN),
    "ms-toollib": ("[[0,1,11,10],\n[0,1,18,2],\n[12,10,10,10]]\n", FULL._replace(total=None)),
    "framed": (
        "    A   B   C   D\n  +---+---+---+---+\n1 | 0 | 1 |   |   |\n2 | 0 | 1 |   | 2 |\n"
        "3 |   |   |   |   |\n  +---+---+---+---+\n",
        PLAIN,
    ),
    "code": (
        "mines = 2\nboard = np.array([\n[0, 1, 'M', 'U'],  # the top row\n[0, 1, 'U', 2],\n"
        "['U', 'U', 'U', 'U'],\n])\n",
        FLAGGED._replace(total=2),
    ),
    "metasweeper": (
        "# MINESWEEPER-BOARD v0.1\nauthor: a: b\nrows: 3\ncolumns: 4\nmines: 2\n"
        "[real]\n01*1\n0122\n001*\n[view]\n01XU\n01?2\n#UUU\n",
        FULL,
    ),
    "json": (
        '{"rows": 3, "cols": 4,\n"clues": [[0,0,0], [0,1,1], [1,0,0], [1,1,1], [1,3,2]],\n'
        '"flags": [[0,2]], "safe": [[2,0]], "total": 2}\n',
        FULL,
    ),
}

LAYOUTS = {
    "mbf": bytes([4, 3, 0, 2, 2, 0, 3, 2]),
    "rawvf": "Player: Zoë\nWIDTH: 4\nheight:3\nMines: 2\n\nBoard:\n00*0\n0F00\noo0*\n\n"
    "Events:\n0.00 lc (0 0)\n".encode("latin-1"),
    "janko-solution": b"3 4\n- - x .\n- 1 - -\n# - - x\n",
    "sized": b"3 4\n..*.\n....\n...*\n",
    "exercism": b'["  * ", "    ", "   *"]',
    "minegauler": b'{"type": "regular", "x_size": 4, "y_size": 3, "mine_coords": [[2, 0], [3, 2]],'
    b' "per_cell": 1, "reach": 8}',
    "tatham": b"4x3:0,1,u201",
    "metasweeper": "# MINESWEEPER-BOARD v0.1\n# Render: emoji\nrows: 3\ncolumns: 4\nmines: 2\n"
    "[real]\n0️⃣1️⃣💣1️⃣\n0️⃣1️⃣2️⃣2️⃣\n0️⃣0️⃣1️⃣💣\n".encode(),
}
