from collections import Counter

import pytest

from mineproof.base.geometry import neighbours
from mineproof.strategy.fifty_fifties import threats, unresolvable
from mineproof_spec.game import hidden_cells, solutions
from tests.boards import board
from tests.strategy.boards import risks_of, small_position


def found_in(position):
    return list(unresolvable(position, risks_of(position)))


def looks_the_same(position, one, other, changed):
    """Whether no cell but the changed ones could show a number that tells two solutions apart."""
    rows, cols, _ = position.instance
    around = (neighbours(rows, cols, cell) for cell in set(hidden_cells(position)) - one - changed)
    return all(len(one.intersection(some)) == len(other.intersection(some)) for some in around)


@pytest.mark.parametrize(
    ("picture", "total", "either", "other"),
    [
        ("??", 1, [(0, 0)], [(0, 1)]),
        ("??F???/13F???", 4, [(0, 0)], [(0, 1)]),
        ("??1/??2/12F", 3, [(0, 0), (1, 1)], [(0, 1), (1, 0)]),
        ("??/22/??", 2, None, None),
        ("??/11/00/11/??", 2, [(0, 0)], [(0, 1)]),
        ("?1???", 2, None, None),
        ("???/12?", 2, [(0, 2)], [(1, 2)]),
    ],
)
def test_known_shapes(picture, total, either, other):
    expected = [(tuple(either), tuple(other))] if either else []
    assert found_in(board(picture, total))[:1] == expected


def test_each_one_named_pairs_off_all_the_solutions():
    sizes = Counter()
    for position in [board("??1/??2/12F", 3), *map(small_position, range(400))]:
        for either, other in found_in(position):
            layouts, changed = set(solutions(position)), {*either, *other}
            sizes[len(either)] += 1
            for layout in layouts:
                assert layout & changed in ({*either}, {*other})
                assert layout ^ changed in layouts
                assert looks_the_same(position, layout, layout ^ changed, changed)
    assert sizes[1] and sizes[2]


def test_a_threat_counts_the_solutions_that_have_a_twin():
    seen = 0
    for position in map(small_position, range(40)):
        layouts = set(solutions(position))
        for cells, walls, lost in threats(position, risks_of(position)):
            changed, seen = set(cells), seen + 1
            twins = [
                layout
                for layout in layouts
                if layout & changed == set(cells[: len(cells) // 2]) and layout.issuperset(walls)
            ]
            assert lost == len(twins)
            assert all(one ^ changed in layouts for one in twins)
            assert all(looks_the_same(position, one, one ^ changed, changed) for one in twins)
    assert seen > 20
