"""Whatever plan the count checker accepts, the numbers are those of the spec."""

import copy
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mineproof_certificates import Refusal, proved_claim
from mineproof_spec import enumeration
from tests.analysis.boards import board, small_positions
from tests.certificates.plans import one_tree, plan


def true_claim(position):
    if not (count := enumeration.count(position)):
        return None
    grid = enumeration.probabilities(position)
    texts = [[None if chance is None else str(chance) for chance in row] for row in grid]
    return {"kind": "count", "count": str(count), "probabilities": texts}


def claim_of(position, certificate):
    try:
        return proved_claim(position, certificate).to_json()
    except Refusal:
        return None


def damaged(certificate, random):
    """A copy with one entry of one list changed, dropped or repeated."""
    certificate = copy.deepcopy(certificate)
    lists = [certificate["cells"], *certificate["cells"], *certificate["parts"]]
    if entries := random.choice(lists):
        place = random.randrange(len(entries))
        changes = [[], [entries[place]] * 2, [random.choice(entries)], [random.randrange(-1, 5)]]
        entries[place : place + 1] = random.choice(changes)
    return certificate


@settings(max_examples=max(150, settings().max_examples))
@given(small_positions(), st.integers(0, 999))
def test_any_tree_gives_the_true_numbers_and_no_damage_gives_others(position, seed):
    random, truth = Random(seed), true_claim(position)
    certificate = one_tree(position, random)
    assert claim_of(position, certificate) == truth
    for _ in range(5):
        assert claim_of(position, damaged(certificate, random)) in (None, truth)


@pytest.mark.parametrize("cell", [(0, 0), (0, 2)])
def test_a_step_that_fixes_a_clue_or_a_far_cell_is_refused(cell):
    """The total cannot be met, so it proves any claim."""
    with pytest.raises(Refusal, match="no solution"):
        proved_claim(board("0??", total=3), plan([cell], steps=[{"clause": [1], "by": [2]}]))
