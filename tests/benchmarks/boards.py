"""The benchmark's boards: each family on a given seed."""

from itertools import combinations, count
from random import Random

from mineproof.families import bump, flawed, game, lattice, planted_puzzle, puzzle, walled
from mineproof.reduction import (
    Circuit,
    Formula,
    pigeonhole_formula,
    random_circuit,
    random_formula,
    reduce_circuit,
    reduce_formula,
)
from mineproof.reduction.circuit import Output
from mineproof.reduction.signals import evaluate
from mineproof.solving import Yes, solve
from mineproof_spec import Position
from tests.benchmarks.peers import fewest_near_mines


def bumped(instance, seed, *, feasible):
    """The first change of one clue that leaves the board feasible, or that does not."""
    changes = (bump(instance, 1000 * seed + attempt) for attempt in count())
    return next(i for i in changes if isinstance(solve(Position(i), timeout=60), Yes) == feasible)


def reduced(variables, clauses, seed):
    return reduce_formula(random_formula(variables, clauses, seed)).instance


def queens(side):
    """The board of the formula that puts a queen in each row, none of which attacks another."""
    squares = {r * side + c + 1: (r, c) for r in range(side) for c in range(side)}
    rows = [range(r * side + 1, (r + 1) * side + 1) for r in range(side)]
    apart = [
        (-one, -other)
        for (one, (r, c)), (other, (a, b)) in combinations(squares.items(), 2)
        if r == a or c == b or abs(r - a) == abs(c - b)
    ]
    return reduce_formula(Formula(side * side, rows + apart)).instance


def inverted(inputs, gates, seed, *, feasible):
    """The board that asks which inputs give the last 20 values in a random circuit."""
    signals, random = random_circuit(inputs, gates, seed).signals, Random(seed)
    while True:
        values = evaluate(signals, [random.random() < 0.5 for _ in range(inputs)])
        values[-random.randint(1, 20)] ^= not feasible
        outputs = [Output(f"y{n}", n, values[n]) for n in range(len(signals))[-20:]]
        instance = reduce_circuit(Circuit(signals, tuple(outputs))).instance
        if isinstance(solve(Position(instance)), Yes) == feasible:
            return instance


def without_totals(seed):
    expert = game(16, 30, 99, 0.5, seed)
    yield "expert, half open", expert
    yield "expert, 70% open", game(16, 30, 99, 0.7, seed + 1)
    yield "expert, clue changed", bumped(expert, seed, feasible=False)
    yield "expert, clue changed harmlessly", bumped(expert, seed, feasible=True)
    for side in 50, 100, 300:
        yield f"puzzle {side}", (instance := puzzle(side, 0.35, 0.4, seed))
        yield f"puzzle {side}, clue changed", bumped(instance, seed, feasible=False)
    yield "diagonal lattice 100", lattice(100, "diag3", 0.5, seed)
    yield "square lattice 151", lattice(151, "grid2", 0.5, seed)
    for side in 16, 20, 28, 40:
        yield f"knight lattice {side}, odd", walled(side, "knight5", 0.5, seed, 1)
    yield "knight lattice 60", walled(60, "knight5", 0.5, seed)
    yield "square lattice 41, odd", walled(41, "grid2", 0.5, seed, 1)
    yield "flawed lattice 41, odd", flawed(41, seed, 1)
    yield "game 200", game(200, 200, 8000, 0.5, seed)
    for variables, clauses in (10, 35), (10, 75), (20, 80), (20, 110):
        yield f"3-SAT, {variables} x {clauses}", reduced(variables, clauses, seed)
    yield "pigeonhole, 4 holes", reduce_formula(pigeonhole_formula(4)).instance
    yield "4 queens", queens(4)
    yield "circuit of 100 gates", inverted(12, 100, seed, feasible=True)
    yield "circuit of 100 gates, output changed", inverted(12, 100, seed, feasible=False)


def with_totals(seed):
    expert = Position(game(16, 30, 99, 0.7, seed))
    yield "expert, true total", expert._replace(total=99)
    yield "expert, least total - 1", expert._replace(total=fewest_near_mines(expert) - 1)
    for side in 20, 40, 100:
        instance, mines = planted_puzzle(side, 0.35, 0.4, seed)
        yield f"puzzle {side}, true total", Position(instance, total=len(mines))
        if side <= 40:
            fewest = fewest_near_mines(Position(instance))
            yield f"puzzle {side}, least total", Position(instance, total=fewest)
            yield f"puzzle {side}, least total - 1", Position(instance, total=fewest - 1)
    yield "game 100, true total", Position(game(100, 100, 2000, 0.8, seed), total=2000)


def boards(seed):
    """Names and positions."""
    yield from ((name, Position(instance)) for name, instance in without_totals(seed))
    yield from with_totals(seed)
