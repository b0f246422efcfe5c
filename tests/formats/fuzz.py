"""Feeds every parser with damaged samples. Each must give a result or `InputError`, and soon.

python -m tests.formats.fuzz [--seconds S] [--seed N] [TARGET...]
"""

import argparse
import random
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from importlib.resources import files
from itertools import count
from pathlib import Path
from typing import NamedTuple

from mineproof.base.jsontext import dumps
from mineproof.errors import InputError
from mineproof.formats import as_board, parse_board, registry, write_board
from mineproof.formats.certificate_files import parse_certificate
from mineproof.formats.drawing import draw
from mineproof.formats.layouts import parse_layout
from mineproof.reduction.assignments import parse_assignment
from mineproof.reduction.gadget_file import parse_gadget
from mineproof.reduction.reading import parse_problem
from mineproof.solving import solve
from mineproof_certificates import Refusal, check_certificate
from mineproof_spec import Position
from tests.formats.dressing import dressed
from tests.formats.samples import BOARDS, FULL, LAYOUTS, MINES, PLAIN

MOST_CPU_SECONDS = 5
PIECES = [
    *(bytes([byte]) for byte in b"\0\t\n\r\x1b\xff !\"#%&'()*+,-./:;=?[]{|}~0189xXFe"),
    *b"``` -1 10 1.0 1e999 NaN null true total p cnf \xff\xfe /* \\ud800".split(),
    *(character.encode() for character in "²٣１ßİſ\u2028\x85\ufeff"),
    b"9" * 30,
    b"9" * 5000,
    b"(" * 3000,
    b"[" * 3000,
]


class Target(NamedTuple):
    parse: Callable[[bytes], object]
    samples: list[bytes]


def board(data, **options):
    """Whatever is read must be a sound value, which can be drawn and survives JSON."""
    found = parse_board(data, note=str, **options)
    if isinstance(found, Position) and len(found.instance.clues) < 1000:
        assert as_board(found) == parse_board(write_board(found, "json")) == found
        assert draw(found).isascii()


def board_in_some_format(data):
    chance = random.Random(data)
    format = chance.choice(registry.FORMATS)
    if format.suffixes and chance.random() < 0.5:
        return board(data, name="board" + format.suffixes[0])
    return board(data, format=format.name)


def board_with_a_legend(data):
    chance = random.Random(data)
    legend = damaged(chance, [b"hidden=U_,mine=M!,zero=blank,safe=o", b"hidden=blank,mine=-1"])
    return board(data, legend=legend.decode(errors="replace"))


def layout(data):
    rows, cols, mines, start = parse_layout(data, note=str)
    assert all(0 <= r < rows and 0 <= c < cols for r, c in [*mines, start or (0, 0)])


def certificate(data):
    found = parse_certificate(data, PLAIN, note=str)
    with suppress(Refusal):
        check_certificate(PLAIN, found)


def assignment(data):
    return parse_assignment(data.decode(errors="replace"), ["1", "2", "3"], str)


def encoded(*samples):
    return [sample.encode() if isinstance(sample, str) else sample for sample in samples]


BOARD_SAMPLES = encoded(
    *(text for text, _ in BOARDS.values()),
    *LAYOUTS.values(),
    write_board(PLAIN, "bits"),
    draw(FULL, mines=MINES, solved=True),
    'Title,,\n,"A",B\n1,?,1.0\n2,,\n',
    "A title\n```\n?1/??\n```\n1 mine\n",
    "game = [| X,1 | X,X |];",
    "param r := 1;\nparam game: 1 2 :=\n1 . 1;",
    "||:one:||||:bomb:||\n",
    *(path.read_bytes() for path in sorted((Path(__file__).parents[1] / "data/boards").iterdir())),
    *(dressed(random.Random(seed)).text for seed in range(20)),
)
ANSWERS = [solve(PLAIN._replace(total=total)).certificate for total in (2, 9)]
FORMULAS = encoded(
    "c a comment\np cnf 3 2\n1 -2 0\n2 3 0\n%\n0\n",
    "INPUT(a)\nINPUT(b)\nOUTPUT(y)\nn = NAND(a, b)\ny = XOR(n, a)\n",
    "(a | ~b) & (b ^ c) -> a",
)
GADGETS = sorted(
    file.read_bytes() for file in files("mineproof.reduction").joinpath("gadgets").iterdir()
)

TARGETS = {
    "board": Target(board, BOARD_SAMPLES),
    "named-format": Target(board_in_some_format, BOARD_SAMPLES),
    "legend": Target(board_with_a_legend, BOARD_SAMPLES),
    "layout": Target(layout, BOARD_SAMPLES),
    "certificate": Target(certificate, encoded(*map(dumps, ANSWERS)) * 8 + BOARD_SAMPLES),
    "formula": Target(parse_problem, FORMULAS),
    "assignment": Target(assignment, encoded("s SATISFIABLE\nv 1 -2 3 0\n", "1=0, 2=1 -3")),
    "gadget": Target(parse_gadget, GADGETS),
}


def damaged(chance, samples):
    data = chance.choice(samples)
    for _ in range(chance.choice([1, 1, 1, 2, 3, 6])):
        start = chance.randint(0, len(data))
        end = start + chance.choice([0, 0, 1, 1, 1, 2, 8, len(data)])
        other = chance.choice(samples)
        spliced = other[chance.randrange(len(other)) :][: chance.randint(1, 40)]
        piece = chance.choice(PIECES)
        middle = chance.choice([b"", piece, piece, data[start:end] * 2, spliced])
        data = data[:start] + middle + data[end:]
    return data


def inputs(target, seed, count):
    chance = random.Random(f"{target} {seed}")
    return (damaged(chance, TARGETS[target].samples) for _ in range(count))


def attempt(target, data):
    """Returns `read` or `refused`. Any other outcome is raised."""
    start = time.process_time()
    try:
        TARGETS[target].parse(data)
        outcome = "read"
    except InputError as error:
        assert 0 < len(str(error)) < 1000, "the message is not short"
        outcome = "refused"
    assert time.process_time() - start < MOST_CPU_SECONDS, "the parser is slow"
    return outcome


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=random.randrange(10**9))
    arguments = parser.parse_args(argv)
    if unknown := set(arguments.targets) - set(TARGETS):
        parser.error(f"unknown target {min(unknown)}")
    tallies = {target: Counter() for target in arguments.targets or TARGETS}
    deadline = time.monotonic() + arguments.seconds
    for seed in count(arguments.seed):
        for target, tally in tallies.items():
            for data in inputs(target, seed, 100):
                try:
                    tally[attempt(target, data)] += 1
                except Exception:
                    traceback.print_exc()
                    print(f"{target} fails with --seed {seed} on {data!r:.2000}", file=sys.stderr)
                    return 1
        if time.monotonic() > deadline:
            break
    for target, tally in tallies.items():
        print(f"{target}: {tally['read']:,} read, {tally['refused']:,} refused, nothing else")
    return 0


if __name__ == "__main__":
    sys.exit(main())
