"""The `z3` engine. Z3 decides; its model is the witness, and its NO is then proved.

Z3's own proofs speak of its internal terms, which the checker does not know. So the refutation
comes from the methods of `auto`, and the two engines must agree.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count
from typing import Any, TypeVar

import z3

from mineproof.base.deadline import Deadline
from mineproof.errors import InternalFault
from mineproof.solving import auto, far
from mineproof.solving.answers import Certificate
from mineproof.solving.smtlib import Encoding, encode
from mineproof.solving.system import System
from mineproof_spec import Cell, Position

T = TypeVar("T")

AS_CLAUSES = ("simplify", "propagate-ineqs", "lia2card", "simplify", "card2bv", "sat")
COMMANDS_PER_CALL = 5000
FIRST_TURN = 3_000_000
"""In the steps that Z3 counts, which unlike time are the same in every run."""
LONGEST_TURN = 2**32 - 1


def decide(position: Position, deadline: Deadline) -> tuple[list[Cell], int] | Certificate:
    """The mines of a well-formed position, or a refutation."""
    mines = z3_mines(encode(position, deadline), deadline)
    if mines is not None:
        return far.complete(System(position), mines)
    proof = auto.decide(position, deadline)
    if not isinstance(proof, dict):
        raise InternalFault("Z3 found no solution, but the search for a refutation found one")
    return proof


def z3_mines(encoding: Encoding, deadline: Deadline) -> list[Cell] | None:
    """The mines of a model, or `None` if there is none.

    Z3's arithmetic is good at counting and its SAT core at search, so they take turns, each
    twice as long as before.
    """
    context = z3.Context()  # a shared one would make the model depend on earlier calls
    arithmetic, clausal = z3.SimpleSolver(ctx=context), z3.Then(*AS_CLAUSES, ctx=context).solver()
    for start in range(0, len(encoding.commands), COMMANDS_PER_CALL):
        deadline.check("loading Z3")
        arithmetic.from_string("\n".join(encoding.commands[start : start + COMMANDS_PER_CALL]))
    for turn in count():
        if turn == 1:
            interruptibly(lambda: clausal.add(arithmetic.assertions()), context, deadline)
        solver = clausal if turn % 2 else arithmetic
        solver.set(rlimit=min(FIRST_TURN << turn // 2, LONGEST_TURN), ctrl_c=False)
        verdict = interruptibly(solver.check, context, deadline)
        if verdict == z3.unsat:
            return None
        if verdict == z3.sat:
            break
    return mines_of(interruptibly(solver.model, context, deadline), encoding, deadline)


def mines_of(model: Any, encoding: Encoding, deadline: Deadline) -> list[Cell]:
    """The cells that a model sets to 1."""
    mines = []
    for constant in model:
        deadline.check("reading Z3's model")
        if (cell := encoding.cells.get(constant.name())) and model[constant].as_long():
            mines.append(cell)
    return mines


def interruptibly(call: Callable[[], T], context: Any, deadline: Deadline) -> T:
    """Makes a call into Z3 on another thread, so that this one can see the clock and Ctrl-C."""
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(call)
        try:
            while not wait([future], timeout=0.05).done:
                deadline.check("Z3 is searching")
        finally:
            while not wait([future], timeout=0.01).done:
                context.interrupt()
    return future.result()
