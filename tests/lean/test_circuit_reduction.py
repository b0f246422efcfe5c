"""The board that Lean proves right for a circuit is the one that `reduce` builds.

`mineproof audit` compares the two on small random circuits. These are larger, or are all of a kind.
"""

from itertools import product
from random import Random

import pytest

from mineproof.audit.driver import ask
from mineproof.audit.side_by_side import circuit_reducer, circuit_request
from mineproof.audit.workspace import workspace
from mineproof.reduction import Circuit, parse_problem, random_circuit
from mineproof.reduction.circuit import Output
from mineproof.reduction.signals import Signal
from tests.reduction.models import adder_bench

pytestmark = pytest.mark.slow


def gates_after(signals):
    yield from (Signal("", operation) for operation in ("and", "or"))
    yield from (Signal("", "not", (operand,)) for operand in range(signals))
    yield from (Signal("", "xor", pair) for pair in product(range(signals), repeat=2))


def tiny_circuits():
    """Every way to wire two gates to two inputs, with each signal in turn as a second output."""
    inputs = Signal("a", "input"), Signal("b", "input")
    for first, second, other in product(gates_after(2), gates_after(3), range(4)):
        yield Circuit((*inputs, first, second), (Output("y", 3), Output("z", other, None)))


def large_circuits():
    yield parse_problem(adder_bench(6)).wanting({"s0": True, "c6": False})
    yield from (random_circuit(8, 40, seed) for seed in range(6))


@pytest.mark.parametrize("circuits", [tiny_circuits, large_circuits])
def test_python_and_lean_build_the_same_board(lean, circuits):
    random = Random(0)
    requests = [
        circuit_request(c, [random.choices([False, True], k=len(c.inputs)) for _ in range(8)])
        for c in circuits()
    ]
    with workspace(lean) as space:
        replies = ask(space, "Definitions", "serve answer", requests)
    assert [
        asked
        for asked, said in zip(requests, replies, strict=True)
        if circuit_reducer(asked) != said
    ] == []
