"""Grades a decoder against the spec's."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from pathlib import Path
from random import Random
from typing import NamedTuple

from mineproof.base.terminal import shortened
from mineproof.teaching.exercises.graders.answer_files import tuples
from mineproof.teaching.exercises.graders.claims import shorter
from mineproof.teaching.exercises.graders.trials import Fault, dice_for, python_text, run_trial
from mineproof.teaching.exercises.marks import Grading, Mark
from mineproof.teaching.exercises.running.program import Failure, Program, TooSlow
from mineproof_spec import bit_decode, bit_encode, codec, from_text, to_text

PARTS = ("canonical", "non-canonical", "undecodable")
LONGEST_BITS = 900
"""Even an answer that recurses on each bit stays within Python's stack."""

Decoded = tuple[int, int, list[tuple[int, ...]]] | None


class Decoding(NamedTuple):
    bits: str
    wanted: Decoded
    parts: tuple[str]

    def faults(self, program: Program) -> Iterator[Fault]:
        try:
            got = _read_board(program.call("decode", {"bits": self.bits}))
        except Failure as failure:
            lines = [*self._shown(), *failure.lines]
            yield Fault(self.parts, f"your function {failure}", lines, isinstance(failure, TooSlow))
            return
        if got != self.wanted:
            lines = [*self._shown(), f"got:    {python_text(got)}"]
            yield Fault(self.parts, _difference(self.wanted, got), lines)

    def smaller(self) -> Iterator["Decoding"]:
        """Without some blocks, and then without a bit of a number, however deep it lies."""
        bits = self.bits
        if blocks := codec.undelimit_blocks(from_text(bits)):
            yield from (_case(to_text(codec.encode_list(rest))) for rest in shorter(blocks))
        for length in 64, 16, 4, 2, 1:
            for start in range(len(bits) - length + 1):
                yield _case(bits[:start] + bits[start + length :])

    def _shown(self) -> list[str]:
        return [f'call:   decode("{self.bits}")', f"wanted: {python_text(self.wanted)}"]


def grade_decoder(path: Path, grading: Grading) -> list[Mark]:
    """Canonical strings, the other strings that decode, and those that do not."""
    return run_trial(path, PARTS, _cases(grading.seed), grading)


@cache
def _cases(seed: str) -> list[Decoding]:
    dice = dice_for(seed, "decoder")
    strings = ["".join(bits) for length in range(7) for bits in product("01", repeat=length)]
    counts = [*dice.choices((0, 1, 1, 2, 3, 5, 12), k=160), 24, 24, 28, 28, 32, 32]
    strings += (bits for count in counts for bits in _spellings(dice, count))
    strings = [bits for bits in dict.fromkeys(strings) if len(bits) <= LONGEST_BITS]
    dice.shuffle(strings)
    return [_case(bits) for bits in sorted(strings, key=len)]


def _case(bits: str) -> Decoding:
    board = bit_decode(from_text(bits))
    if board is None:
        return Decoding(bits, None, ("undecodable",))
    part = "canonical" if to_text(bit_encode(board)) == bits else "non-canonical"
    return Decoding(bits, (board.rows, board.cols, list(board.clues)), (part,))


def _spellings(dice: Random, count: int) -> Iterator[str]:
    """A board, which need not be well formed, as the encoder writes it and in some other ways."""

    def number() -> str:
        width = dice.choice((33, 54, 65, 130)) if dice.random() < 0.04 else dice.randint(0, 4)
        width = min(width, 3) if count > 12 else width
        return to_text(codec.encode_nat(dice.getrandbits(width)))

    def block(bits: str) -> str:
        return to_text(codec.delimit(from_text(bits)))

    def blocks(spell: Callable[[str], str]) -> list[str]:
        inner = [block(spell(r)) + block(spell(c)) + spell(k) for r, c, k in clues]
        return [block(bits) for bits in (*map(spell, sides), *inner)]

    sides = number(), number()
    clues = [(number(), number(), number()) for _ in range(count)]
    if clues and dice.random() < 0.3:
        r, c, k = dice.choice(clues)
        clues.append((r, c, dice.choice((k, number()))))
    plain = blocks(str)
    bits, place = "".join(plain), dice.randrange(len(plain))
    at = dice.randrange(len(bits))
    yield bits
    yield "".join(blocks(lambda n: n[:-1] if n.endswith("01") else n))
    odd = dice.choice([*sides, *(n for clue in clues for n in clue)])
    yield "".join(blocks(lambda n: n + dice.choice(("0", "00")) if n == odd else n))
    junk = block(dice.choice(("", "0", "110", "01", "011")))
    damaged = (
        bits[:-1],
        bits[:at],
        bits + dice.choice(("0", "1", "10", "11", "0000000")),
        bits[:at] + "10"[int(bits[at])] + bits[at + 1 :],
        "".join([*plain[: place + 1], junk, *plain[place + 1 :]]),
    )
    yield from dice.sample(damaged, 3)


def _read_board(value: object) -> Decoded:
    """A solver's `{"instance": ...}`, and a dict of the three parts, are read too."""
    match value.get("instance", value) if isinstance(value, dict) else value:
        case None:
            return None
        case [rows, cols, clues] | {"rows": rows, "cols": cols, "clues": clues}:
            if type(rows) is type(cols) is int and (listed := tuples(clues, 3)) is not None:
                return rows, cols, listed
    raise Failure(f"returned {shortened(repr(value), 60)}, and not (rows, cols, clues) or None")


def _difference(wanted: Decoded, got: Decoded) -> str:
    if wanted is None:
        return "your function gave a board, but a block that it needs is never closed"
    if got is None:
        return "your function gave None, but the bits do decode"
    names = zip(("rows", "cols", "clues"), wanted, got, strict=True)
    return (
        f"your function gave the wrong {next(name for name, due, given in names if due != given)}"
    )
