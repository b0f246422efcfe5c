"""Polynomials with natural coefficients, each held as one integer: its value at `x = 2^slot`.

One product of integers then multiplies two polynomials. The value is exact whatever carries there
are, and the coefficients can be read back if each is below `x`. A slot is a number of whole bytes.
"""

from collections.abc import Iterable


def slot_for(bits: int) -> int:
    """A slot that holds any coefficient up to `2^bits`."""
    return 8 * (bits // 8 + 1)


def coefficients(value: int, slot: int) -> list[int]:
    """From the lowest power up. With a slot of 0, `x` is 1 and all the powers are one."""
    if not slot:
        return [value]
    digits, size = value.to_bytes((value.bit_length() + 7) // 8, "little"), slot // 8
    starts = range(0, len(digits), size)
    return [int.from_bytes(digits[start : start + size], "little") for start in starts]


def value_of(coefficients: Iterable[int], slot: int) -> int:
    """The polynomial with these coefficients, from the lowest power up."""
    digits = b"".join([number.to_bytes(slot // 8, "little") for number in coefficients])
    return int.from_bytes(digits, "little")


class Sparse(int):
    """The same integer, for when its coefficients are far shorter than its slot.

    It is then mostly zeros, and Horner's rule multiplies by it without going through them.
    """

    def __new__(cls, value: int, slot: int) -> "Sparse":
        return super().__new__(cls, value)

    def __init__(self, value: int, slot: int) -> None:
        self.slot, self.highest_first = slot, coefficients(value, slot)[::-1]

    def __mul__(self, other: int) -> int:
        product = 0
        for coefficient in self.highest_first:
            product = (product << self.slot) + other * coefficient
        return product
