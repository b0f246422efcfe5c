"""Mutation-tests the spec and the checkers with mutmut: `make mutation`.

It fails on a survivor that `mutation_survivors.toml` does not explain, and on an explanation that
no survivor needs. mutmut wants one source root, so it runs on a flat copy.
`python -m tests.mutation replay tree` tests only those modules, and looks for no spare explanation.
"""

import re
import resource
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGES = [ROOT / "spec/mineproof_spec", ROOT / "certificates/mineproof_certificates"]
TESTS = [
    "tests/spec/test_statement.py",
    "tests/analysis/test_enumeration.py",
    "tests/certificates/test_witness.py",
    "tests/certificates/test_refutation.py",
    "tests/certificates/test_count.py",
    "tests/certificates/test_count_arithmetic.py",
    "tests/certificates/test_count_limits.py",
    "tests/certificates/test_no_guess.py",
]
MOST_BYTES = 2**31
"""For each process, as a mutant may fill a list without end."""
CONFIGURATION = f"""
[tool.mutmut]
source_paths = {[package.name for package in PACKAGES]}
pytest_add_cli_args_test_selection = {[*TESTS, "-k", "not lean_verdict and not lean_census"]}
pytest_add_cli_args = ["-p", "no:mineproof", "-p", "no:xdist"]
"""


def mutmut(folder, *words):
    command = [Path(sys.executable).with_name("mutmut"), *words]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


def change(folder, mutant):
    """A mutant as `function: new code`, which stays the same when mutmut renumbers them."""
    lines = mutmut(folder, "show", mutant).splitlines()
    added = [line[1:].strip() for line in lines if re.match(r"\+(?!\+\+)", line)]
    function = re.sub(r"^.*\.x[_ǁ]|__mutmut_\d+$", "", mutant).replace("ǁ", ".")
    return f"{function}: {' '.join(added)}"


def without_decorators(source):
    """mutmut leaves a decorated function alone, so each property gets a plain method to call."""
    plain = r"\1\3 = \2(lambda self: self._\3())\n\1def _\3("
    return re.sub(r"(?m)^( +)@(property|cached_property)\n +def (\w+)\(", plain, source)


def make_flat_copy(folder):
    for source in *PACKAGES, ROOT / "tests":
        shutil.copytree(source, folder / source.name)
    for module in folder.glob("mineproof_*/*.py"):
        module.write_text(without_decorators(module.read_text()))
    (folder / "pyproject.toml").write_text(CONFIGURATION)


def main(modules):
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    with tempfile.TemporaryDirectory() as name:
        make_flat_copy(folder := Path(name))
        mutmut(folder, "run", *(f"*.{module}.*" for module in modules))
        fates = re.findall(r"(\S+): (.+)", mutmut(folder, "results", "--all", "true"))
        results = {m: fate for m, fate in fates if not modules or m.split(".")[1] in modules}
        alive = [m for m, fate in results.items() if fate not in ("killed", "timeout")]
        survivors = {change(folder, mutant) for mutant in alive}
    groups = tomllib.loads(Path(__file__).with_name("mutation_survivors.toml").read_text())
    explained = {mutant for group in groups["survivors"] for mutant in group["mutants"]}
    if modules:
        explained &= survivors
    print(f"{len(results)} mutants: {dict(Counter(results.values()))}")
    for label, mutants in ("unexplained", survivors - explained), ("gone", explained - survivors):
        for mutant in sorted(mutants):
            print(f"{label}: {mutant}")
    return 0 if results and survivors == explained else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
