"""Packs the grader as the zip archive that Gradescope takes for a programming assignment."""

import json
from collections.abc import Iterable
from pathlib import Path

from mineproof.teaching.exercises.catalogue import Exercise
from mineproof.teaching.exercises.gradescope.autograder import SETTINGS, VERSION
from mineproof.teaching.exercises.handout import grader_files, to_zip
from mineproof.teaching.exercises.marks import Grading

VISIBILITIES = ("visible", "after_due_date", "after_published", "hidden")
SCRIPTS = ("setup.sh", "run_autograder")


def bundle(exercises: Iterable[Exercise], grading: Grading, visibility: str) -> bytes:
    """The archive. It holds the seed, so it is for the lecturer alone."""
    settings = {
        "version": VERSION,
        "exercises": [exercise.name for exercise in exercises],
        "seed": grading.seed,
        "timeout": grading.timeout,
        "visibility": visibility,
    }
    files = grader_files("gradescope.autograder")
    files |= {name: Path(__file__).with_name(name).read_text(encoding="utf-8") for name in SCRIPTS}
    return to_zip(files | {SETTINGS: json.dumps(settings, indent=2) + "\n"})
