"""`mineproof explain`."""

import re

import pytest

from mineproof.solving import Unknown
from mineproof.teaching import page
from mineproof.teaching.subjects import EXAMPLES
from tests.teaching.pages import data_of


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_gives_one_file_that_names_no_other(cli, tmp_path, name):
    assert cli("explain", "--example", name, "-o", tmp_path / "page.html").status == 0
    [written] = tmp_path.iterdir()
    html = written.read_text("utf-8")
    assert data_of(html)["answer"]["kind"] == ("no" if name in ("no", "parity") else "yes")
    assert not re.search(r"\b(src|href)=|@import|url\((?!\"data:)", html)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("?1?", None),
        ("? 1 ?\n1 2 ?", None),
        ("c a comment\np cnf 2 1\n1 -2 0\n", "formula"),
        ("INPUT(a)\nOUTPUT(y)\ny = NOT(a)\n", "circuit"),
        ("(a | b) & ~a", "formula"),
        ("(a & b) | ~a", "circuit"),
    ],
)
def test_boards_formulas_and_circuits_are_told_apart(cli, text, kind):
    ran = cli("explain", "-", "-o", "-", stdin=text)
    assert data_of(ran.out).get("wiring", {}).get("kind") == kind


@pytest.mark.parametrize(("outputs", "answer"), [([], "no"), (["--outputs", "free"], "yes")])
def test_an_expression_may_be_typed_and_its_output_left_free(cli, outputs, answer):
    ran = cli("explain", "a and not a", *outputs, "-o", "-")
    assert data_of(ran.out)["answer"]["kind"] == answer


@pytest.mark.parametrize(
    ("outputs", "kind"), [([], "formula"), (["--outputs", "out=1"], "circuit")]
)
def test_an_unsatisfiable_expression_is_called_so(cli, outputs, kind):
    ran = cli("explain", "(rain -> wet) and rain and not wet", *outputs, "-o", "-")
    assert f"NO: the {kind} is unsatisfiable" in ran.out


def test_a_legend_is_followed(cli):
    ran = cli("explain", "-", "--legend", "hidden=|,mine=&", "-o", "-", stdin="|2&")
    assert data_of(ran.out)["position"]["flags"] == [[0, 2]]


def test_from_and_total_are_followed(cli):
    ran = cli("explain", "-", "--from", "dimacs", "-o", "-", stdin="1 2 0")
    assert data_of(ran.out)["wiring"]["variables"] == ["x1", "x2"]
    ran = cli("explain", "-", "--total", 1, "-o", "-", stdin="?1??")
    assert data_of(ran.out)["chances"]["cells"]["exact"] == [0.5, None, 0.5, 0]


@pytest.mark.parametrize(("bits", "answer"), [("1000", "yes"), ("101100", "yes"), ("11", "no")])
def test_the_page_shows_the_very_bits_that_it_was_given(cli, tmp_path, bits, answer):
    (tmp_path / "x.bits").write_text(bits + "\r\n", "utf-16")
    ran = cli("explain", tmp_path / "x.bits", "-o", "-")
    assert (data_of(ran.out)["bits"]["text"], data_of(ran.out)["answer"]["kind"]) == (bits, answer)
    assert ("not the bits that the encoder would write" in ran.out) == (bits == "1000")


@pytest.mark.parametrize(
    ("words", "text", "cause"),
    [
        (["-"], "", "standard input"),
        (["-"], "1", "--from grid"),
        (["-", "--from", "expression", "--legend", "hidden=U"], "a or b", "--legend"),
        (["-"], "hello", "standard input"),
        (["-"], "a and (b", "as an expression"),
        (["-", "--total", "3"], "a and b", "has no total"),
        (["--example", "nine"], "", "first, no,"),
    ],
)
def test_bad_input_leaves_an_older_page_whole(cli, tmp_path, words, text, cause):
    (older := tmp_path / "page.html").write_text("older")
    ran = cli("explain", *words, "-o", older, stdin=text)
    assert (ran.status, older.read_text()) == (2, "older")
    assert cause in ran.err


def test_the_board_is_not_overwritten_by_its_page(cli, tmp_path):
    (board := tmp_path / "board.txt").write_text("1?")
    assert (cli("explain", board, "-o", board).status, board.read_text()) == (2, "1?")


def test_an_undecided_board_still_gets_its_page(cli, monkeypatch):
    monkeypatch.setattr(page, "solve", lambda *_, **__: Unknown("out of time"))
    ran = cli("explain", "-", "-o", "-", stdin="1?")
    assert (ran.status, data_of(ran.out)["answer"]["kind"]) == (3, "unknown")
