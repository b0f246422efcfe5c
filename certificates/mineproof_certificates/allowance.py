"""The limits on the time and the memory that checking a count may take.

A short tree can ask for any amount of either, and only replaying it shows how much. So work is
paid for as it goes, just before it is done. The prices depend on the numbers alone, so a
certificate that passes on one machine passes on all.
"""

from mineproof_certificates.refusal import TooMuchWork

MOST_WORK = 1_000_000_000
"""A unit is one product of short numbers, added into a table: about a quarter of a microsecond."""
MOST_BYTES = 1400 * 2**20
WORK_BETWEEN_REVIEWS = 20_000


def product_price(bits: int, other_bits: int) -> float:
    """The work of multiplying numbers of these lengths. Python uses Karatsuba's method."""
    short, long = (bits, other_bits) if bits < other_bits else (other_bits, bits)
    per_bit = short + 100 if short < 2000 else 24.6 * short**0.585
    return 1 + long * per_bit / 200_000


def division_price(bits: int) -> float:
    """The work of a gcd or a long division, which take time in the square of the length."""
    return 1 + bits * bits / 100_000


def entry_bytes(bits: int) -> int:
    """What it takes to keep numbers of this many bits in all, as one entry of a table."""
    return 200 + bits // 7


class Allowance:
    """The work and the memory that a check has used so far."""

    def __init__(self) -> None:
        self.work, self.bytes, self._next_review = 0.0, 0, 0.0

    def spend(self, work: float, size: int = 0) -> None:
        """Pays for work that is about to be done, and makes sure of room for `size` more bytes."""
        self.work += work
        if self.work > self._next_review or self.bytes + size > MOST_BYTES:
            self._next_review = self.work + WORK_BETWEEN_REVIEWS
            self.review(self.bytes + size)

    def review(self, size: int) -> None:
        """Ends a check that is past a limit. A caller may add to this, as with a time limit."""
        if size > MOST_BYTES:
            raise TooMuchWork("too-much-work", f"it needs over {MOST_BYTES >> 20:,} MiB of memory")
        if self.work > MOST_WORK:
            raise TooMuchWork("too-much-work", f"it needs over {MOST_WORK:,} units of work")
