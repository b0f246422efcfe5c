"""Loads and calls a user's Python code, inside an adapter's process."""

import os
import random
import sys
import traceback
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType
from typing import Any
from zlib import crc32

from mineproof.conformance.protocol.request import Json
from mineproof.errors import InputError


def call(function: Callable[..., Any], /, *arguments: object, **by_name: object) -> Any:
    """The function's result. If it raises, its traceback is shown and the reply is an error."""
    try:
        return function(*arguments, **by_name)
    except Exception as error:
        _show_traceback(error)
        raise InputError(f"{type(error).__name__}: {error}") from None


def seed_chance(request: Json) -> None:
    """Seeds the `random` module by the question, so that a replay makes the same choices."""
    question = {field: request[field] for field in request.keys() - {"id", "game", "new"}}
    random.seed(crc32(repr(sorted(question.items())).encode()))


def load_module(source: str) -> ModuleType:
    """Imports as `python FILE` or `python -m MODULE` would, so that its own imports are found."""
    path = Path(source)
    is_file = source.endswith(".py") or bool(os.path.dirname(source))
    if is_file and not path.is_file():
        raise InputError(f"{source}: no such file")
    sys.set_int_max_str_digits(0)
    sys.argv[:] = [source]
    sys.path.insert(0, str(path.resolve().parent if is_file else Path.cwd()))
    try:
        return _load_file(path) if is_file else import_module(source)
    except (Exception, SystemExit) as error:
        _show_traceback(error)
        advice = "; name it as PACKAGE.MODULE" if "relative import" in str(error) else ""
        cause = f"{type(error).__name__}: {error}{advice}"
        raise InputError(f"cannot import {source}: {cause}") from None


def _load_file(path: Path) -> ModuleType:
    name = f"{path.stem}_" if path.stem in sys.modules else path.stem
    loader = SourceFileLoader(name, str(path))
    spec = spec_from_loader(name, loader)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    # Not `exec_module`: its cache misses an edit that keeps a file's size within one second.
    exec(loader.source_to_code(path.read_bytes(), str(path)), vars(module))
    return module


def _show_traceback(error: BaseException) -> None:
    """The frames of the user's own code, if there are any."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [f for f in frames if f.filename != __file__ and "importlib" not in f.filename]
    print("".join(traceback.format_list(theirs)), end="", file=sys.stderr)
