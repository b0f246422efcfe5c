"""Each format reads as its maker means it, however it was saved, and no reading is guessed."""

import textwrap
from pathlib import Path

import numpy
import pytest

from mineproof.errors import InputError
from mineproof.formats import as_board, parse_board, read_board
from mineproof_certificates import Undecodable
from mineproof_spec import MinesweeperInstance, Position
from tests.formats.samples import BOARDS, FLAGGED, FULL, HOLED, LAYOUTS, PLAIN

STORED = Path(__file__).parents[1] / "data" / "stored"

HABITS = {
    "as it is": str,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no last newline": lambda text: text.rstrip("\n"),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "indented": lambda text: textwrap.indent(text, "    "),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "fence": lambda text: f"Is there a solution?\n```text\n{text}```\nThanks!\n",
    "title": lambda text: f"Puzzle 7, from Tuesday\n\n{text}",
    "heading": lambda text: f"# Mein Rätsel\n{text}".encode("cp1252"),
}


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("format", BOARDS)
def test_a_format_is_recognised_however_it_is_saved(format, habit):
    text, board = BOARDS[format]
    saved = HABITS[habit](text)
    assert parse_board(saved) == parse_board(saved, format=format) == board


@pytest.mark.parametrize("format", sorted(BOARDS.keys() - {"json", "matrix", "code"}))
def test_letter_case_does_not_matter(format):
    text, board = BOARDS[format]
    assert parse_board(text.swapcase()) == board


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("0 1 ? ?\n0 1 ? 2\n? ? ? ?", PLAIN),
        ("\t01??\n\t01?2\t\n\t????", PLAIN),
        ("01??/01?2/????", PLAIN),
        ("０１？？\n0\u00a01 ? 2\n????\u200b", PLAIN),
        ("Board\n=====\n01??\n// the second row\n01?2\n????", PLAIN),
        ("01*?\n01?2\ns???\n2 mines", FULL),
        ("Mines: 2\n```\n01F?\n01?2\nS???\n```", FULL),
        ("# total 2\n01??\n01?2\n????", PLAIN),
        ("from https://puzz.link/p?mines/2/1/1g\n01??\n01?2\n????", PLAIN),
        (".1*x .1x2 xxxx", FLAGGED),
        (".\t1\t*1\t#\n.\t1\t#\t2\n#\t#\t#\t#", FLAGGED),
        ("3\n4\n0 1 . .\n0 1 . 2\n. . . .", PLAIN),
        ("3 4\n0 1 - -\n0 1 - 2\n- - - -", PLAIN),
        ("Total: 2 mines\n01F?\n01?2\nS???", FULL),
        ("0;1;;\n0;1,0;;2\n;;;", PLAIN),
        ("sep=;\n0;1;;\n0;1;;2\n;;;", PLAIN),
        ('"0.0", "1.0", "", ""\n0,1E+00,NULL,2\nnan,,,', PLAIN),
        ("0 1.0 -1 -1\n0 1 -1 2\n-1 -1 -1 -1", PLAIN),
        ("0 1 10 10\n0 1 10 2\n10 10 10 10", PLAIN),
        ("Report,,,,\n,,,,\n0,1,?,?,\n0,1,?,2,\n?,?,?,?,\n,,,,", PLAIN),
        ("total,2,,\n0,1,F,\n0,1,,2\nS,,,", FULL),
        ("A,B,C,D\n0,1,,\n0,1,,2\n,,,", PLAIN),
        (",A,B,C,D\n1,0,1,,\n2,0,1,,2\n3,,,,", PLAIN),
        ('["01??", "01?2", "????"]', PLAIN),
        ("3 4\n01??\n01?2\n????", PLAIN),
        ("[[0, 1, None, None], [0, 1, '?', 2], [None, None, None, None]]", PLAIN),
        ("[[ 0  1 -1 -1]\n [ 0  1 -1  2]\n [-1 -1 -1 -1]]", PLAIN),
        (
            '{"rows": 3.0, "cols": 4, "clues": [[0,0,0.0], [0,1,1], [1,0,0], [1,1,1], [1,3,2.00]]}',
            PLAIN,
        ),
        ("game = [| 0,1,X,X | 0,1,X,2 /* c = 1 */ | X,X,X,X |];", PLAIN),
        ("http://pzv.jp/p.html?mines/v:/4/3/01h01g2./", HOLED),
        ("See <https://puzz.link/p?mines_edit/4/3/01h01g2.zz>", HOLED),
        ("pzprv3/mines/3/4/0 1 . . /0 1 . 2 /- . . . /", HOLED),
    ],
)
def test_a_board_reads_as_people_type_it(text, board):
    assert parse_board(text) == board


@pytest.mark.parametrize("text", [",,\n,1,\n,,\n", "\t\t\n\t1\t\n\t\t\n", "Title\n;;\n;1;\n;;"])
def test_wholly_empty_rows_are_hidden_cells(text):
    assert parse_board(text) == Position(MinesweeperInstance(3, 3, ((1, 1, 1),)))


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("?1.\n?1.", "dots", "minesweepr"),
        ("010\n101", "bits", "grid"),
        ("0 1 \n111 \n0  1", "bits", "text"),
        ("2\n1\n.\n1", "hakank", "dots"),
        ("2 3 1\n# # #\n1 1 1", "janko", "zig-minesolver"),
        ("3 3 2\n1??\n???\n??1", "janko", "grid"),
        ("[[1, -1, 10]]", "matrix", "ms-toollib"),
        (",0,1\n0,1,\n1,,", "csv", "labelled-csv"),
        ("row,a1,a2\n0,1,\n1,,", "csv", "labelled-csv"),
        ("0,1\n1.0,\n,", "csv", "labelled-csv"),
    ],
)
def test_two_readings_are_refused_with_both_names(text, first, second):
    with pytest.raises(InputError, match=f"--from {first} .* --from {second} "):
        parse_board(text)
    assert parse_board(text, format=first) != parse_board(text, format=second)


def test_a_suffix_settles_a_reading():
    assert parse_board("010\n101", name="x.BITS") == Undecodable("010101")
    assert parse_board("010\n101", name="x.grid").instance.cols == 3
    assert parse_board("10\n11", name="x.csv") == parse_board("?\nF")
    assert parse_board("", name="x.bits") == Undecodable("")


@pytest.mark.parametrize("format", LAYOUTS)
def test_a_layout_read_as_a_board_is_the_game_won(format):
    assert parse_board(LAYOUTS[format]) == parse_board("total 2\n01F1\n0122\n001F")


def test_the_reading_taken_is_noted_with_what_was_left_out():
    notes = []
    board = parse_board("Sunday\ntotal 1\n1.\n", name="b.txt", total=0, note=notes.append)
    [note] = notes
    assert board.total == 0
    assert note.startswith("b.txt: read as a grid of dots (. is hidden")
    assert "skipped the title 'Sunday'" in note and "replaces the file's 1" in note


def test_mines_counted_in_a_title_are_not_dropped_in_silence():
    notes = []
    assert parse_board("Expert (99 mines)\n?1", note=notes.append).total is None
    assert "not a total" in notes[0]


def test_instance_json_needs_no_note():
    assert parse_board(BOARDS["json"][0], note=pytest.fail) == FULL


def test_an_ill_formed_instance_is_a_valid_input():
    board = parse_board('{"rows": 0, "cols": 1, "clues": [[5, 5, 9], [5, 5, 9]]}')
    assert board.instance == (0, 1, ((5, 5, 9), (5, 5, 9)))


@pytest.mark.parametrize("name", ["instance-v1.json", "instance-unversioned.json", "grid-v1.txt"])
def test_stored_files_still_open(name):
    instance = MinesweeperInstance(3, 4, ((0, 1, 1), (2, 2, 1)))
    assert read_board(STORED / name) == Position(instance, ((0, 0),), ((1, 1),), 2)


NESTED = [[0, 1, -1, -1], [0, 1, -1, 2], [-1, -1, -1, -1]]


@pytest.mark.parametrize(
    "value",
    [
        PLAIN,
        PLAIN.instance,
        PLAIN.instance._asdict(),
        NESTED,
        numpy.array(NESTED, dtype="int8"),
        numpy.where(numpy.array(NESTED) < 0, numpy.nan, NESTED),
        numpy.array([list("01??"), list("01?2"), list("????")]),
        [list(row) for row in numpy.array(NESTED)],
        "01??\n01?2\n????",
    ],
)
def test_python_values_are_boards(value):
    assert as_board(value, total=2) == PLAIN._replace(total=2)


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (None, "not null"),
        (MinesweeperInstance(1, 1, ((0, -1, 0),)), "col of clues.0. .* negative -1"),
        (Position((1, 1, ())), "holds a MinesweeperInstance"),
        (PLAIN._replace(total=True), "boolean"),
        (numpy.zeros(3), "2 dimensions"),
        (numpy.zeros((2, 2), dtype=bool), "boolean"),
        (numpy.broadcast_to(0, (10**6, 10**6)), "10,000,000 cells"),
        ([[1, 0.5]], "row 0, column 1: the float 0.5"),
        (Undecodable("012"), "not 0 or 1"),
    ],
)
def test_a_bad_python_value_is_named(value, cause):
    with pytest.raises(InputError, match=cause):
        as_board(value)
