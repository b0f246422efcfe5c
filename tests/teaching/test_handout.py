"""The two copies of the grader: beside the starters, and in the Gradescope bundle."""

import ast
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

from mineproof.teaching.exercises.catalogue import EXERCISES
from mineproof.teaching.exercises.handout import grader_files
from tests.teaching.homework import answer, hand_in, sample

ANSWERS = {exercise.file: answer(name) for name, exercise in EXERCISES.items()}
unix_only = pytest.mark.skipif(os.name != "posix", reason="Gradescope runs on Linux")

FORMAT = {"enum": ["text", "html", "simple_format", "md", "ansi"]}
VISIBILITY = {"enum": ["hidden", "after_due_date", "after_published", "visible"]}
NUMBER, TEXT = {"type": "number"}, {"type": "string"}
EITHER = {"score": NUMBER, "output": TEXT, "output_format": FORMAT, "visibility": VISIBILITY}
TEST = {"max_score": NUMBER, "status": {"enum": ["passed", "failed"]}, "name": TEXT, "number": TEXT}
RESULTS = {
    "required": ["score", "tests"],
    "additionalProperties": False,
    "properties": EITHER
    | {
        "execution_time": NUMBER,
        "test_output_format": FORMAT,
        "test_name_format": FORMAT,
        "stdout_visibility": VISIBILITY,
        "extra_data": {"type": "object"},
        "tests": {"items": {"additionalProperties": False, "properties": EITHER | TEST}},
    },
}
"""The fields of results.json in Gradescope's "Autograder Specifications"."""


def pythons():
    """This Python, and the oldest that is promised if it is here too."""
    pyenv = Path.home().glob(".pyenv/versions/3.10.*/bin/python3")
    return [sys.executable, *list(pyenv)[:1]]


def run(*words, folder, **options):
    return subprocess.run(words, cwd=folder, capture_output=True, encoding="utf-8", **options)


@pytest.mark.parametrize("entry", ["student", "gradescope.autograder"])
def test_a_copy_needs_only_the_standard_library_of_python_3_10(entry):
    allowed = {*sys.stdlib_module_names, "mineproof", "mineproof_spec", "mineproof_certificates"}
    for name, text in grader_files(entry).items():
        if name.endswith(".py") and not name.startswith("fallback/"):
            for node in ast.walk(ast.parse(text, feature_version=(3, 10))):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    module = getattr(node, "module", None) or node.names[0].name
                    assert module.partition(".")[0] in allowed, name


@pytest.mark.slow
@pytest.mark.parametrize("python", pythons(), ids=lambda path: Path(path).parents[1].name)
def test_a_student_needs_only_python(cli, tmp_path, python):
    folder = tmp_path / "Zoë's work"
    cli("exercise", "start", folder)
    plain = python, "-S", "-E", folder / "check.py"
    ran = run(*plain, "decoder.py", folder=folder)
    assert (ran.returncode, ran.stdout.splitlines()[-1]) == (1, "0 of 3 marks")
    hand_in(folder, ANSWERS | {"pickle.py": "raise SystemExit"})
    ran = run(*plain, "--json", folder=tmp_path)
    assert (ran.returncode, json.loads(ran.stdout)["total"]) == (0, 22)
    assert ran.stdout == cli("exercise", "grade", folder, "--json").out
    (folder / "grader.zip").unlink()
    ran = run(*plain, folder=folder)
    assert (ran.returncode, len(ran.stderr.splitlines())) == (2, 1)


def unpack(archive, folder):
    """As `unzip` does, with the permissions."""
    with zipfile.ZipFile(archive) as files:
        for entry in files.infolist():
            Path(files.extract(entry, folder)).chmod(entry.external_attr >> 16)


def autograde(cli, root, submission, *options, python=sys.executable):
    """Builds the folders, and runs the two scripts, as Gradescope's specification describes."""
    import jsonschema  # It does not load under Wine, where the other tests here run.

    assert cli("exercise", "gradescope", "-o", root / "bundle.zip", *options).status == 0
    unpack(root / "bundle.zip", root / "source")
    (root / "bundle.zip").unlink()
    shutil.copy(root / "source" / "run_autograder", root)
    hand_in(root / "submission", submission)
    hand_in(
        root / "bin", {"apt-get": "#!/bin/sh\n", "python3": f'#!/bin/sh\nexec {python} -S "$@"'}
    )
    for program in (root / "bin").iterdir():
        program.chmod(0o755)
    (root / "results").mkdir()
    environment = {"PATH": f"{root / 'bin'}:{os.defpath}"}
    run("bash", "source/setup.sh", folder=root, env=environment, check=True)
    run(root / "run_autograder", folder=root, env=environment, check=True)
    results = json.loads((root / "results" / "results.json").read_text("utf-8"))
    jsonschema.validate(results, RESULTS)
    assert results["score"] == sum(test["score"] for test in results["tests"])
    return results


@unix_only
@pytest.mark.slow
@pytest.mark.parametrize("python", pythons(), ids=lambda path: Path(path).parents[1].name)
def test_the_bundle_grades_a_submission(cli, tmp_path, python):
    files = {f"work/{name}": text for name, text in ANSWERS.items() if name != "gadget.toml"}
    files |= {"work/vast.py": sample("float_vast"), "<b>.py": ""}
    results = autograde(cli, tmp_path, files, "--seed", "sesame", python=python)
    failed = {test["name"]: test["output"] for test in results["tests"] if not test["score"]}
    assert (results["score"], len(results["tests"])) == (18, 22)
    assert "call:   verify(" in failed["vast: soundness"]
    assert "not handed in" in failed["gadget: table"] and "sesame" not in json.dumps(results)
    assert results["output"] == "not graded: <b>.py is named after no exercise"


@unix_only
@pytest.mark.slow
def test_the_bundle_also_runs_where_it_was_unpacked(cli, tmp_path):
    cli("exercise", "gradescope", "--only", "fool", "-o", tmp_path / "bundle.zip")
    unpack(tmp_path / "bundle.zip", root := tmp_path / "empty")
    hand_in(root, {"submission/fool.toml": answer("fool")})
    path = f"{Path(sys.executable).parent}:{os.defpath}"
    run(root / "run_autograder", folder=tmp_path, env={"PATH": path}, check=True)
    assert json.loads((root / "results/results.json").read_text("utf-8"))["score"] == 6


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="Gradescope runs as root")
def test_in_the_bundle_an_answer_reads_neither_the_seed_nor_the_results(cli):
    with tempfile.TemporaryDirectory() as root:
        os.chmod(root, 0o755)
        guard = f"import os\nassert os.listdir({root!r})\n" + "".join(
            f"assert not os.access('{root}/{name}', os.R_OK)\n"
            for name in ("source/settings.json", "results/results.json")
        )
        files = {"verifier.py": guard + "from util import verify", "util.py": answer("verifier")}
        results = autograde(cli, Path(root), files, "--only", "verifier", python="/usr/bin/python3")
    assert results["score"] == 2
