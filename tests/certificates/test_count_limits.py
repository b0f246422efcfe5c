"""The limits of the count checker, and the prices on which its verdict depends."""

from random import Random

import pytest

from mineproof_certificates import TooMuchWork, allowance, count_claims, parts, proved_claim, replay
from mineproof_certificates.allowance import Allowance, division_price, entry_bytes, product_price
from tests.boards import board, plain
from tests.certificates.plans import column_by_column, one_tree
from tests.certificates.test_count import CHAINS, unique


def test_prices_grow_with_the_digits():
    assert product_price(100, 1000) == product_price(1000, 100) == 2
    assert product_price(1999, 200_000) == 2100
    assert round(product_price(2000, 200_000), 1) == 2100.1
    assert (division_price(1000), entry_bytes(700)) == (11, 300)


def test_work_is_allowed_up_to_the_limit():
    spent = Allowance()
    spent.spend(allowance.MOST_WORK)
    spent.spend(allowance.WORK_BETWEEN_REVIEWS)
    with pytest.raises(TooMuchWork) as refused:
        spent.spend(1)
    assert refused.value.args == ("too-much-work", "it needs over 1,000,000,000 units of work")


def test_memory_is_allowed_up_to_the_limit():
    spent = Allowance()
    spent.bytes += allowance.MOST_BYTES
    spent.spend(1)
    with pytest.raises(TooMuchWork) as refused:
        spent.spend(0, 1)
    assert refused.value.args == ("too-much-work", "it needs over 1,400 MiB of memory")


def test_a_wide_tree_is_stopped_while_it_is_read(monkeypatch):
    monkeypatch.setattr(allowance, "MOST_BYTES", 2**10)
    position = board("?1?1?1?")
    with pytest.raises(TooMuchWork, match=r"^parts\[0\]: it needs over"):
        proved_claim(position, column_by_column(position))


class Bill(Allowance):
    """Adds up the room that is asked for, so that a change to any one request shows."""

    room = 0

    def spend(self, work, size=0):
        self.room += self.bytes + size
        super().spend(work, size)


def bill_for(position, certificate, monkeypatch):
    """The work, the room that was asked for, and the bytes that are held at the end."""
    bill = Bill()
    monkeypatch.setattr(count_claims, "Allowance", lambda: bill)
    proved_claim(position, certificate).to_json()
    return round(bill.work, 6), bill.room, bill.bytes


def at_random(position):
    return one_tree(position, Random(0))


def with_chances(position):
    certificate = column_by_column(position)
    return certificate | {"chances": proved_claim(position, certificate).listed_chances()}


STRIP = board(f"{'?' * 25}/{'?3' * 12}?/{'?' * 25}", 24)


def corner(bits):
    return plain(2**bits, 2**bits, (0, 1, 2), (0, 3, 2), (2, 2, 2), (3, 0, 1), total=9)


@pytest.mark.parametrize(
    ("position", "planner", "bill"),
    [
        (board("???/1??/?3?/??2"), column_by_column, (140.525335, 388794, 2834)),
        (board("?????/?2?3?/?????", 4), at_random, (1110.01909, 3968619, 5887)),
        (board("?????/?2?3?/?????", 3), at_random, (1108.04253, 3956874, 5884)),
        (board(CHAINS, 9), column_by_column, (240.06735, 1059678, 6675)),
        (board(CHAINS, 9), with_chances, (203.88394, 1070048, 5869)),
        (STRIP, column_by_column, (5025.68244, 57328560, 28393)),
        (board("?1?1?", 1), lambda position: unique(position, [0, 2]), (17.04492, 22240, 1217)),
    ],
)
def test_the_bill_for_a_certificate_does_not_change(position, planner, bill, monkeypatch):
    """The figures were recorded from the checker. A rise could refuse a stored certificate."""
    assert bill_for(position, planner(position), monkeypatch) == bill


@pytest.mark.parametrize(
    ("position", "terms", "plain_slot", "bill"),
    [
        (board(CHAINS, 9), 1, 256, (225.3501, 1360394, 5869)),
        (corner(400), 0, 256, (18061.03676, 21869403, 14215)),
        (corner(400), 0, 3232, (67479.34134, 17306158, 14215)),
        (corner(150), 0, 256, (10409.283497, 10971932, 10218)),
    ],
)
def test_the_bill_for_long_numbers_does_not_change(position, terms, plain_slot, bill, monkeypatch):
    """Lower thresholds let a small board take the paths that are meant for large ones."""
    monkeypatch.setattr(parts, "USUAL_TERMS", terms)
    monkeypatch.setattr(replay, "LONGEST_PLAIN_SLOT", plain_slot)
    assert bill_for(position, with_chances(position), monkeypatch) == bill
