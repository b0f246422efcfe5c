"""The count checker's long numbers, each against a plain way to get the same."""

from fractions import Fraction
from math import comb, prod

import pytest

from mineproof_certificates import digits, weighing
from mineproof_certificates.allowance import Allowance
from mineproof_certificates.polynomials import Sparse, coefficients, slot_for, value_of


@pytest.mark.parametrize("number", [0, 7, 2**1800 - 1, 2**1800, 3**2500, 10**3000, 2**9001 - 1])
def test_decimal_agrees_with_python(number):
    assert digits.decimal(number) == str(number)


def test_decimal_has_no_limit_on_length():
    assert digits.decimal(10**5000 + 12) == "1" + "0" * 4998 + "12"


@pytest.mark.slow
def test_a_number_may_have_over_a_million_digits():
    assert digits.rounded(10**1_000_000) == "about 1.000e1000000"


def test_a_chance_is_written_in_lowest_terms():
    assert [digits.ratio(Fraction(n, 6)) for n in (0, 3, 4, 6)] == ["0", "1/2", "2/3", "1"]


def test_only_a_long_count_is_rounded():
    assert digits.rounded(10**30 - 1) == ",".join(["999"] * 10)
    assert digits.rounded(10**30) == "about 1.000e30"
    assert digits.rounded(123_550 * 10**30 - 1) == "about 1.235e35"
    assert digits.rounded(123_460 * 10**30) == "about 1.235e35"


def test_a_slot_is_the_fewest_whole_bytes_that_hold_the_power():
    assert [slot_for(bits) for bits in (0, 7, 8, 15, 16, 64)] == [8, 8, 16, 16, 24, 72]


@pytest.mark.parametrize("terms", [[], [1], [0, 255], [65535, 0, 1], [258, 1, 0, 256] * 5])
def test_coefficients_are_read_back(terms):
    value = value_of(terms, 16)
    assert value == sum(term << 16 * power for power, term in enumerate(terms))
    assert coefficients(value, 16) == terms
    assert coefficients(value, 0) == [value]
    assert (Sparse(value, 16), Sparse(value, 16) * 3**50) == (value, value * 3**50)


@pytest.mark.parametrize("far", [0, 1, 5, 40, 10**20])
@pytest.mark.parametrize(("left", "length"), [(0, 1), (0, 3), (2, 4), (6, 7), (5, 9)])
def test_weights_are_in_proportion_to_the_binomials(far, left, length):
    true = [comb(far, left - i) if i <= left else 0 for i in range(length)]
    weights = weighing.far_weights(far, left, length, Allowance())
    assert [Fraction(w, sum(weights)) for w in weights] == [Fraction(w, sum(true)) for w in true]


def test_weights_stay_short_on_a_vast_board():
    assert weighing.far_weights(10**20, 10**9, 2, Allowance()) == [10**20 - 10**9 + 1, 10**9]


@pytest.mark.parametrize("length", range(6))
def test_a_product_by_halves(length):
    assert weighing.product([2, 3, 5, 7, 11][:length]) == prod([2, 3, 5, 7, 11][:length])


@pytest.mark.parametrize(
    ("n", "k"), [(9, 4), (2003, 1000), (2048, 1025), (47 * 47, 1100), (10**20, 1000)]
)
def test_a_binomial_from_its_primes(n, k):
    assert weighing.binomial(n, k) == comb(n, k)
