"""A Python function as a solver.

Its parameters are filled by name from the request, and what it returns is read in whichever
shape is natural for the op. `docs/protocol.md` has both tables.
"""

import inspect
import os
import sys
import traceback
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType
from typing import Any

from mineproof.conformance.adapters.loop import Adapter
from mineproof.conformance.adapters.results import as_reply
from mineproof.conformance.contract import refuse_unknown_fields
from mineproof.conformance.ops import OPS
from mineproof.conformance.protocol.request import Json, read_instance
from mineproof.conformance.protocol.terms import READS
from mineproof.errors import InputError
from mineproof.formats.bits import encode

Function = Callable[..., object]

NAMES = ("request", "op", "instance", "rows", "cols", "clues", "mines", *READS)


def function_adapter(target: str, ops: Sequence[str] | None) -> Adapter:
    """Loads `SOURCE:NAME`, or each function of `SOURCE` that is named after an op."""
    source, _, name = target.rpartition(":")
    if source.endswith(".py") and not name.isidentifier():
        raise InputError(f"{name!r} is not a plain function's name; wrap a method in a function")
    if not source or not name.isidentifier():
        source, name = target, ""
    module = _load_module(source)
    contract = getattr(module, "CONTRACT", {})
    if not isinstance(contract, dict):
        raise InputError(f"{source}: CONTRACT must be a dict of the hello reply's fields")
    refuse_unknown_fields(contract, f"{source}: CONTRACT")
    functions = _find_functions(module, source, name, ops or contract.get("ops"))
    wanted = {op: _arguments_wanted(function, op) for op, function in functions.items()}

    def answer(request: Json) -> Json:
        op = request["op"]
        values = _values(request)
        by_place, by_name = wanted[op]
        if values["bits"] is None and "bits" in (*by_place, *by_name):
            values["bits"] = encode(read_instance(values["instance"]).instance)
        try:
            result = functions[op](*map(values.get, by_place), **{n: values[n] for n in by_name})
        except Exception as error:
            _show_traceback(error)
            return {"error": f"{type(error).__name__}: {error}"}
        return as_reply(op, result)

    hello = {"name": target, "ops": list(functions)} | contract
    if "reads" not in contract and "per_op" not in contract:
        hello["per_op"] = {op: {"reads": _reads(*wanted[op])} for op in functions}
    return Adapter(hello, answer)


def _load_module(source: str) -> ModuleType:
    """Imports as `python FILE` or `python -m MODULE` would, so that its own imports are found."""
    path = Path(source)
    is_file = source.endswith(".py") or os.sep in source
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


def _find_functions(
    module: ModuleType, source: str, name: str, ops: Sequence[str] | None
) -> dict[str, Function]:
    if name:
        names = dict.fromkeys(ops or [name if name in OPS else "decide"], name)
    else:
        names = {op: op for op in ops or OPS if ops or callable(getattr(module, op, None))}
    if not names:
        advice = f"name one, as in {source}:solve"
        raise InputError(f"{source} has no function called {' or '.join(OPS)}; {advice}")
    for each in names.values():
        if not callable(getattr(module, each, None)):
            raise InputError(f"{source} has no function called {each}")
    return {op: getattr(module, each) for op, each in names.items()}


def _arguments_wanted(function: Function, op: str) -> tuple[list[str], list[str]]:
    """Which of `NAMES` to pass by place, and which by keyword."""
    usual = OPS[op].usual_arguments
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # Native functions may have no signature.
        return list(usual), []
    named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    required = [p.name for p in named if p.default is p.empty]
    if "mines" in required and op != "verify" and "op" not in required:
        raise InputError("only verify has `mines`; for the number of mines, name it `total`")
    known = [p for p in named if p.name in NAMES]
    if known and set(required) <= set(NAMES):
        by_place = [p.name for p in known if p.kind is p.POSITIONAL_ONLY]
        return by_place, [p.name for p in known if p.name not in by_place]
    if len(required) > len(usual):
        stranger = next(name for name in required if name not in NAMES)
        raise InputError(f"cannot fill the parameter {stranger!r}; use any of {', '.join(NAMES)}")
    return list(usual), []


def _reads(by_place: list[str], by_name: list[str]) -> list[str]:
    """A function reads the extras that it has parameters for."""
    return [extra for extra in READS if extra in (*by_place, *by_name)]


def _values(request: Json) -> dict[str, Any]:
    """A value for each of `NAMES`. Loose cells and clues are tuples, so that sets can hold them."""
    instance = request.get("instance") or {}
    values = {name: (instance | request).get(name) for name in NAMES} | {"request": request}
    for name in ("clues", "flags", "safe", "mines"):
        values[name] = [tuple(item) for item in values[name] or ()]
    return values
