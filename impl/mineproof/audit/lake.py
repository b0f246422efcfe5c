"""Borrows the toolchain and the compiled modules of the Lake project that a file lies in."""

import json
import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from mineproof.audit.toolchain import PROGRAM, Lean, find_lean, identify, run
from mineproof.base.deadline import Deadline, OutOfTime

LAKEFILES = ("lakefile.toml", "lakefile.lean")


class ProjectUnusable(Exception):
    """The project cannot supply the file's imports. The message says why."""


@dataclass(frozen=True)
class BuiltProject:
    """What it takes to compile one more file as the project would."""

    lean: Lean
    libraries: list[str]


def project_of(file: Path) -> Path | None:
    """The nearest folder above the file that has a lakefile."""
    return next((top for top in file.parents if any((top / n).is_file() for n in LAKEFILES)), None)


def build_project(project: Path, modules: Sequence[str], deadline: Deadline) -> BuiltProject:
    """Has Lake build these modules, and asks it where they are."""
    if lacks_packages(project):
        raise ProjectUnusable("its dependencies are not fetched; run `lake build` there once")
    # The `lake` of elan picks the project's own toolchain, so PATH comes first here.
    on_path = None if os.environ.get("MINEPROOF_LEAN") else shutil.which("lake")
    lake = Path(on_path) if on_path else find_lean().lake

    def ask(*words: str) -> list[str]:
        try:
            done = run([lake, *words], folder=project, seconds=deadline.remaining())
        except OSError as error:
            raise ProjectUnusable(f"{lake}: {error.strerror}") from None
        if done.status is None:
            raise OutOfTime
        lines = done.output.splitlines()
        if done.status != 0:
            cause = next((line for line in lines if line.startswith("error")), "no reason given")
            raise ProjectUnusable(f"`lake {words[0]}` fails: {cause}")
        return lines

    if modules:
        ask("build", "--log-level=error", *(f"+{module}" for module in modules))
    settings = dict(line.split("=", 1) for line in ask("env") if "=" in line)
    lean = identify(Path(settings.get("LEAN_SYSROOT", ""), "bin", PROGRAM))
    if lean is None:
        raise ProjectUnusable("`lake env` names no Lean")
    libraries = settings.get("LEAN_PATH", "").split(os.pathsep)
    return BuiltProject(lean, [str(project / library) for library in libraries if library])


def lacks_packages(project: Path) -> bool:
    """Would Lake start to download? Mathlib is gigabytes, which an audit must not fetch unasked."""
    try:
        manifest = json.loads((project / "lake-manifest.json").read_bytes())
        folder = project / manifest.get("packagesDir", ".lake/packages")
        remote = [package["name"] for package in manifest["packages"] if package["type"] == "git"]
        return not all((folder / name.strip("«»")).is_dir() for name in remote)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        texts = [(project / name).read_bytes() for name in LAKEFILES if (project / name).is_file()]
        return any(b"require" in text for text in texts)
