"""The two ends of a reduction: boards, formulas and plans of rooms, behind one interface.

A witness is a set: of mines, or of the variables that are true.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, product
from typing import Any, Protocol

from mineproof.base.deadline import Deadline
from mineproof.base.terminal import quoted, shortened
from mineproof.teaching.exercises import engine
from mineproof.teaching.exercises.graders.answer_files import tuples
from mineproof.teaching.exercises.graders.boards import SMALL_SIDE
from mineproof.teaching.exercises.graders.claims import Claim, shorter
from mineproof.teaching.exercises.graders.trials import python_text
from mineproof.teaching.exercises.running.program import Failure
from mineproof.teaching.exercises.sat import Solver
from mineproof.teaching.exercises.starters import rooms
from mineproof_spec import Cell
from mineproof_spec.instance import near_cells

Witness = set[Any]
Guess = Callable[[], bool]

SHOWN_CLAUSES = 12
MOST_ROOMS = 5000
"""In a plan whose board is built. The plans of long formulas are only read."""


class Problem(Protocol):
    noun: str
    witness_name: str
    """What a student's function calls its parameter for a witness."""

    def solve(self, deadline: Deadline, guess: Guess) -> Witness | None:
        """A witness, if there is one. Other guesses may lead to another."""

    def read_witness(self, value: object) -> Witness:
        """What a function returned, as a witness; or raises `Failure`."""

    def objection(self, witness: Witness) -> str | None:
        """Why it is not a witness, if it is not."""


class Source(Problem, Protocol):
    """What a student's reduction is given."""

    def arguments(self) -> dict[str, object]: ...

    def essence(self, witness: Witness) -> Witness:
        """The part of a witness that the problem constrains, and that a round trip must keep."""

    def smaller(self) -> Iterator["Source"]: ...

    def picture(self) -> list[str]: ...


class Target(Problem, Protocol):
    """What a student's reduction returns."""

    def length(self) -> int:
        """How many clauses or rooms it has."""

    def text(self) -> str: ...


@dataclass
class Board:
    claim: Claim
    """Its mines are not used."""
    noun = "board"
    witness_name = "mines"

    def arguments(self) -> dict[str, object]:
        return {"rows": self.claim.rows, "cols": self.claim.cols, "clues": self.claim.clues}

    def solve(self, deadline: Deadline, guess: Guess) -> Witness | None:
        mines = engine.find_mines(self.claim.position, deadline, guess)
        return None if mines is None else set(mines)

    def read_witness(self, value: object) -> Witness:
        return _read_mines(value)

    def objection(self, witness: Witness) -> str | None:
        return self.claim._replace(mines=sorted(witness)).objection()

    def essence(self, witness: Witness) -> Witness:
        return witness.intersection(near_cells(self.claim.position.instance))

    def smaller(self) -> Iterator["Board"]:
        return map(Board, self.claim._replace(mines=[]).smaller())

    def picture(self) -> list[str]:
        is_small = max(self.claim.rows, self.claim.cols) <= SMALL_SIDE
        return [self.claim._replace(mines=[]).picture()] if is_small else []


@dataclass
class Formula:
    clauses: list[list[int]]
    variables: int | None = None
    """How many there are, counted from 1. A student's formula may use any numbers."""
    noun = "formula"
    witness_name = "true"

    @classmethod
    def read(cls, value: object) -> "Formula":
        if not isinstance(value, list) or not all(isinstance(each, list) for each in value):
            raise _unusable(value, "a list of clauses, each a list of literals")
        for literal in chain.from_iterable(value):
            if type(literal) is not int or literal == 0:
                found = shortened(repr(literal), 60)
                raise Failure(f"used {found} as a literal, which must be an integer other than 0")
        return cls(value)

    @cached_property
    def _solver(self) -> Solver:
        return Solver(self.clauses)

    def arguments(self) -> dict[str, object]:
        return {"variables": self.variables, "clauses": self.clauses}

    def solve(self, deadline: Deadline, guess: Guess) -> Witness | None:
        return self._solver.solve(deadline, guess)

    def read_witness(self, value: object) -> Witness:
        """A dict of truth values, or a list of literals, says the same as a set of variables."""
        if isinstance(value, dict) and all(key.isdecimal() and len(key) < 999 for key in value):
            return {int(key) for key in value if value[key]}
        if isinstance(value, list) and all(type(literal) is int for literal in value):
            return {literal for literal in value if literal > 0}
        raise _unusable(value, "the set of the true variables")

    def objection(self, witness: Witness) -> str | None:
        for clause in self.clauses:
            if not any((abs(literal) in witness) == (literal > 0) for literal in clause):
                return f"the clause {shortened(python_text(clause), 100)} is false"
        return None

    def essence(self, witness: Witness) -> Witness:
        binding = (c for c in self.clauses if not any(-literal in c for literal in c))
        return witness.intersection(map(abs, chain.from_iterable(binding)))

    def smaller(self) -> Iterator["Formula"]:
        """Without some clauses, some literals or a variable. One clause and variable are left."""
        count, clauses = self.variables or 1, self.clauses
        yield from (Formula(rest, count) for rest in shorter(clauses) if rest)
        for gone in range(count, 0, -1) if count > 1 else ():
            number = {v: v - (v > gone) for v in range(1, count + 1) if v != gone}
            number |= {-old: -new for old, new in number.items()}
            yield Formula([[number[v] for v in c if v in number] for c in clauses], count - 1)
        for place, clause in enumerate(clauses):
            for rest in shorter(clause):
                yield Formula([*clauses[:place], rest, *clauses[place + 1 :]], count)

    def picture(self) -> list[str]:
        return []

    def length(self) -> int:
        return len(self.clauses)

    def text(self) -> str:
        more = len(self.clauses) - SHOWN_CLAUSES
        shown = python_text(self.clauses[:SHOWN_CLAUSES])
        return f"{shown} and {more:,} more clauses" if more > 0 else shown


@dataclass
class Plan:
    """A board of rooms. Each row of a room's table has one solution, so the doors decide all."""

    names: list[list[str]]
    noun = "board"
    witness_name = "mines"

    @classmethod
    def read(cls, value: object) -> "Plan":
        if not (isinstance(value, list) and value and all(isinstance(r, list) for r in value)):
            raise _unusable(value, "a plan: a list of rows, each a list of names of rooms")
        if not value[0] or any(len(row) != len(value[0]) for row in value):
            raise Failure("returned a plan whose rows are empty, or differ in length")
        for name in chain.from_iterable(value):
            if not isinstance(name, str) or name not in rooms.ROOMS:
                raise Failure(
                    f"used {quoted(str(name))}, which is none of {', '.join(rooms.ROOMS)}"
                )
        return cls(value)

    @cached_property
    def _board(self) -> Claim:
        return Claim(*rooms.board(self._rooms()), [])

    @cached_property
    def _solver(self) -> Solver:
        """A variable for each door, and a clause against each row that a room's table lacks."""
        clauses = []
        for i, row in enumerate(self._rooms()):
            for j, name in enumerate(row):
                doors = [self._variable(cell) for cell in rooms.doors(i, j)]
                for values in product((False, True), repeat=4):
                    if values not in rooms.ROOMS[name].solutions:
                        pairs = zip(doors, values, strict=True)
                        clauses.append([-door if mined else door for door, mined in pairs])
        return Solver(clauses)

    def _rooms(self) -> list[list[str]]:
        if len(self.names) * len(self.names[0]) > MOST_ROOMS:
            raise Failure(f"made a plan of over {MOST_ROOMS:,} rooms for a short formula")
        return self.names

    def _variable(self, door: Cell) -> int:
        return door[0] * (rooms.WIDTH * len(self.names[0]) + 1) + door[1]

    def solve(self, deadline: Deadline, guess: Guess) -> Witness | None:
        if (true := self._solver.solve(deadline, guess)) is None:
            return None
        mines: Witness = set()
        for i, row in enumerate(self.names):
            for j, name in enumerate(row):
                west, north, *_ = (self._variable(cell) in true for cell in rooms.doors(i, j))
                mines |= rooms.mines_in(name, i, j, west, north)
        return mines

    def read_witness(self, value: object) -> Witness:
        return _read_mines(value)

    def objection(self, witness: Witness) -> str | None:
        return self._board._replace(mines=sorted(witness)).objection()

    def length(self) -> int:
        return len(self.names) * len(self.names[0])

    def text(self) -> str:
        if len(self.names) > SHOWN_CLAUSES or len(self.names[0]) > SHOWN_CLAUSES:
            return f"a plan of {len(self.names):,} x {len(self.names[0]):,} rooms"
        return "\n        ".join(" ".join(f"{n:5}" for n in row).rstrip() for row in self.names)


def _read_mines(value: object) -> Witness:
    if (mines := tuples(value, 2)) is None:
        raise _unusable(value, "a set of mines, each (row, col)")
    return set(mines)


def _unusable(value: object, wanted: str) -> Failure:
    return Failure(f"returned {shortened(repr(value), 60)}, and not {wanted}")
