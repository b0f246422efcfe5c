"""A model answer passes, and each starter and each model-written mistake loses the right marks."""

import re
from pathlib import Path

import pytest

from mineproof import reduction
from mineproof.base.deadline import OutOfTime
from mineproof.teaching.exercises.catalogue import EXERCISES
from mineproof.teaching.exercises.certified import CERTIFIED
from mineproof.teaching.exercises.engine import PLAIN
from mineproof.teaching.exercises.graders import fooling
from mineproof.teaching.exercises.marks import Grading
from mineproof.teaching.exercises.starters import broken_verifiers, starter
from mineproof_spec import MinesweeperInstance, is_witness, well_formed
from tests.teaching.homework import BOTH, DATA, PATIENT, START, answer, grade, lost, sample


@pytest.fixture(params=[PLAIN, CERTIFIED], ids=["plain", "certified"])
def grading(request):
    """The handout and an installed mineproof must give the same marks."""
    return PATIENT._replace(engine=request.param)


@pytest.mark.parametrize("name", EXERCISES)
def test_the_model_answer_passes(tmp_path, name):
    assert lost(grade(tmp_path, name, answer(name))) == ""


@pytest.mark.parametrize("name", EXERCISES)
def test_the_starter_gets_no_mark(tmp_path, name):
    marks = grade(tmp_path, name, starter(EXERCISES[name].file))
    assert not any(mark.passed for mark in marks.values())
    if EXERCISES[name].file.endswith(".py"):
        assert all("NotImplementedError" in mark.reason for mark in marks.values())


GRID = "    grid = [[0] * cols for _ in range(rows)]\n"
NARROW = "    mines = [({0}(r), {0}(c)) for r, c in mines]\n"
EVERY_SPELLING = "canonical non-canonical undecodable"

MISTAKES = {
    "always yes": ("verifier", START, "    return True\n", "soundness"),
    "always no": ("verifier", START, "    return False\n", "completeness"),
    "repeats allowed": ("verifier", "len(mined) < len(mines)", "False", "soundness"),
    "mine past the edge": ("verifier", "c >= cols for", "c > cols for", "soundness"),
    "clue off the board": ("verifier", "if r >= rows or c >= cols:", "if False:", "soundness"),
    "mine on a clue": ("verifier", "if (r, c) in mined:", "if False:", "soundness"),
    "only just off the board": ("verifier", "if r >= rows or c", "if r == rows or c", "soundness"),
    "at most k": ("verifier", "!= k", "> k", "soundness"),
    "no diagonals": ("verifier", "if a or b", "if abs(a + b) == 1", BOTH),
    "clues in a dict": (
        "verifier",
        "in clues:",
        "in {c[:2]: c for c in clues}.values():",
        "soundness",
    ),
    "sorted only": (
        "verifier",
        "len(mined) < len(mines)",
        "sorted(mined) != mines",
        "completeness",
    ),
    "no return": ("verifier", "    return True\n", "", "completeness"),
    "a contract of its own": (
        "vast",
        "def verify(rows, cols, clues, mines):\n",
        "CONTRACT = {'max_side': 3}\ndef verify(rows, cols, clues, mines):\n    assert rows < 9\n",
        BOTH,
    ),
    "a grid": ("vast", START, GRID + START, BOTH),
    "floats": ("vast", START, NARROW.format("float") + START, BOTH),
    "64 bits": ("vast", START, NARROW.format("(2**64 - 1).__and__") + START, BOTH),
    "zero as padding": ("decoder", 'bits += "1"', "pass", "non-canonical"),
    "canonical only": ("decoder", 'bits += "1"', "raise ValueError", "non-canonical"),
    "highest bit first": ("decoder", "bits[::-1]", "bits", "canonical non-canonical"),
    "sorted clues": ("decoder", "cols), clues", "cols), sorted(clues)", "canonical non-canonical"),
    "open blocks": ("decoder", "raise ValueError(", 'return bits[1::2], ""  # (', "undecodable"),
    "no try": ("decoder", "return None", "raise", "undecodable"),
    "a syntax error": ("decoder", "def clue(bits):", "def clue(bits)", EVERY_SPELLING),
}


@pytest.mark.slow
@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_typical_mistake_loses_its_own_marks(tmp_path, mistake):
    name, old, new, marks = MISTAKES[mistake]
    assert lost(grade(tmp_path, name, answer(name, old, new))) == marks


@pytest.mark.slow
def test_a_grid_is_fine_until_the_board_is_vast(tmp_path):
    assert lost(grade(tmp_path, "verifier", answer("verifier", START, GRID + START))) == ""


@pytest.mark.slow
def test_a_counterexample_is_shrunk_and_can_be_pasted_into_python(tmp_path):
    text = answer("verifier", "len(mined) < len(mines)", "False")
    detail = grade(tmp_path, "verifier", text, Grading(timeout=30))["soundness"].detail
    assert "call:   verify(1, 1, [], [(0, 0), (0, 0)])\nwanted: False\ngot:    True" in detail


@pytest.mark.slow
def test_vast_numbers_are_shrunk_to_where_floats_fail(tmp_path):
    detail = grade(tmp_path, "vast", sample("float_vast"), Grading(timeout=30))["soundness"].detail
    assert re.search(r"call:   verify\(.*\[\(.*2\*\*5[345]\b", detail) and len(detail) < 120


@pytest.mark.slow
def test_a_decoders_counterexample_is_shrunk(tmp_path):
    text = answer("decoder", "cols), clues", "cols), sorted(clues)")
    detail = grade(tmp_path, "decoder", text, Grading(timeout=30))["canonical"].detail
    assert re.search(r"wanted: \(0, 0, \[\([01], [01], [01]\), \(0, 0, 0\)\]\)", detail)


@pytest.mark.slow
def test_a_fault_that_needs_earlier_calls_says_so(tmp_path):
    text = answer(
        "verifier", "mines):\n" + START, "mines, mined=set()):\n    mined |= set(mines)\n"
    )
    marks = grade(tmp_path, "verifier", text, Grading(timeout=30))
    assert "kept from earlier calls" in marks["completeness"].detail


@pytest.mark.slow
def test_an_answer_that_is_slow_on_every_case_runs_out_of_time(tmp_path):
    text = answer("vast", START, "    __import__('time').sleep(0.15)\n" + START)
    assert lost(grade(tmp_path, "vast", text, Grading(timeout=0.5, shrink=False))) == BOTH


@pytest.mark.parametrize("name", fooling.VERIFIERS)
def test_a_broken_verifier_is_right_on_plain_boards(name):
    board = MinesweeperInstance(3, 5, ((1, 1, 2), (1, 2, 1)))
    for mines in [(0, 0), (0, 1)], [(0, 0), (2, 0), (0, 3)], [(0, 0)], [(0, 1), (2, 1)]:
        truth = well_formed(board) and is_witness(board, mines)
        assert getattr(broken_verifiers, name)(3, 5, list(board.clues), mines) == truth


def test_no_false_witness_fools_a_verifier_with_another_fault(tmp_path):
    for first, second in zip("abcde", "bcdef", strict=True):
        swapped = answer("fool", f"[{first}]", "[?]").replace(f"[{second}]", f"[{first}]")
        assert (
            lost(grade(tmp_path, "fool", swapped.replace("[?]", f"[{second}]")))
            == f"{first} {second}"
        )


@pytest.mark.parametrize(
    ("old", "new", "part", "words"),
    [
        (
            "rows = 1\ncols = 2\nclues = [[0, 0, 2]]",
            "rows = 2\ncols = 2\nclues = [[0, 0, 2]]",
            "a",
            "is YES",
        ),
        ("[[0, 1], [0, 1]]", "[[0, 1]]", "a", "rejects"),
        ("[[0, 1], [0, 1]]", "[[0, 1], [-1, 0]]", "a", "negative"),
        ("[[0, 1], [0, 1]]", "2020-01-01", "a", "must be a list"),
        ("mines = []", "mine = []", "d", "needs rows, cols, clues and mines"),
        ("[0, 1152921504606846979]", f"[0, {2**2000}]", "f", "crashes"),
        ("version = 1", "version = 2", "a b c d e f", "version is unknown"),
        ("[a]", "[a", "a b c d e f", "not valid TOML"),
    ],
)
def test_a_witness_that_does_not_fool_is_told_why(tmp_path, grading, old, new, part, words):
    marks = grade(tmp_path, "fool", answer("fool", old, new), grading)
    assert lost(marks) == part
    assert words in marks[part[0]].reason


def test_the_first_version_of_the_fooling_file_still_opens(grading):
    assert lost(EXERCISES["fool"].grade(DATA / "stored" / "fool-v1.toml", grading)) == ""


@pytest.mark.parametrize(
    ("old", "new", "marks", "words"),
    [
        ("out = [0, 2]", "out = [1, 0]", "table uniqueness", "a=0 b=1 out=0"),
        ("?2?\n??2\n1??", "???\n???\n???", "table uniqueness", "not in the table"),
        ("1??", "1?1", "table uniqueness", "has no solution"),
        ("out = [0, 2]", "out = [0, 1]", "table uniqueness", "not a covered cell"),
        ("1??", "1?S", "table uniqueness", "only clues"),
    ],
)
def test_a_gadget_is_held_to_nand(tmp_path, grading, old, new, marks, words):
    found = grade(tmp_path, "gadget", answer("gadget", old, new), grading)
    assert lost(found) == marks
    assert words in found["table"].reason


def test_a_gadget_may_not_choose_its_own_table(tmp_path):
    xor = (Path(reduction.__file__).parent / "gadgets" / "xor.toml").read_text()
    assert lost(grade(tmp_path, "gadget", xor)) == "table uniqueness"


@pytest.mark.parametrize("more", ["???\n???\n", "???\n?1?\n"])
def test_a_spare_solution_costs_only_uniqueness(tmp_path, grading, more):
    marks = grade(tmp_path, "gadget", answer("gadget", "1??\n", "1??\n" + more), grading)
    assert lost(marks) == "uniqueness"
    assert "more than one solution" in marks["uniqueness"].reason


def test_a_grader_that_gives_up_gives_no_verdict(tmp_path):
    def give_up(*_):
        raise OutOfTime

    grading = PATIENT._replace(engine=PLAIN._replace(solve=give_up))
    for name in "gadget", "fool":
        marks = grade(tmp_path, name, answer(name), grading)
        assert {mark.passed for mark in marks.values()} == {None}
