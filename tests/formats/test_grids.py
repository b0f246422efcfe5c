"""A grid is read by its shape and by convention. It is read rightly, or asked about."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest

from mineproof.errors import InputError
from mineproof.formats import as_board, conventions, parse_board
from mineproof.formats.instance_json import position_from_json
from mineproof.formats.sheet import Sheet
from tests.formats.asking import answers, offered
from tests.formats.dressing import dressed

SAMPLES = Path(__file__).parents[1] / "data" / "boards"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


def board(rows, total=None):
    return Sheet(rows.split("/"), total).position()


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_gives_its_reading_and_says_which(name):
    notes = []
    found = parse_board((SAMPLES / name).read_bytes(), name=name, note=notes.append)
    assert found == position_from_json(EXPECTED[name])
    assert notes[0].startswith(f"{name}: read as ")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("UUUU\nUUMU\nUU1U", "????/??F?/??1?"),
        ("EEE\nB1E\nB1M", "???/01?/01F"),
        ("Title\n----\n1211", "????/1211"),
        ("Board\n-----\n01???", "01???"),
        ("##M#\n#MM#\n1221", "??F?/?FF?/1221"),
        ("hidden,hidden\n1,mine", "??/1F"),
        ("■■9\n□1■", "??F/01?"),
        ("⬜⬜2️⃣\n🚩1️⃣0️⃣", "??2/F10"),
        ("||:one:||||:bomb:||\n:one: :one:", "1F/11"),
        ('["*1 1*"]', "F101F"),
        ('[" 1*", " 11"]', "01F/011"),
        ('["1*1", "111", "   "]', "1F1/111/000"),
        ('["1 * 1", "1 1 1"]', "1F1/111"),
        ('["  01?", "  01?"]', "01?/01?"),
        ("+------+\n|1*22*1|\n| 123*2|\n+------+", "1F22F1/0123F2"),
        ("┌───┬───┐\n│ 1 │ ■ │\n├───┼───┤\n│ ■ │ ■ │\n└───┴───┘", "1?/??"),
        ("| | |\n|-|-|\n|?|1|\n|?|?|", "?1/??"),
        ("[1][ ]\n[ ][ ]", "1?/??"),
        (" 123\n1??1\n2???\n3???", "??1/???/???"),
        ("2 ? ? 1\n1 ? ? ?\n  a b c", "??1/???"),
        ("  0 1 2\n0     1\n1     0", "??1/??0"),
        ("0 1 2 3\n? ? ? ?", "0123/????"),
        ("2 3\n# 1 x\n# 1 1", "?1F/?11"),
        (" 0 1F\n001 1", "?0?1F/001?1"),
        ("? ?\n-1 2", "??/?2"),
        ("\t\t2\n4\tF\t4", "??2/4F4"),
        ("3 2\nx 1 x\nx x x", "?1?/???"),
        ("2x3\n_1_\n___\n\nYour move:", "?1?/???"),
        ("2 3\n?,1,?\n?,?,?", "?1?/???"),
    ],
)
def test_shape_and_symbols_are_worked_out(text, rows):
    assert parse_board(text) == board(rows)


@pytest.mark.parametrize(
    "text", ["2\n?1?\n???", "?1?\n???\n2\n", "2 3 2\nU1U\nUUU", "2,3\n2\n?1?\n???"]
)
def test_a_total_may_stand_on_a_line_of_its_own(text):
    assert parse_board(text) == board("?1?/???", 2)


@pytest.mark.parametrize(
    "text",
    [
        "array([[ 0,  1, -1],\n       [ 0,  1, -1]], dtype=int8)",
        "array([[ 0.,  1., nan],\n       [ 0.,  1., nan]])",
        "[[np.int64(0), np.int64(1), np.int64(10)], [0, 1, 10]]",
        "let board: Vec<Vec<i32>> = vec![\n  vec![0, 1, 10],\n  vec![0, 1, 10],\n];",
        "int[][] b = new int[][] {\n  new int[] {0, 1, -1}, // top\n  {0, 1, -1}\n};",
        "[][]int{{0, 1, -1}, {0, 1, -1}}",
        "{{'0', '1', '?'}, {'0', '1', '?'}}",
        "val b = listOf(listOf(0, 1, -1), listOf(0, 1, -1))",
        "B = [0 1 -1; 0 1 -1];",
        "['0', '1', '?']\n['0', '1', '?']",
        "[0 1 -1]\n[0 1 -1]",
        'steps = [[0, 1], [1, 0]]\nboard = [list("01?"), list("01?")]',
        'board = """\n01?\n01?\n"""',
        "map: `0 1 ?\n      0 1 ?`,",
        'board = """01?\n           01?"""',
        '"""A test.\nOf a solver."""\nboard = [[_0, _1, _U], [0, 1, Cell.HIDDEN]]',
        '"01?\\n" +\n"01?\\n";',
        "{board: [[0, 1, -1], [0, 1, -1]]}",
        '{"rows": 2, "cols": 3, "grid": [0, 1, -1, 0, 1, -1]}',
        "UNKNOWN = 99\nboard = [[0, 1, 99], [0, 1, 99]]",
        "param r := 2;\nparam c := 3;\nparam game: 1 2 3 :=\n1 0 1 .\n2 0 1 .\n;",
        "% game = array2d(1..1, 1..1, [\n% ]);\ngame = [| 0, 1, X | 0, 1, X |];",
        "b = [[0, 1, #], [0, 1, #]]  # ]",
        "int X = -1;\nint game[1..2, 1..3] = [[0, 1, X], [0, 1, -1]];",
        "problem(P) => P = {{0, 1, _}, {0, 1, _}}.",
    ],
)
def test_a_matrix_is_found_in_code(text):
    assert parse_board(text) == board("01?/01?")


def test_code_is_never_run(tmp_path):
    trace = tmp_path / "trace"
    assert parse_board(f"open({str(trace)!r}, 'w')\nboard = [[1, None]]") == board("1?")
    assert not trace.exists()


def test_a_python_value_is_read_by_the_same_conventions():
    assert as_board([["B", "1", "E"], ["B", "1", "M"]]) == board("01?/01F")


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("?1.\n?1.", ["?1?/?1?", "?10/?10"]),
        ("19\n11", ["1?/11", "1F/11"]),
        ("[[1, -1, 9]]", ["1?F", "1F?"]),
        ("QQQQ\n1211", ["????/1211", "FFFF/1211"]),
        (" 1*\n 11\n1* \n11 ", ["01F/011/1F0/110", "1F/11/1F/11"]),
        ("  1*1\n11211\n*1", ["001F1/11211/F1000"]),
        ("  1* \n1211 ", ["001F0/12110"]),
        ('["U1 ", "11 "]', ["?10/110", "?1/11"]),
        ("U,1,\n1,1,", ["?10/110"]),
        ('["  1?", "  1?"]', ["001?/001?", "1?/1?"]),
        ("1 2 3 4 5\n? ? ? ? ?", ["12345/?????", "?????"]),
        ("-----\n01???\n-----", ["?????/01???/?????", "01???"]),
        ("b = [[0, -1], [0, 0]]", ["0?/00", "SF/SS"]),
        ("-1\n-1", ["?/?", "?1/?1"]),
    ],
)
def test_a_refusal_prints_the_options_for_each_reading(text, readings):
    assert set(answers(text)) >= set(map(board, readings))


@pytest.mark.parametrize(
    ("legend", "text", "rows"),
    [
        ("hidden=U_,mine=M!,zero=B,safe=o", "U_M!\nbo12", "??FF/0S12"),
        ("hidden=blank", "1 1\n111", "1?1/111"),
        ("'hidden=*,mine=?'", "*1?", "?1F"),
        ("hidden=x,mine=X", "x1X", "?1F"),
        ("mine=-1,hidden=-2", "[[1, -1, -2]]", "1F?"),
        ("hidden=-1", "11\n1F", "11/1F"),
        ("hidden=0,mine=1", "0010\n0001", "??F?/???F"),
        ("hidden=closed", "closed,closed\n1,1", "??/11"),
    ],
)
def test_a_legend_has_the_last_word(legend, text, rows):
    assert parse_board(text, legend=legend) == board(rows)


@pytest.mark.parametrize(
    ("legend", "cause"),
    [("covered=U", "not a role"), ("hidden=", "not a role"), ("hidden=U,mine=U", "one role")],
)
def test_a_bad_legend_is_named(cli, legend, cause):
    ran = cli("convert", "-", "--to", "grid", "--legend", legend, stdin="U1")
    assert ran.status == 2 and cause in ran.err


def outcome(text, meant, legend=None):
    try:
        return "right" if parse_board(text, legend=legend) == meant else "misread"
    except InputError as error:
        has_answer = offered(str(error)) and meant in answers(text, legend=legend)
        return "asked" if has_answer else "refused"


def outcomes(seeds):
    found = Counter()
    for seed in seeds:
        text, meant, legend = dressed(random.Random(seed))
        found[outcome(text, meant)] += 1
        found[f"{outcome(text, meant, legend)} with its legend"] += 1
    return found


@pytest.mark.parametrize("count", [250, pytest.param(10_000, marks=pytest.mark.slow)])
def test_a_board_in_any_dress_is_read_rightly_or_refused(count):
    found = outcomes(range(count))
    assert found["misread"] == found["misread with its legend"] == 0
    assert found["right"] > 0.5 * count
    assert found["right"] + found["asked"] > 0.99 * count
    assert found["right with its legend"] > 0.99 * count


def test_that_property_catches_a_wrong_convention(monkeypatch):
    monkeypatch.setitem(conventions.SURE, "u", "S")
    assert outcomes(range(60))["misread"]


def test_no_reading_is_chosen_for_having_a_solution():
    """With `x` hidden this board has solutions, and with `x` a mine it has none."""
    assert parse_board("0 x ?\n0 0 ?") == board("0F?/00?")
    assert set(answers("1 9 9\n1 1 1")) == {board("1??/111"), board("1FF/111")}
