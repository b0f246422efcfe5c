"""A model answer to exercise 7: a row for each variable, and a column for each clause."""

import rooms


def room(v, clause):
    if v in clause:
        return "pos"
    return "neg" if -v in clause else "cross"


def reduce(variables, clauses):
    # No room asks for both v and -v, but a clause that holds both is satisfied from the start.
    top = ["one" if any(-v in clause for v in clause) else "zero" for clause in clauses]
    middle = [[room(v, clause) for clause in clauses] for v in range(1, variables + 1)]
    return [top, *middle, ["one"] * len(clauses)]


def forward(variables, clauses, true):
    mines = set()
    for i, row in enumerate(reduce(variables, clauses)):
        for j, name in enumerate(row):
            west = i in true or name in ("zero", "one")
            north = i == 0 or rooms.doors(i, j)[1] in mines
            mines |= rooms.mines_in(name, i, j, west, north)
    return mines


def backward(variables, clauses, mines):
    return {v for v in range(1, variables + 1) if rooms.doors(v, 0)[0] in mines}
