"""Bitstrings near to the encoding of an instance: other spellings of it, and damaged ones."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from mineproof.conformance.cases.dice import Dice
from mineproof_spec import MinesweeperInstance


class Spelling(NamedTuple):
    """A string of bits, which may or may not decode."""

    name: str
    rule: str
    bits: str


def block(bits: str) -> str:
    """Each bit behind a 1, and then a 0."""
    return f"1{'1'.join(bits)}0" if bits else "0"


def canonical(number: int) -> str:
    """Least significant bit first."""
    return f"{number:b}"[::-1] if number else ""


def shortened(number: int) -> str:
    """Without its top bit where the decoder supplies one, which is after a 0."""
    bits = canonical(number)
    return bits[:-1] if bits.endswith("01") else bits


def padded(number: int) -> str:
    """With a last 0, which is no padding, and so spells a larger number."""
    return canonical(number) + "0"


def parts(instance: MinesweeperInstance, spell: Callable[[int], str]) -> list[str]:
    """What the outermost blocks hold: the rows, the columns, and then each clue."""
    rows, cols, clues = instance
    inner = [block(spell(row)) + block(spell(col)) + spell(count) for row, col, count in clues]
    return [spell(rows), spell(cols), *inner]


def joined(blocks: list[str]) -> str:
    """The whole string."""
    return "".join(map(block, blocks))


def spellings(instance: MinesweeperInstance, dice: Dice) -> Iterator[Spelling]:
    """The canonical string comes first."""
    blocks = parts(instance, canonical)
    bits = joined(blocks)
    yield Spelling("canonical", "codec", bits)
    yield Spelling("shortened", "last-zero", joined(parts(instance, shortened)))
    mixed = parts(instance, lambda number: dice.pick((canonical, shortened))(number))
    yield Spelling("some-shortened", "last-zero", joined(mixed))
    index = dice.place_in(blocks)
    for name, rule, changed in (
        ("one-padded", "last-zero", parts(instance, padded)[index]),
        ("zero-appended", "last-zero", blocks[index] + "0" * dice.pick((1, 1, 2, 3))),
        ("block-cut-short", "blocks", blocks[index][: dice.between(0, len(blocks[index]))]),
    ):
        yield Spelling(name, rule, joined([*blocks[:index], changed, *blocks[index + 1 :]]))
    index = 2 + dice.place_in(blocks[1:])
    for name, junk in ("empty-clue", ""), ("half-a-clue", dice.pick(("0", "110", "01", "011"))):
        yield Spelling(name, "blocks", joined([*blocks[:index], junk, *blocks[index:]]))
    yield from _damaged(bits, dice)


def _damaged(bits: str, dice: Dice) -> Iterator[Spelling]:
    at = dice.between(0, len(bits) - 1)
    yield Spelling("last-bit-lost", "blocks", bits[:-1])
    yield Spelling("cut-off", "blocks", bits[:at])
    yield Spelling("trailing-bits", "blocks", bits + dice.pick(("0", "1", "10", "11", "0000000")))
    yield Spelling("bit-flipped", "codec", bits[:at] + "10"[int(bits[at])] + bits[at + 1 :])
    yield Spelling("leading-zero", "codec", "0" + bits)
