"""Exercise 1: write a verifier. Check it with `python check.py verifier.py`.

A board has `rows` x `cols` cells, counted from (0, 0). A clue (r, c, k) shows the number k on
the cell (r, c). The clues are a list, which may name a cell twice. No number is negative.

Return True exactly when all of this holds:

1. Every clue lies on the board and shows at most 8.
2. No cell is in `mines` twice.
3. Every mine lies on the board.
4. No mine lies on a clue.
5. Every clue (r, c, k) has exactly k mines among the eight cells around it.

There are two marks. Your verifier is *sound* if it accepts no false witness, and *complete* if
it accepts every true one. The boards here are small.
"""

Cell = tuple[int, int]
Clue = tuple[int, int, int]


def verify(rows: int, cols: int, clues: list[Clue], mines: list[Cell]) -> bool:
    raise NotImplementedError("write your verifier here")
