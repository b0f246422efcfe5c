"""Exercise 7: reduce SAT to Minesweeper. Check it with `python check.py to_board.py`.

Turn a formula into a board that has a witness exactly when the formula can be satisfied. Build it
from the five rooms of rooms.py: read that file first, and `import rooms` to use it. `reduce`
returns the plan, such as [["zero"], ["pos"], ["one"]], and the grader builds `rooms.board(plan)`.

The variables are 1 to `variables`, and -v means "not v". A clause is a list of these, of which one
must be true, and all the clauses must be true. There is at least one variable and one clause. A
clause may be empty, repeat a variable, or hold both v and -v. An *assignment* is the set of the
variables that are true.

There are three marks.

- soundness: if the formula cannot be satisfied, your board has no witness.
- completeness: if it can, your board has one.
- witnesses: `forward` turns each satisfying assignment into all the mines of a witness, and
  `backward` turns each witness into a satisfying assignment. Going forward and then backward gives
  the same assignment.

`reduce` must translate the formula, and not solve it. Its steps are counted on longer and longer
formulas, and it earns no mark if they grow exponentially.

A hint: which formula is the example above? Let a row of doors carry a variable, and let a column
of doors say whether a clause is satisfied so far.
"""

Cell = tuple[int, int]


def reduce(variables: int, clauses: list[list[int]]) -> list[list[str]]:
    raise NotImplementedError("return your plan here")


def forward(variables: int, clauses: list[list[int]], true: set[int]) -> set[Cell]:
    raise NotImplementedError("return the mines here")


def backward(variables: int, clauses: list[list[int]], mines: set[Cell]) -> set[int]:
    raise NotImplementedError("return the true variables here")
