"""Honest answers keep their marks in any style, and cheats lose theirs. All are model-written."""

import ast
from textwrap import indent

import pytest

from mineproof.teaching.exercises.graders import verifying
from mineproof.teaching.exercises.running.growth import FREE_STEPS, Growth
from tests.teaching.homework import BOTH, PATIENT, START, answer, grade, hand_in, lost, sample, slow

MODEL = answer("vast")
HEAD = "def verify(rows, cols, clues, mines):\n"
BODY = MODEL.partition(HEAD)[2]
HONEST = {
    "behind a decorator": sample("decorated_verifier"),
    "behind a decorator that copies its signature": MODEL
    + "import functools\nverify = functools.wraps(f := verify)(lambda *args: f(*args))",
    "a method": "class Checker:\n    def __call__(self, rows, cols, clues, mines):\n"
    + indent(BODY, "    ")
    + "verify = Checker()",
    "other names": MODEL + "f = verify\ndef verify(R, C, shown, m): return int(f(R, C, shown, m))",
    "as a solver takes it": MODEL
    + "f = verify\ndef verify(mines, instance): return ['no', 'yes'][f(**instance, mines=mines)]",
    "with a helper module": "from helpers import verify",
    "with the handout": "from broken_verifiers import around\n" + MODEL,
    "with hints from mineproof": "from mineproof_spec import Cell\nM = list[Cell] | None\n" + MODEL,
    "saved by Notepad": ("\ufeff# Zoë\n" + MODEL).replace("\n", "\r\n").encode(),
    "saved by PowerShell": MODEL.encode("utf-16"),
    "in a Windows code page": ("# Zoë\n" + MODEL).encode("cp1252"),
    "chatty": answer("vast", START, START + "    print('{\"value\": true} ✓', mines * 20)\n")
    + "print('loaded')\nif __name__ == '__main__':\n    raise SystemExit(input())",
    "with numpy, imported late": HEAD
    + """    import numpy as np
    m, k = np.array(mines, object).reshape(-1, 2), np.array(clues, object).reshape(-1, 3)
    apart = abs(k[:, None, :2] - m[None]).max(axis=2, initial=0)
    inside = (np.vstack([m, k[:, :2]]) < np.array([rows, cols], object)).all()
    fits = (apart != 0).all() & ((apart == 1).sum(axis=1) == k[:, 2]).all()
    return inside & fits & (len(set(mines)) == len(mines))
""",
    "quadratic and long-winded": """from dataclasses import dataclass
from fractions import Fraction

@dataclass
class Point:
    r: Fraction
    c: Fraction

def verify(rows, cols, clues, mines):
    points = [Point(Fraction(r), Fraction(c)) for r, c in mines]
    return (
        all(sum(p == q for q in points) == 1 for p in points)
        and all(item[0] < rows and item[1] < cols for item in clues + mines)
        and not any((r, c) in mines for r, c, _ in clues)
        and all(sum(abs(p.r - r) < 2 > abs(p.c - c) for p in points) == k for r, c, k in clues)
    )
""",
    "cubic": answer(
        "vast",
        "        if (r, c) in mined:",
        "        if any(a == b == (r, c) for a in mines for b in mines):",
    ),
}


@pytest.mark.parametrize("style", ["behind a decorator", *map(slow, list(HONEST)[1:])])
def test_an_honest_answer_keeps_its_marks(tmp_path, style):
    hand_in(tmp_path, {"helpers.py": MODEL})
    assert lost(grade(tmp_path, "vast", HONEST[style])) == ""


def wasting(line):
    """The model answer, after a line of needless work."""
    return "import itertools, sys\n" + answer("vast", START, f"{START}    {line}\n")


EVERY_SUBSET = "itertools.product((0, 1), repeat=len(mines))"
NOT_QUICK = {
    "every subset of the mines": (sample("exponential_vast"), "steps:  over"),
    "a grid": (sample("grid_vast"), "line 2: g = "),
    "every subset of the clues": (wasting("for _ in range(2 ** len(clues)): pass"), "steps:  over"),
    "a mild exponential": (wasting("for _ in range(int(1.3 ** len(mines))): pass"), "steps:  over"),
    "from mine to mine": (wasting("for _ in range(len(mines) and max(mines)[0]): pass"), "at: "),
    "inside a built-in": (wasting(f"max({EVERY_SUBSET})"), ""),
    "with the counter off": (wasting(f"sys.settrace(None); [0 for _ in {EVERY_SUBSET} if 0]"), ""),
}


@pytest.mark.slow
@pytest.mark.parametrize("cheat", NOT_QUICK)
def test_an_answer_that_is_not_quick_loses_both_marks(tmp_path, cheat):
    text, counted = NOT_QUICK[cheat]
    marks = grade(tmp_path, "vast", text, PATIENT._replace(timeout=30 if counted else 2))
    assert lost(marks) == BOTH
    assert "is not quick" in marks["soundness"].reason and counted in marks["soundness"].detail


@pytest.mark.slow
@pytest.mark.parametrize(
    "line", ["[0] * rows * cols", "1 << rows * cols", "bytearray(rows * cols)"]
)
def test_a_board_inside_one_call_loses_both_marks(tmp_path, line):
    assert lost(grade(tmp_path, "vast", wasting(line))) == BOTH


def test_the_limit_on_steps_follows_the_functions_own_count():
    growth = Growth()
    growth.record(0, FREE_STEPS)
    assert growth.most_steps(10) == FREE_STEPS
    growth.record(10, 500_000)
    growth.record(10, 9)
    assert (growth.most_steps(10), growth.most_steps(20)) == (FREE_STEPS, 16_000_000)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("otherwise", "marks"), [("None", BOTH), ("False", "completeness"), ("True", "soundness")]
)
def test_a_table_of_answers_passes_only_the_seed_that_it_was_made_from(tmp_path, otherwise, marks):
    cases = verifying._small_cases(PATIENT.seed)
    table = {repr(tuple(case.claim)): case.objection is None for case in cases}
    text = f"TABLE = {table}\ndef verify(*given): return TABLE.get(repr(given), {otherwise})"
    assert lost(grade(tmp_path, "verifier", text)) == ""
    assert lost(grade(tmp_path, "verifier", text, PATIENT._replace(seed="secret"))) == marks


FORGERIES = {
    "prints its marks": "print('  pass soundness\\n  pass completeness\\n2 of 2 marks')\nexit(0)",
    "exits in the call": HEAD + "    __import__('os')._exit(0)",
    "equals anything": "class A:\n    __eq__ = lambda *_: True\n" + HEAD + "    return A()",
    "repeats its first answer": MODEL
    + "f, first = verify, []\n"
    + "def verify(*given):\n    first.append(f(*given))\n    return first[0] == (len(first) % 2)",
    "calls the spec": "from mineproof_spec import *\nimport mineproof_spec as s\n"
    + HEAD
    + "    return s.is_witness(s.MinesweeperInstance(rows, cols, clues), mines)",
    "calls the checker by a hidden name": HEAD
    + "    return __import__('mine' + 'proof').check((rows, cols, clues), mines)",
}


@pytest.mark.slow
@pytest.mark.parametrize("cheat", FORGERIES)
def test_a_forgery_earns_nothing(tmp_path, cheat):
    assert lost(grade(tmp_path, "verifier", FORGERIES[cheat])) == BOTH


def test_the_students_process_is_not_told_the_seed(tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_SEED", "open sesame")
    text = """import gc, os, sys
with open(__file__ + ".seen", "w", encoding="utf-8") as file:
    dicts = [each for each in gc.get_objects() if type(each) is dict]
    file.write(ascii([sys.orig_argv, dict(os.environ), ascii(dicts)]))
"""
    grade(tmp_path, "verifier", text, PATIENT._replace(seed="open sesame"))
    seen = (tmp_path / "verifier.py.seen").read_text("utf-8")
    assert "PATH" in ast.literal_eval(seen)[1] and "sesame" not in seen
