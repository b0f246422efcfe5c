"""`check` takes JSON as it stands, and a layout as its list of mines."""

import pytest

from mineproof.errors import InputError
from mineproof.formats.certificate_files import parse_certificate
from mineproof.formats.drawing import draw
from tests.formats.samples import BOARDS, FULL, LAYOUTS, MINES, PLAIN

WITNESSES = {
    **LAYOUTS,
    "grid": "01*?\n01?2\n???*",
    "flags": "total 2\n01F.\n01.2\nS..f",
    "crosses": ". . x .\n. . . .\n. . . X",
    "minesweepr": ".1*x\n.1x2\nxxx*",
    "csv": "0,1,*,\n0,1,,2\n,,,F",
    "ms-toollib": "0,1,-1,1\n0,1,2,2\n0,0,1,-1",
    "zeros and ones": "0010\n0000\n0001",
    "nines": "[[0, 1, 9, 1], [0, 1, 2, 2], [0, 0, 1, 9]]",
    "booleans": "b = [[False, False, True, False], [False, False, False, False],\n"
    "[False, False, False, True]]",
    "lost game": "4x3x2\n01?H\n01H2\nHHHM",
    "pzprv3": BOARDS["pzprv3"][0],
    "drawing": f"YES\n{draw(FULL, mines=MINES, solved=True)}\nchecked",
}


@pytest.mark.parametrize("kind", WITNESSES)
def test_a_layout_is_its_list_of_mines(kind):
    assert parse_certificate(WITNESSES[kind], PLAIN) == {"mines": MINES}


@pytest.mark.parametrize("kind", WITNESSES)
def test_a_layout_of_another_size_is_refused(kind):
    larger = PLAIN._replace(instance=PLAIN.instance._replace(rows=4))
    with pytest.raises(InputError, match="the layout is 3 x 4, but the board is 4 x 4"):
        parse_certificate(WITNESSES[kind], larger)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('{"mines": [[0.5, true]]}', {"mines": [[0.5, True]]}),
        ('```json\n{"mines": []}\n```', {"mines": []}),
        ("[[0, 1]]", [[0, 1]]),
        ("null", None),
        ("11", 11),
        ('"yes"', "yes"),
    ],
)
def test_any_json_is_left_for_the_checker(text, value):
    assert parse_certificate(text, PLAIN) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ('{"mines": [', "cut off"),
        ('{"mines": [], "mines": []}', "twice"),
        ("trust me", "neither JSON nor a layout"),
        (draw(PLAIN, mines=MINES, focus=[(0, 0)]), "not show the whole board"),
    ],
)
def test_what_is_neither_is_bad_input(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_certificate(text, PLAIN)


def test_check_judges_a_layout(cli, tmp_path):
    board = tmp_path / "board.txt"
    board.write_text(BOARDS["grid"][0])
    assert cli("check", board, "-", stdin=LAYOUTS["mbf"]).status == 0
    assert cli("check", board, "-", stdin=cli("solve", board).out).status == 0
    assert cli("check", board, "-", stdin="..*.\n....\n..*.").status == 1
