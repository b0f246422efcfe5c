"""No command loses a user's file by writing over it."""

import os

import pytest

from mineproof.cli.outputs import check_outputs
from mineproof.errors import InputError


@pytest.fixture(autouse=True)
def board(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "board.txt").write_text("1?\n")
    return path


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_an_input_is_known_under_another_name(link):
    link("board.txt", "other")
    with pytest.raises(InputError, match="other: this is an input, and would be overwritten by -o"):
        check_outputs({"-o": "other"}, ["board.txt"])


@pytest.mark.parametrize("paths", [("new.json", "./new.json"), ("-", "-")])
def test_two_outputs_cannot_share_a_place(paths):
    with pytest.raises(InputError, match="--report and --html cannot both go there"):
        check_outputs(dict(zip(("--report", "--html"), paths, strict=True)))


def test_a_device_takes_any_number_of_outputs():
    assert check_outputs({"--report": os.devnull, "--html": os.devnull}, [os.devnull]) is None


@pytest.mark.parametrize(
    "words",
    [
        ["convert", "board.txt", "--to", "dimacs", "-o"],
        ["solve", "board.txt", "--certificate"],
        ["analyze", "board.txt", "--cell", "0,1", "--certificate"],
        ["explain", "board.txt", "-o"],
    ],
)
def test_a_command_keeps_its_input(cli, board, words):
    status, _, err = cli(*words, board)
    assert (status, board.read_text()) == (2, "1?\n") and "would be overwritten" in err
