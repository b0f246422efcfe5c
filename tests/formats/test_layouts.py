"""A layout reads with no board beside it."""

import pytest

from mineproof.formats.layouts import parse_layout
from tests.formats.samples import MINES
from tests.formats.test_certificate_files import WITNESSES


@pytest.mark.parametrize("kind", WITNESSES)
def test_a_layout_gives_its_size_and_mines(kind):
    assert parse_layout(WITNESSES[kind])[:3] == (3, 4, tuple(map(tuple, MINES)))


def test_a_legend_names_the_mines():
    assert parse_layout("..Q\n...", legend="mine=Q").mines == ((0, 2),)
