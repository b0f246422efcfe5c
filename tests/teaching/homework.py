"""What the tests of the exercises share."""

import csv
from pathlib import Path

import pytest

from mineproof.teaching.exercises.catalogue import EXERCISES
from mineproof.teaching.exercises.marks import Grading

ANSWERS = Path(__file__).parent / "answers"
DATA = Path(__file__).parents[1] / "data"
PATIENT = Grading(timeout=30, shrink=False)
BOTH = "soundness completeness"
START = "    mined = set(mines)\n"
"""The first line of the model verifier."""


def answer(name, *edit):
    """The model answer, with one piece of it replaced."""
    text = (ANSWERS / EXERCISES[name].file.replace("vast", "verifier")).read_text("utf-8")
    if edit:
        assert text.count(edit[0]) == 1
    return text.replace(*edit) if edit else text


def sample(name):
    return (DATA / "submissions" / f"{name}.py.txt").read_text("utf-8")


def hand_in(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def grade(folder, name, text, grading=PATIENT):
    hand_in(folder, {EXERCISES[name].file: text})
    return EXERCISES[name].grade(folder / EXERCISES[name].file, grading)


def lost(marks):
    return " ".join(part for part, mark in marks.items() if not mark.passed)


def read_marks(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)
