"""Runs the quick tests at both ends of what `pyproject.toml` allows. Run it with `.venv`'s Python.

.ci/versions.py lowest [WORDS]   on this Python, with the lowest allowed version of each dependency
.ci/versions.py newest [WORDS]   on the newest Python, with the newest versions; it needs micromamba

Any words go to pytest. The optional packages are left out, since they hold others back from both
ends, so the tests that need them or a browser are reported as skipped. The tests that need Lean
are not run.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
NEWEST_PYTHON = "3.15"
OPTIONAL = ("mineproof[", "selenium")


def requirements() -> list[str]:
    """What mineproof and its quick tests cannot do without."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    tools = [
        each for each in project["optional-dependencies"]["test"] if not each.startswith(OPTIONAL)
    ]
    return project["dependencies"] + tools


def newest_python() -> Path:
    """The folder of that Python, which is installed under `.tools` the first time."""
    folder = ROOT / ".tools" / f"python-{NEWEST_PYTHON}"
    if not folder.exists():
        if not shutil.which("micromamba"):
            sys.exit(f"micromamba is needed to install Python {NEWEST_PYTHON}")
        create = ["micromamba", "create", "--quiet", "--yes", "--channel", "conda-forge"]
        subprocess.run([*create, "--prefix", folder, f"python={NEWEST_PYTHON}"], check=True)
    return folder


def main(words: list[str]) -> int:
    if not words or words[0] not in ("lowest", "newest"):
        print(__doc__, file=sys.stderr)
        return 2
    if words[0] == "lowest":
        base, wanted = Path(sys.executable), [each.replace(">=", "==") for each in requirements()]
    else:
        base, wanted = newest_python(), requirements()
    with tempfile.TemporaryDirectory() as folder:
        python = Path(folder, "Scripts/python.exe" if os.name == "nt" else "bin/python")
        uv = [sys.executable, "-m", "uv", "--quiet"]
        subprocess.run([*uv, "venv", "--python", base, folder], check=True)
        install = [*uv, "pip", "install", "--python", python]
        subprocess.run([*install, "--editable", ROOT, *wanted], check=True)
        # It is a failure if our code uses something that a later version will drop.
        strict = ["--override-ini", "filterwarnings=error::DeprecationWarning:mineproof.*"]
        pytest = [python, "-m", "pytest", "--numprocesses", "auto", "--maxprocesses", "4"]
        # Many tests start a new Python, which should not compile the same modules each time.
        cached = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{folder}/bytecode"}
        command = [*pytest, *strict, "-m", "not slow and not lean", *words[1:]]
        return subprocess.call(command, cwd=ROOT, env=os.environ | cached)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
