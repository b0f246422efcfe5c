"""What a submission says, found without running it: for noticing copies and borrowed answers."""

import ast
import re
import tomllib
import warnings
from contextlib import suppress
from pathlib import Path

from mineproof.base.files import read_text
from mineproof.errors import InputError

LONGEST, LONGEST_TOML = 2**18, 5000
"""In characters. A longer file is compared as it is written."""
OWN_PACKAGE = re.compile(r"mineproof(?:_spec|_certificates)?(?:\.\w+)*")


def text_of(path: Path) -> str:
    """A file that cannot be read says nothing. Its grader will say why."""
    try:
        return read_text(path)
    except InputError:
        return ""


def fingerprint(text: str, suffix: str) -> str:
    """Equal for texts that differ only in layout, comments, type hints and the names they give."""
    if suffix == ".py" and (tree := _parse(text)):
        names: dict[str, str] = {}
        for node in ast.walk(tree):
            if isinstance(body := getattr(node, "body", None), list):
                body[:] = [line for line in body if not _is_docstring(line)]
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                names.setdefault(node.id, f"#{len(names)}")
            elif isinstance(node, ast.arg):
                names.setdefault(node.arg, f"#{len(names)}")
                node.annotation = None
            elif isinstance(node, ast.FunctionDef):
                names.setdefault(node.name, f"#{len(names)}")
                node.returns = None
        with suppress(RecursionError, ValueError):
            return re.sub(r"(?<==')\w+(?=')", lambda m: names.get(m[0], m[0]), ast.dump(tree))
    if suffix == ".toml" and len(text) <= LONGEST_TOML:
        with suppress(RecursionError, ValueError):
            return repr(sorted(tomllib.loads(text).items()))
    return " ".join(text.split())


def imported_modules(text: str) -> set[str]:
    """What it imports, by a statement or by a string that names a module of mineproof."""
    modules: set[str] = set()
    for node in ast.walk(_parse(text) or ast.Pass()):
        if isinstance(node, ast.Import):
            modules.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules.add(node.module)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            modules.update(filter(OWN_PACKAGE.fullmatch, [node.value]))
    return modules


def _parse(text: str) -> ast.AST | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(text) if len(text) <= LONGEST else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _is_docstring(line: ast.AST) -> bool:
    return isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant)
