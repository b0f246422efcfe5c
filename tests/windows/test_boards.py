"""The commands that read a board, whose engines have native code of their own on Windows."""

import json
import locale
import re
import signal
import threading
from pathlib import Path

import pytest

from mineproof.formats import write_board
from mineproof.reduction import pigeonhole_formula, reduce_formula
from mineproof.solving import ENGINES, provers
from mineproof_spec import Position
from tests.windows.shell import save, typed

BOARD = "01????\n01????\n12????\n??????\n"


@pytest.fixture(scope="module")
def hard_board(tmp_path_factory):
    path = tmp_path_factory.mktemp("hard") / "pigeons.json"
    save(path, write_board(Position(reduce_formula(pigeonhole_formula(9)).instance), "json"))
    return path


@pytest.mark.parametrize("engine", ENGINES)
def test_a_formula_with_no_model_becomes_a_certified_no(cli, engine):
    save("in/board.json", cli("reduce", "(a -> b) & a & !b").out)
    words = "--engine", engine, "--timeout", 600, "--certificate", "proof.json"
    assert cli("solve", r"in\board.json", *words).out.startswith("NO")
    assert cli("check", r"in\board.json", "proof.json").out.startswith("valid. NO")


def test_the_fast_prover_works():
    assert provers.working_prover() is provers.Cadical


@pytest.mark.parametrize("command", ["solve", "analyze"])
def test_a_time_out_is_unknown(cli, hard_board, command):
    ran = cli(command, hard_board, "--timeout", 1, "--json")
    assert (ran.status, json.loads(ran.out)["answer"]) == (3, "unknown")


def test_ctrl_c_stops_long_work(cli, hard_board):
    threading.Timer(2, signal.raise_signal, [signal.SIGINT]).start()
    assert cli("solve", hard_board, "--timeout", 600).status == 130


def test_counts_and_layouts_are_certified(cli):
    save("board.txt", BOARD)
    save("layout.txt", "..*\n...\n")
    words = "--certificate", "count.json", "--svg", "chances.svg"
    assert cli("analyze", "board.txt", "--total", 5, *words).status == 0
    assert "572 solutions" in cli("check", "board.txt", "count.json", "--total", 5).out
    assert cli("analyze", "-", "--total", 2, "--best", stdin="?1?1????").status == 0
    assert cli("clear", "layout.txt", "--start", "0,0", "--certificate", "c.json").status == 1
    assert "valid. NEEDS A GUESS" in cli("check", "layout.txt", "c.json").out
    assert cli("gadget", "room-pos").status == 0


def test_output_is_utf8_whatever_the_code_page():
    assert locale.getencoding() != "cp65001"
    assert "█" in typed("mineproof analyze - --total 2", stdin="?1?1????")
    assert "Łódź ✓.txt" in typed('mineproof solve "Łódź ✓.txt"', status=2)


def test_a_suggested_legend_pastes_into_a_shell(cli):
    save("board.txt", "1Q1\nQZQ\n")
    legend = re.search('--legend ".*?"', cli("convert", "board.txt", "--to", "json").err)[0]
    assert '"rows": 2' in typed(f"mineproof convert board.txt --to json {legend}")


def test_files_are_known_as_windows_knows_them(cli):
    save("board.txt", BOARD)
    convert = "convert", "board.txt", "--to", "dimacs", "-o"
    assert "would be overwritten" in cli(*convert, r".\BOARD.TXT").err
    assert cli(*convert, "NUL").status == 0
    assert "Is a directory" in cli("solve", ".").err
    save("open.json", "kept")
    with open("open.json"):
        assert "cannot write open.json" in cli(*convert, "open.json").err
    assert {path.name: path.read_text() for path in Path().iterdir()} == {
        "board.txt": BOARD,
        "open.json": "kept",
    }
