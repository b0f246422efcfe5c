"""Bad input gets one short message with the file, the place and the cause."""

import pytest

from mineproof.base import limits
from mineproof.errors import InputError
from mineproof.formats import parse_board, read_board
from tests.formats import fuzz


def instance(clues="[]", more=""):
    return f'{{"rows": 2, "cols": 2, "clues": {clues}{more}}}'


MINEGAULER = '{"x_size": 2, "y_size": %d, "mine_coords": []}'

BAD = [
    (" \n\t\n", "it is empty"),
    ("just some words", "no board"),
    (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
    ("?1?".encode("utf-16")[:-1], "broken UTF-16"),
    ("?1?\n\n??", "line 3 has 2 cells, but line 1 has 3"),
    ("Title\n```\n?1?\n?q?\n```", "line 4: 'q' is not a cell"),
    ("```\n?1?", "line 1: this fence is never closed"),
    ("```\n?1\n```\n```\n?2\n```", "line 4: a second fenced block"),
    ("1ab?\n????", "line 1: '1ab?' is neither a row"),
    ("?1?\nthe end", "line 2: 'the' is not a cell"),
    ("# # #\n? 1 ?", "line 1: '#' is not a cell"),
    ("?\x1b[2J?", r"line 1: '\x1b' is not a cell"),
    ("total -1\n?1", "line 1: '-1' is not a whole number"),
    ("total 1.5\n?1", "line 1: '1.5' is not a whole number"),
    ("total 1\n?1\ntotal 2", "line 3: 'total 2' differs"),
    ("total 2\n2x1x1\nH1", "two different totals"),
    ("# *2 #\n1 1 1", "line 1: '*2': a cell may hold only one mine"),
    ("3x2x1\nH1\nHH\nHH", "line 1: the header gives 2 rows and 3 columns, but 3 x 2 follow"),
    ("3\n3\n.1.\n...", "the header gives 3 rows"),
    ("2 3\n*..\n...\n1 1\n*\n", "line 4: a second board starts"),
    ("3\n???\n?1?\n???", "line 1: 3 may be the size or the total"),
    ("?1?\n???\n1", "line 3 has 1 cell"),
    ("? ? 1\n ? 1 ?\n? ? ?", "line 2: the rows are staggered, and a hexagonal board"),
    ("1þ\n11".encode("cp1252"), "line 1: 'þ' is not a cell, and the file is not UTF-8"),
    ("b = [[[1], [1]], [[1], [1]]]", "line 1: a board has only two dimensions"),
    ("b = [[1, -1]] * 3", "line 1: the matrix is computed, and no code is run"),
    ("a = [[1, -1]]\nb = [[1, 1]]", "line 2: a second board starts"),
    ("b = [[1, -1]],\n[1, 1]]", "line 2: this ] closes no list"),
    ("mines = [(0, 1), (2, 3)]", "a list of cells"),
    ("r = 2; c = 2; b = [[1, -1]];", "names 2 rows and 2 columns, but has 1 x 2"),
    ('{"topology": "hex", "board": [[1, -1]]}', "'hex', and only grids of squares"),
    ('{"x_size": 1, "y_size": 1, "mine_coords": [[0, 0], [0, 0]]}', "only one mine"),
    ('{"x_size": 1, "y_size": 1, "mine_coords": [], "reach": 4}', "just 8 neighbours"),
    ('{"x_size": 1, "y_size": 1, "mine_coords": [], "type": "split_cell"}', "split cells"),
    ('{"x_size": 2, "y_size": 1, "mine_coords": [[0, 1]]}', "(1, 0) is off the board"),
    ("9x9n10#12345", "no mines yet"),
    ("9x9:r10,u,abc", "no mines yet"),
    ("4x4:0,0,u001", "take 4 digits, but 3 follow"),
    ("4x4:4,0,u0001", "the first click is off the board"),
    ("99999x99999:0,0,u0", "10,000,000 cells"),
    ("rows: 2\ncolumns: 2\nmines: 1\n[view]\nU1", "the header gives 2 rows"),
    ("rows: 1\ncolumns: 2\n[view]\nU1", "no line `mines:`"),
    ("2 4 1\n- 1 - -", "the header gives 2 rows"),
    ("r=1;c=2;\ngame=array2d(1..r,1..c,[X,", "line 2: the matrix is cut off"),
    ("r=2;c=2;game=array2d(1..r,1..c,[X,1]);", "has 2 cells, where it needs 2 x 2"),
    ("game=array2d(1..1,1..2,[X,\n0.5]);", "row 0, column 1: '0.5' is not a cell"),
    ("game=array2d(1..r,1..2,[X,1]);", "'r' is given no value"),
    ("https://puzz.link/p?nurikabe/2/1/1g", "'nurikabe'"),
    ("https://puzz.link/p?mines/2/1/1g1", "more cells than"),
    ("https://puzz.link/p?mines/2/1/a", "'a' is not a cell"),
    ("https://puzz.link/p?mines/99999/99999/", "10,000,000 cells"),
    ("Width: 2\nHeight: 1\nMines: 2\nBoard:\n*0", "line 3: the count of mines differs"),
    ("Width: 2\nHeight: 2\nMines: 1\nBoard:\n*0", "the header gives 2 rows"),
    ("1,2\n1", "line 2 has 1 cell,"),
    ("q,q\n?,1", "line 1, field 1: 'q' is not a cell"),
    ("99,100\n1,1", "line 1, field 1: '99' is not a cell"),
    ("U,U,about 1\nU,1,1", "line 1, field 3: 'about 1' is not a cell"),
    ("1,-2", "line 1, field 2: '-2' is not a cell"),
    ("1.5,1", "field 1: '1.5' is not a cell"),
    ("TRUE,FALSE\n1,", "'TRUE' is not a cell"),
    ("1,1\n#DIV/0!,\n1,1", "line 2, field 1"),
    ('1,"2', "broken quotes"),
    ("Report,,\n,,\n,1,", "line 2: this empty row may be a gap"),
    ("row,col,count\n0,1,1", "a list of cells"),
    ("[]", "no board"),
    ("[[1, true]]", "the boolean true"),
    ("[[1, [2]]]", "a list of 1"),
    ("[1, 2]", "row 0 must be a list"),
    ("[" * 100_000, "nested too deeply"),
    (instance()[:-3], "line 1, column 33: the JSON is cut off"),
    (instance().replace("clues", "cleus"), "unknown field 'cleus'; did you mean 'clues'?"),
    ('{"rows": 1, "cols": 1}', "no field 'clues'"),
    (instance("null"), "clues must be a list, not null"),
    (instance("[[0, 0]]"), "clues[0] must be [row, col, count], not a list of 2"),
    (instance('[[0, 0, 0], "abc"]'), "clues[1] must be"),
    (
        instance("[[0, 0, 1.5]]"),
        "the count of clues[0] must be a whole number from 0, not the float",
    ),
    (instance("[[0, 0, 1.00000000000000000001]]"), "not the float"),
    (instance(f"[[{2**53 + 1}.0, 0, 1]]"), "the row of clues[0] must be a whole number"),
    (instance("[[0, true, 1]]"), "the boolean true"),
    (instance("[[-1, 0, 1]]"), "the negative -1"),
    (instance("\n[[0, 0, NaN]]"), "line 2, column 9: not valid JSON (it has no NaN)"),
    (instance(more=', "rows": 3'), "'rows' is given twice"),
    (instance(more=', "flags": [[0, 0, 0]]'), "flags[0] must be [row, col]"),
    (instance(more=', "safe": [[0, -1]]'), "the col of safe[0]"),
    (instance(more=', "total": "2"'), "the string '2'"),
    (instance(more=', "version": 2'), "version 2 is unknown"),
    (instance(more=', "total": ' + "9" * 1_000_000), "65,536 bits"),
    ("11" * 65_537 + "00", "65,536 bits"),
]


@pytest.mark.parametrize(("data", "cause"), BAD, ids=[cause for _, cause in BAD])
def test_the_cause_is_named(data, cause):
    with pytest.raises(InputError) as refusal:
        parse_board(data, name="board")
    message = str(refusal.value)
    assert message.startswith("board: ") and cause in message
    assert len(message) < 200 and message.isprintable()


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.bits", b"01\n0x1", "line 2: 'x' is not 0 or 1"),
        ("a.bits", b"no bits here", "'n' is not 0 or 1"),
        ("a.csv", b"1\n\n1\n", "line 2: this empty row may be a gap"),
        ("a.mine", b"3x3x2", "no board"),
        ("a.mbf", bytes([2, 2, 0, 2, 0, 0]), "6 bytes, but 2 mines take 8"),
        ("a.mbf", bytes([2, 1, 0, 1, 0, 1]), r"\(1, 0\) is off the board"),
        ("a.mbf", bytes([2, 1, 0, 2, 0, 0, 0, 0]), "listed twice"),
    ],
)
def test_a_file_is_held_to_its_suffix(name, data, cause):
    with pytest.raises(InputError, match=cause):
        parse_board(data, name=name)


@pytest.mark.parametrize(
    ("limit", "value", "within", "beyond"),
    [
        ("MAX_CLUES", 2, "?22", "222"),
        ("MAX_CLUES", 2, instance("[[0,0,0],[0,0,0]]"), instance("[[0,0,0],[0,0,0],[0,0,0]]")),
        ("MAX_CLUES", 2, "00" + "10100" * 2, "00" + "10100" * 3),
        ("MAX_GRID_CELLS", 4, "??\n??", "??\n??\n??"),
        ("MAX_GRID_CELLS", 4, ",,,", ",,,,"),
        ("MAX_GRID_CELLS", 4, "[[1,1],[1,1]]", "[[1,1,1,1,1]]"),
        ("MAX_GRID_CELLS", 4, "b = [[1,1],[1,1],]", "b = [[1,1],[1,1],[1,1],]"),
        ("MAX_GRID_CELLS", 4, "|1| |\n|1|1|", "|1| |\n|1|1|\n|1|1|"),
        ("MAX_GRID_CELLS", 4, "2x2:u8", "3x2:u80"),
        ("MAX_GRID_CELLS", 4, MINEGAULER % 2, MINEGAULER % 3),
        ("MAX_LINES", 2, '["?", "?"]', '["?", "?", "?"]'),
        ("MAX_LINES", 2, "?\n?\n", "?\n?\n?\n"),
        ("MAX_JSON_LISTS", 3, "[[1], [1]]", "[[1], [1], [1]]"),
        ("MAX_INPUT_BYTES", 4, "?1??", "?1???"),
    ],
)
def test_a_limit_is_exact(monkeypatch, tmp_path, limit, value, within, beyond):
    monkeypatch.setattr(limits, limit, value)
    path = tmp_path / "board"
    path.write_text(within)
    read_board(path)
    path.write_text(beyond)
    with pytest.raises(InputError, match="limit"):
        read_board(path)


def test_an_unknown_format_lists_the_known_ones():
    with pytest.raises(InputError, match=r"unknown format 'xml'.*hakank"):
        parse_board("?1", format="xml")


@pytest.mark.parametrize("target", fuzz.TARGETS)
def test_a_parser_gives_a_result_or_its_own_error(target):
    outcomes = {fuzz.attempt(target, data) for data in fuzz.inputs(target, seed=0, count=300)}
    assert outcomes == {"read", "refused"}


def test_the_fuzzer_catches_another_error(monkeypatch, capsys):
    planted = fuzz.Target(lambda data: data.decode("ascii"), [b"?1"])
    monkeypatch.setattr(fuzz, "TARGETS", {"planted": planted})
    assert fuzz.main(["--seconds", "60"]) == 1
    assert "UnicodeDecodeError" in capsys.readouterr().err
