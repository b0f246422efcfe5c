"""Exercise 3: survive a board 2^100 wide. Check it with `python check.py vast.py`.

The size of a board is written in binary, so a few hundred bits describe one with more cells than
there are atoms on Earth. A verifier for NP must be quick in the length of its input, whatever
the area of the board.

Start from your answer to exercise 1. The rules are the same, and so are the two marks, for
soundness and for completeness. Now the boards are vast, and your steps are counted as the lists get
longer. Any honest loop over the clues and the mines is quick enough, and so are loops within loops.
A verifier whose steps grow with the board, or exponentially with the lists, loses both marks.
"""

Cell = tuple[int, int]
Clue = tuple[int, int, int]


def verify(rows: int, cols: int, clues: list[Clue], mines: list[Cell]) -> bool:
    raise NotImplementedError("copy your verifier here, and see whether it survives")
