"""The fast codec: the spec's `bit_encode` and `bit_decode` on packed bits, in linear time.

A block holds a mark `1` before each of its bits and ends at the first mark that is `0`. The marks
are every second bit, so one strided slice and one search take the place of the spec's loop.
"""

import re
from collections.abc import Iterator
from itertools import chain, islice

from bitarray import bitarray

from mineproof.base import limits
from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof_certificates import Board, Undecodable
from mineproof_spec import MinesweeperInstance, Position

NOT_A_BIT = re.compile("[^01]")


def encode(instance: MinesweeperInstance) -> str:
    """The canonical string of `0` and `1` for an instance."""
    rows, cols, clues = instance
    bits = _block(_from_natural(rows)) + _block(_from_natural(cols))
    for row, col, count in clues:
        clue = _block(_from_natural(row)) + _block(_from_natural(col)) + _from_natural(count)
        bits += _block(clue)
    return bits.to01()


def decode(bits: str) -> MinesweeperInstance | None:
    """The instance that a string of `0` and `1` stands for, canonical or not, if there is one."""
    return _decode(_pack(bits))


def board_from_bits(bits: str) -> Board:
    """As `decode`, for an input: the limits hold, and a failure is the board `Undecodable`."""
    packed = _pack(bits)
    if len(packed) > limits.MAX_CLUES:
        blocks = sum(1 for _ in islice(_block_ends(packed), limits.MAX_CLUES + 3))
        limits.check_clues(blocks - 2)
    instance = _decode(packed)
    if instance is None:
        return Undecodable(bits)
    numbers = chain((instance.rows, instance.cols), chain.from_iterable(instance.clues))
    limits.check_number(max(numbers), "a number")
    return Position(instance)


def _pack(bits: str) -> bitarray:
    if bits.count("0") + bits.count("1") < len(bits) and (stray := NOT_A_BIT.search(bits)):
        raise InputError(f"character {stray.end()} is {quoted(stray[0])}, and not 0 or 1")
    return bitarray(bits, endian="little")


def _decode(bits: bitarray) -> MinesweeperInstance | None:
    """`(R, (C, clues))` is a block for `R`, a block for `C`, and then a block for each clue."""
    blocks = _blocks(bits)
    try:
        rows, cols = _to_natural(next(blocks)), _to_natural(next(blocks))
        clues = []
        for clue in blocks:
            row, rest = _split(clue)
            col, count = _split(rest)
            clues.append((_to_natural(row), _to_natural(col), _to_natural(count)))
    except (StopIteration, ValueError):
        return None
    return MinesweeperInstance(rows, cols, tuple(clues))


def _block_ends(bits: bitarray) -> Iterator[int]:
    """Where each closing `0` is. A block's length is odd, so the marks change lanes each time."""
    lanes, start = (bits[0::2], bits[1::2]), 0
    while (found := lanes[start % 2].find(0, start // 2)) >= 0:
        end = 2 * found + start % 2
        yield end
        start = end + 1


def _blocks(bits: bitarray) -> Iterator[bitarray]:
    """What each block holds. Raises `ValueError` if the last is never closed."""
    start = 0
    for end in _block_ends(bits):
        yield bits[start + 1 : end : 2]
        start = end + 1
    if start < len(bits):
        raise ValueError("an open block")


def _split(bits: bitarray) -> tuple[bitarray, bitarray]:
    """What the first block holds, and the rest. Raises `ValueError` if it is never closed."""
    end = 2 * bits[::2].index(0)
    return bits[1:end:2], bits[end + 1 :]


def _block(bits: bitarray) -> bitarray:
    block = bitarray(2 * len(bits) + 1, "little")  # all zeros
    block[:-1:2] = 1
    block[1::2] = bits
    return block


def _from_natural(number: int) -> bitarray:
    length = number.bit_length()
    return bitarray(number.to_bytes((length + 7) // 8, "little"), "little")[:length]


def _to_natural(bits: bitarray) -> int:
    """A string that ends in `0` reads as if a `1` followed, as in the spec's `decode_nat`."""
    number = int.from_bytes(bits.tobytes(), "little")
    return number if number.bit_length() == len(bits) else number | 1 << len(bits)
