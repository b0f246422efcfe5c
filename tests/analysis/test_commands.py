"""`analyze` and `play`, as a user runs them."""

import json
import os
import re
import signal
import subprocess
import sys
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from mineproof.analysis import report
from mineproof.analysis.picture import percent
from mineproof.analysis.study import Study
from mineproof.base.jsontext import parse_decimal
from mineproof.formats import write_board
from mineproof_certificates import allowance
from mineproof_certificates.counting import Counting
from tests.analysis.boards import DATA, lattice_with_total
from tests.analysis.test_search import never_count

CORNER = DATA / "corner.txt"
MINEPROOF = [sys.executable, "-m", "mineproof"]


def test_json_has_the_promised_shape(cli):
    ran = cli("analyze", "-", "--total", 2, "--json", stdin="F2?S?\n?????")
    assert ran.status == 0
    assert json.loads(ran.out) == {
        "answer": "yes",
        "count": "4",
        "safe": [[0, 4], [1, 3], [1, 4]],
        "mines": [],
        "unproven_flags": [[0, 0]],
        "safest": [0, 2],
        "probabilities": [["1", None, "1/4", "0", "0"], ["1/4", "1/4", "1/4", "0", "0"]],
    }


@pytest.mark.parametrize(
    "text",
    ["0?1", '{"rows": 1, "cols": 1, "clues": [[0, 1, 0]]}'],
    ids=["infeasible", "ill-formed"],
)
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_no_is_said_as_solve_says_it(cli, text, options):
    assert cli("analyze", "-", *options, stdin=text) == cli("solve", "-", *options, stdin=text)


@pytest.mark.parametrize(("rows", "cols", "grid"), [(0, 0, []), (2, 0, [[], []]), (0, 2, [])])
def test_a_board_without_cells_has_one_solution(cli, rows, cols, grid):
    text = json.dumps({"rows": rows, "cols": cols, "clues": []})
    result = json.loads(cli("analyze", "-", "--json", stdin=text).out)
    assert (result["count"], result["probabilities"]) == ("1", grid)
    assert "solutions: 1\n" in cli("analyze", "-", stdin=text).out


def test_a_count_past_pythons_digit_limit_is_printed_whole(cli):
    text = '{"rows": 150, "cols": 150, "clues": []}'
    result = json.loads(cli("analyze", "-", "--json", stdin=text).out)
    assert parse_decimal(result["count"]) == 2**22500
    out = cli("analyze", "-", stdin=text).out
    assert "solutions: about 1.496e6773" in out
    assert "rows 0 to 49, columns 0 to 31" in out


def test_the_heat_map_marks_certain_cells_without_colour(cli):
    out = cli("analyze", "-", "--total", 3, stdin="1?1???1??F").out
    assert "0 |  1 **  1 ok ok▓50  1▓50 ok F?\n" in out
    assert "\x1b" not in out
    assert "guess" not in out


def test_the_heat_map_marks_the_safest_guess(cli):
    out = cli("analyze", "-", "--total", 2, stdin="?1?1????").out
    assert "0 |>25  1█75  1▒25▒▒▒▒▒▒▒▒▒\n" in out
    assert "safest guess: (0, 0), a mine with chance 25.0%" in out


def test_a_terminal_without_unicode_gets_plain_shades():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    out = subprocess.check_output([*MINEPROOF, "analyze", CORNER, "--total", "99"], env=environment)
    assert b" 3 |:31#86#83:31" in out


def test_a_terminal_gets_the_same_text_in_colour(cli, monkeypatch):
    plain = cli("analyze", CORNER, "--total", 99).out
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    coloured = cli("analyze", CORNER, "--total", 99).out
    assert coloured != plain == re.sub("\x1b\\[[0-9;]*m", "", coloured)


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        ("0", "0.0%"),
        ("1/100000", "<0.1%"),
        ("2/3", "66.7%"),
        ("0.99999", ">99.9%"),
        ("1", "100.0%"),
    ],
)
def test_only_a_certain_cell_looks_certain(chance, text):
    assert percent(Fraction(chance)) == text


def test_the_weightings_stand_side_by_side(cli):
    out = cli("analyze", CORNER, "--total", 99, "--weightings").out
    assert "mine temperature: 0.761" in out
    assert "60.0%     31.0%     32.4%  (3, 0) (3, 3) (3, 5) (3, 8)" in out
    result = json.loads(cli("analyze", CORNER, "--total", 99, "--weightings", "--json").out)
    assert result["weightings"]["arrangements"] == [[5, "1"], [6, "3"], [7, "1"]]
    assert result["weightings"]["alike"][3][0] == "3/5"


def test_a_board_too_hard_to_count_still_shows_its_certain_cells(cli, monkeypatch):
    monkeypatch.setattr(Study, "census", never_count)
    ran = cli("analyze", "-", stdin="1??\n?4?\n??1")
    assert ran.status == 3
    assert "UNKNOWN: no count and no chances" in ran.out
    assert "0 |  1  ? **" in ran.out
    ran = cli("analyze", "-", "--json", stdin="1??\n?4?\n??1")
    assert ran.status == 3
    assert json.loads(ran.out) == {"answer": "unknown", "safe": [], "mines": [[0, 2], [2, 0]]}


def test_chances_too_long_to_write_in_time_leave_the_certain_cells(cli, monkeypatch):
    monkeypatch.setattr(report, "MAX_INPUT_BYTES", 0)
    monkeypatch.setattr(report, "BYTES_PER_SECOND", 0)
    ran = cli("analyze", "-", "--json", "--timeout", 60, stdin="0??")
    assert (ran.status, "too long to write" in ran.err) == (3, True)
    assert json.loads(ran.out) == {"answer": "unknown", "safe": [[0, 1]], "mines": []}


def test_a_timeout_gives_status_3(cli):
    text = write_board(lattice_with_total(151, 0.5, 0), "json")
    ran = cli("analyze", "-", "--timeout", 0.1, "--json", stdin=text)
    assert (ran.status, json.loads(ran.out)) == (3, {"answer": "unknown"})


@pytest.mark.slow
def test_ctrl_c_ends_a_long_analysis_cleanly(tmp_path):
    path = tmp_path / "lattice.json"
    path.write_text(write_board(lattice_with_total(301, 0.5, 0), "json"))
    with subprocess.Popen(
        [*MINEPROOF, "analyze", path], stderr=subprocess.PIPE, text=True
    ) as child:
        assert " s: " in child.stderr.readline()
        child.send_signal(signal.SIGINT)
        assert child.stderr.read().endswith("mineproof: interrupted\n")
    assert child.returncode == 130


@pytest.mark.parametrize("total", [[], ["--total", 99]])
def test_check_finds_in_a_certificate_what_analyze_said(cli, tmp_path, total):
    proof = tmp_path / "count.json"
    ran = cli("analyze", CORNER, *total, "--certificate", proof, "--json")
    assert ran == cli("analyze", CORNER, *total, "--json")
    said = json.loads(ran.out)
    claim = {"kind": "count", "count": said["count"], "probabilities": said["probabilities"]}
    assert json.loads(cli("check", CORNER, proof, *total, "--json").out)["claim"] == claim
    assert cli("check", CORNER, proof, "--total", 98).status == 1


def test_the_certificate_of_a_count_of_zero_is_a_no(cli, tmp_path):
    assert cli("analyze", "-", "--certificate", tmp_path / "no.json", stdin="0?1").status == 0
    assert "valid. NO" in cli("check", "-", tmp_path / "no.json", stdin="0?1").out


def test_a_vast_board_is_analysed_with_a_certificate(cli, tmp_path):
    text = json.dumps({"rows": 10**9, "cols": 10**9, "clues": [[0, 0, 2]]})
    proof = tmp_path / "count.json"
    assert "66.7%  (1, 1)" in cli("analyze", "-", "--certificate", proof, stdin=text).out
    said = json.loads(cli("analyze", "-", "--certificate", proof, "--json", stdin=text).out)
    claim = json.loads(cli("check", "-", proof, "--json", stdin=text).out)["claim"]
    chances = {"chances": [[0, 1, "2/3"], [1, 0, "2/3"], [1, 1, "2/3"]], "far_chance": "1/2"}
    assert (said, claim) == ({"answer": "yes", **chances}, {"kind": "count", **chances})


def test_past_the_limits_of_the_checker_the_analysis_is_still_shown(cli, tmp_path, monkeypatch):
    proof = tmp_path / "count.json"
    monkeypatch.setattr(allowance, "MOST_WORK", 0)
    ran = cli("analyze", "-", "--certificate", proof, stdin="?1?")
    assert (ran.status, "solutions: 2" in ran.out, proof.exists()) == (3, True, False)
    assert "no certificate was written" in ran.err


def test_a_count_is_certified_even_if_its_chances_cannot_be(cli, tmp_path, monkeypatch):
    def too_much(*_):
        raise allowance.TooMuchWork("too-much-work", "it is too dear")

    proof = tmp_path / "count.json"
    monkeypatch.setattr(Counting, "_chances_of", too_much)
    ran = cli("analyze", "-", "--certificate", proof, stdin="?1?")
    assert (ran.status, "for the count alone" in ran.err) == (3, True)
    claim = json.loads(cli("check", "-", proof, "--json", stdin="?1?").out)["claim"]
    assert claim == {"kind": "count", "count": "2", "probabilities": None}


def test_only_flags_that_do_not_follow_are_pointed_out(cli):
    assert "flag" not in cli("analyze", "-", stdin="1F1").out
    assert "flag" not in cli("analyze", "-", "--total", 1, "--json", stdin="?1F1?").out
    assert (
        "do not follow from the clues, but are trusted: (0, 2)"
        in cli("analyze", "-", stdin="?1F1?").out
    )


def test_a_no_that_is_the_fault_of_a_flag_names_it(cli):
    ran = cli("analyze", "-", stdin="0F?F")
    assert (ran.status, ran.out.startswith("NO")) == (0, True)
    assert "flags that are wrong, as the cell is safe: (0, 1)\n" in ran.out


def test_the_picture_has_every_cell_with_its_meaning(cli, tmp_path):
    picture = tmp_path / "chances.svg"
    assert cli("analyze", "-", "--total", 3, "--svg", picture, stdin="?1?1???F").status == 0
    titles = [title.text for title in ElementTree.parse(picture).findall(".//{*}g/{*}title")]
    assert titles[:3] == [
        "(0, 0): a mine with chance 33.33%",
        "(0, 1): a clue",
        "(0, 2): a mine with chance 66.67%",
    ]
    assert titles[7:] == ["(0, 7): a flag that does not follow from the clues"]
    assert "the safest guess" in picture.read_text(encoding="utf-8")


@pytest.mark.parametrize(("side", "cells"), [(0, 0), (300, 200)])
def test_the_picture_of_an_empty_or_a_long_board_is_well_formed(cli, tmp_path, side, cells):
    text = json.dumps({"rows": 1, "cols": side, "clues": []})
    cli("analyze", "-", "--svg", tmp_path / "a.svg", stdin=text)
    assert len(ElementTree.parse(tmp_path / "a.svg").findall(".//{*}g/{*}title")) == cells


@pytest.mark.parametrize(("cell", "verdict"), [("0,3", "is safe"), ("(0, 1)", "is a mine")])
def test_check_accepts_the_certificate_of_a_cell(cli, tmp_path, cell, verdict):
    proof = tmp_path / "cell.json"
    assert verdict in cli("analyze", "-", "--cell", cell, "--certificate", proof, stdin="1?1?").out
    ran = cli("check", "-", proof, stdin="1?1?")
    assert (ran.status, verdict in ran.out) == (0, True)
    assert cli("check", "-", proof, stdin="??1?").status == 1


def test_an_uncertain_cell_gets_no_certificate(cli, tmp_path):
    proof = tmp_path / "cell.json"
    ran = cli("analyze", "-", "--cell", "0,0", "--certificate", proof, "--json", stdin="?1?")
    assert (ran.status, json.loads(ran.out)["verdict"]) == (0, "either")
    assert "no certificate" in ran.err
    assert not proof.exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("analyze - --weightings", "--total"),
        ("analyze - --svg out.svg --cell 0,0", "only one of them"),
        ("analyze - --svg out --certificate out", "cannot both go there"),
        ("analyze - --cell 1", "ROW,COL"),
        ("analyze - --cell 5,5", "off the board"),
        ("play huge", "unknown size"),
        ("play 5x5", "--total"),
        ("play 5x5 --total 25", "from 0 to 24 mines"),
        ("play 0x5 --total 0", "at least one row"),
        ("play 9999x9999 --total 1", "10,000,000 cells"),
        ("play --games 0", "at least 1"),
    ],
)
def test_bad_arguments_get_one_message(cli, words, message):
    ran = cli(*words.split(), stdin='{"rows": 1, "cols": 3, "clues": [[0, 1, 1]]}')
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert message in ran.err


def test_play_gives_the_win_rate_with_its_interval(cli):
    result = json.loads(cli("play", "--games", 40, "--json").out)
    low, high = result["interval"]
    assert (result["rows"], result["total"], result["games"]) == (9, 10, 40)
    assert 0.6 < low < result["wins"] / 40 <= high
    assert f"won: {result['wins']} of 40" in cli("play", "beginner", "--games", 40).out


def test_play_stopped_by_its_timeout_says_so(cli):
    ran = cli("play", "7x9", "--total", 12, "--games", 10**9, "--timeout", 0.1, "--json")
    assert (ran.status, json.loads(ran.out)["finished"]) == (3, False)
    assert "the time ran out" in ran.err
