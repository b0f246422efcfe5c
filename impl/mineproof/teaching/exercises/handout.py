"""Writes what students are given: the starters, and a copy of the grader that needs only Python."""

import ast
import io
import tomllib
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import mineproof_certificates
import mineproof_spec
from mineproof.base.files import write_bytes
from mineproof.teaching.exercises.catalogue import EXERCISES, Exercise
from mineproof.teaching.exercises.starters import CHECKER, GRADER, MODULES, starter

HERE = Path(__file__).parent
PACKAGES = {
    "mineproof": HERE.parents[1],
    "mineproof_certificates": Path(mineproof_certificates.__path__[0]),
    "mineproof_spec": Path(mineproof_spec.__path__[0]),
}
EXERCISES_PACKAGE = "mineproof.teaching.exercises"
SCRIPTS = (f"{EXERCISES_PACKAGE}.running.child", "mineproof.conformance.transport.keeper")
"""The modules that are run, and never imported."""


def write_handout(folder: Path, exercises: Iterable[Exercise]) -> dict[Path, bool]:
    """Says of each file whether it was written. One that is there already is left alone."""
    folder.mkdir(parents=True, exist_ok=True)
    names = [name for exercise in exercises for name in (exercise.file, *exercise.handouts)]
    written = {folder / name: not (folder / name).exists() for name in (*names, CHECKER, GRADER)}
    for path in filter(written.get, written):
        write_bytes(path, _content(path.name))
    return written


def _content(name: str) -> bytes:
    if name == GRADER:
        return to_zip(grader_files("student"))
    return (HERE / name).read_bytes() if name == CHECKER else starter(name).encode()


def grader_files(entry: str) -> dict[str, str]:
    """The text of each file that a module of the exercises needs, by its path in a copy."""
    files: dict[str, str] = {}
    modules = [f"{EXERCISES_PACKAGE}.{entry}", *SCRIPTS]
    for module in modules:
        if (found := _source(module)) is not None:
            name, text = found
            files[name] = text
            modules += sorted(set(_imports(text)).difference(modules))
    # A package that is only passed through is left empty, since it may import other libraries.
    for name in list(files):
        for package in Path(name).parents[:-1]:
            files.setdefault(f"{package.as_posix()}/__init__.py", "")
    for name in *MODULES, *(exercise.file for exercise in EXERCISES.values()):
        files[f"{EXERCISES_PACKAGE.replace('.', '/')}/starters/{name}"] = starter(name)
    # Python 3.10 cannot read TOML, so it borrows the reader of the Python that runs this.
    for path in Path(tomllib.__path__[0]).glob("*.py"):
        files[f"fallback/tomllib/{path.name}"] = path.read_text(encoding="utf-8")
    return files


def to_zip(files: Mapping[str, str]) -> bytes:
    """The same files always give the same bytes. A file that starts with `#!` is executable."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, whose permissions follow.
            entry.external_attr = (0o100755 if text.startswith("#!") else 0o100644) << 16
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _source(module: str) -> tuple[str, str] | None:
    """The path in a copy and the text, if the name is that of a module of ours."""
    top, *rest = module.split(".")
    if top in PACKAGES:
        for name in f"{'/'.join(rest)}.py", "/".join([*rest, "__init__.py"]):
            if (path := PACKAGES[top] / name).is_file() and _has_exact_name(path):
                return f"{top}/{name}", path.read_text(encoding="utf-8")
    return None


def _has_exact_name(path: Path) -> bool:
    """On Windows and macOS, the class `Refusal` would be taken for the module `refusal`."""
    return path.name in (entry.name for entry in path.parent.iterdir())


def _imports(text: str) -> Iterator[str]:
    """Every name that a text imports. A package counts only for a name that is not a module."""
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            for alias in node.names:
                submodule = f"{node.module}.{alias.name}"
                yield submodule if _source(submodule) else node.module
