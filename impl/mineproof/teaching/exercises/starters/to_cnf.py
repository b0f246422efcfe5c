"""Exercise 6: reduce Minesweeper to SAT. Check it with `python check.py to_cnf.py`.

Turn a board into a formula that can be satisfied exactly when the board has a witness. Boards and
witnesses are as in exercise 1, so a clue may lie off the board, show 9, or share its cell.

A *variable* is a positive integer, as large as you like, and -v means "not v". A *clause* is a list
of these, of which one must be true; the empty clause is false. A *formula* is a list of clauses,
which must all be true. An *assignment* is the set of the variables that are true. You may use
variables that stand for no cell.

There are four marks.

- soundness: if the board has no witness, your formula cannot be satisfied.
- completeness: if it has one, your formula can.
- witnesses: `forward` turns each witness into a satisfying assignment, and `backward` turns each
  satisfying assignment into a witness. Going forward and then backward gives the same mines. The
  mines that `forward` is given all touch a clue.
- vast: all of that holds on boards 2^100 wide too.

`reduce` must translate the board, and not solve it. Its steps are counted on boards with more and
more clues, and it earns no mark if they grow exponentially.

A hint: "at most k of these cells" says that among any k + 1 of them, one is safe.
"""

Cell = tuple[int, int]
Clue = tuple[int, int, int]


def reduce(rows: int, cols: int, clues: list[Clue]) -> list[list[int]]:
    raise NotImplementedError("return your formula here")


def forward(rows: int, cols: int, clues: list[Clue], mines: set[Cell]) -> set[int]:
    raise NotImplementedError("return the true variables here")


def backward(rows: int, cols: int, clues: list[Clue], true: set[int]) -> set[Cell]:
    raise NotImplementedError("return the mines here")
