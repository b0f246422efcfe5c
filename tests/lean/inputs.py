"""Boards, steps and damage at random, on which the two checkers are compared."""

import json
from pathlib import Path

from mineproof.formats import read_board
from mineproof_spec import MinesweeperInstance, Position

EXAMPLES = Path(__file__).parents[2] / "certificates" / "examples"
ODD_VALUES = [None, True, 1.5, "x", [], [[1, 1]], 2**128 - 1, 2**128]


def worked_examples(answers):
    """The worked examples that give one of the answers, as pairs of a board and a certificate."""
    found = []
    for path in sorted(EXAMPLES.glob("*.certificate.json")):
        certificate = json.loads(path.read_text(encoding="utf-8"))
        if certificate["answer"] in answers:
            [board] = EXAMPLES.glob(path.name.replace(".certificate.json", ".board.*"))
            found.append((read_board(board), certificate))
    assert found
    return found


def some_cells(random, rows, cols, count):
    """Cells in the last few rows, so that they meet on a vast board too."""
    return tuple(
        (random.randrange(max(rows - 4, 0), rows), random.randrange(cols)) for _ in range(count)
    )


def some_position(random):
    rows, cols = random.choice([1, 2, 3, 4, 2**70]), random.randint(1, 4)
    shown = some_cells(random, rows, cols, random.randint(0, 4))
    clues = tuple((*cell, random.choice([0, 1, 1, 1, 2, 2, 3] * 4 + [9])) for cell in shown)
    flags, safe = (some_cells(random, rows, cols, random.choice([0, 0, 1])) for _ in range(2))
    total = random.choice([None, random.randint(0, 8), rows])
    return Position(MinesweeperInstance(rows, cols, clues), flags, safe, total)


def some_step(random, cells, last_fact):
    def fact():
        return random.randint(0, last_fact)

    def weighted(numbers):
        return [[number, random.randint(-3, 3)] for number in numbers]

    numbers = random.sample(range(1, cells + 1), random.randint(0, cells))
    clause = {"clause": [random.choice([number, -number]) for number in numbers]}
    claim = random.choice([clause, {"sum": weighted(numbers), "at_least": random.randint(-3, 2)}])
    hints = [random.choice([fact(), weighted([fact(), fact()])]) for _ in range(7)]
    return {**claim, "by": hints}


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def damaged(random, certificate):
    copy = json.loads(json.dumps(certificate))
    holder, key = random.choice(list(places(copy)))
    if random.random() < 0.3:
        del holder[key]
    elif type(number := holder[key]) is int and random.random() < 0.8:
        holder[key] = random.choice([number + 1, number - 1, -number, 0])
    else:
        holder[key] = random.choice(ODD_VALUES)
    return copy
