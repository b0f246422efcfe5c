"""Numbers of any length in decimal. Python's `str` refuses long ones, and takes quadratic time."""

from decimal import MAX_EMAX, MAX_PREC, Context, Decimal
from fractions import Fraction
from functools import cache

SHORT_BITS = 1800
"""Python converts this many under every setting."""
MOST_DIGITS_SHOWN = 30


def decimal(number: int) -> str:
    """An integer of any size in decimal, in less than quadratic time."""
    if number.bit_length() <= SHORT_BITS:
        return str(number)
    exact = Context(prec=MAX_PREC, Emax=MAX_EMAX)
    power_of_two = cache(lambda bits: exact.power(2, bits))

    def convert(part: int, bits: int) -> Decimal:
        if bits <= SHORT_BITS:
            return Decimal(part)
        half = bits // 2
        high, low = convert(part >> half, bits - half), convert(part & ((1 << half) - 1), half)
        return exact.fma(high, power_of_two(half), low)

    return str(convert(number, number.bit_length()))


def ratio(chance: Fraction) -> str:
    """A chance as `p/q` in lowest terms, or as `0` or `1`."""
    if chance.denominator == 1:
        return decimal(chance.numerator)
    return f"{decimal(chance.numerator)}/{decimal(chance.denominator)}"


def rounded(number: int) -> str:
    """A count in full if it is short, and otherwise plainly marked as rounded."""
    if number < 10**MOST_DIGITS_SHOWN:
        return f"{number:,}"
    leading = Context(prec=4, Emax=MAX_EMAX).create_decimal(decimal(number))
    return f"about {leading:.3e}".replace("+", "")
