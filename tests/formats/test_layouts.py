"""A layout reads with no board beside it, with its first click if it records one."""

import pytest

from mineproof.errors import InputError
from mineproof.formats import parse_board
from mineproof.formats.dialects import replay
from mineproof.formats.layouts import parse_layout
from tests.formats.asking import answers
from tests.formats.samples import LAYOUTS, MINES
from tests.formats.test_certificate_files import WITNESSES

CELLS = tuple(map(tuple, MINES))


@pytest.mark.parametrize("kind", WITNESSES)
def test_a_layout_gives_its_size_and_mines(kind):
    assert parse_layout(WITNESSES[kind])[:3] == (3, 4, CELLS)


@pytest.mark.parametrize(
    ("data", "start"),
    [
        (LAYOUTS["tatham"], (1, 0)),
        (LAYOUTS["rawvf"] + b"0.01 lr (40 0)\n0.02 lr (20 40)\n", (2, 1)),
        (LAYOUTS["rawvf"] + b"0.01 lr 1 2 (3 20)\n", (1, 0)),
        ('{"rows": 3, "cols": 4, "mines": [[2, 3], [0, 2]], "start": [2, 0]}', (2, 0)),
        (LAYOUTS["rawvf"].replace(b"Events:", b"") + b"0.01 lr (0 0)\n", (0, 0)),
        (LAYOUTS["mbf"], None),
    ],
)
def test_the_first_click_is_a_row_and_a_column(data, start):
    assert parse_layout(data) == (3, 4, CELLS, start)


@pytest.mark.parametrize("text", ["..Q.\n....\n...Q", "..#.\n....\n...#"])
def test_a_symbol_that_may_be_a_mine_is_asked_about(text):
    assert (3, 4, CELLS, None) in answers(text, parse_layout)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("01??\n01?2\n???*", r"no whole layout: the number at \(0, 1\)"),
        ("total 3\n..*\n...", "it shows 1 mine of 3"),
        ('{"rows": 1, "cols": 1, "clues": []}', "a board, and not a layout"),
        ('{"rows": 1, "cols": 1, "mines": [], "start": [0, 1]}', "off the board"),
    ],
)
def test_a_position_is_no_layout(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_layout(text)


@pytest.fixture(scope="module")
def recorded():
    """A short game that ms-toollib itself records, as an `.evf` file."""
    ms_toollib = pytest.importorskip("ms_toollib")
    video = ms_toollib.BaseVideo([[0, 1, -1, 1], [0, 1, 2, 2], [0, 0, 1, -1]], 16)
    for r, c in (2, 1), (0, 2):
        video.step("lc", (16 * r, 16 * c))
        video.step("lr", (16 * r, 16 * c))
    video.generate_evf_v4_raw_data()
    return bytes(video.raw_data)


@pytest.mark.parametrize("name", ["game.EVF", "standard input"])
def test_a_replay_gives_its_layout_and_first_click(recorded, name):
    assert parse_layout(recorded, name=name) == (3, 4, CELLS, (2, 1))


@pytest.mark.parametrize("kind", replay.KINDS)
def test_a_damaged_replay_is_refused_and_leaves_nothing(recorded, kind, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="ms-toollib"):
        parse_board(recorded[:20], name=f"game.{kind}")
    assert not list(tmp_path.iterdir())


def test_without_the_extra_a_replay_says_what_to_install(monkeypatch):
    monkeypatch.setattr(replay, "find_spec", lambda name: None)
    with pytest.raises(InputError, match="pip install ms-toollib"):
        parse_board(b"*rmv\0\1")
