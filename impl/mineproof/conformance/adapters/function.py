"""A Python function as a solver.

Its parameters are filled by name from the request, and what it returns is read in whichever
shape is natural for the op. `docs/protocol.md` has both tables.
"""

import inspect
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

from mineproof.conformance.adapters.loop import Adapter
from mineproof.conformance.adapters.results import as_reply
from mineproof.conformance.adapters.user_code import call, load_module, seed_chance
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
    module = load_module(source)
    contract = getattr(module, "CONTRACT", {})
    if not isinstance(contract, dict):
        raise InputError(f"{source}: CONTRACT must be a dict of the hello reply's fields")
    refuse_unknown_fields(contract, f"{source}: CONTRACT")
    functions = _find_functions(module, source, name, ops or contract.get("ops"))
    wanted = {
        op: _arguments_wanted(function, op) for op, function in functions.items() if op in OPS
    }

    def answer(request: Json) -> Json:
        op = request["op"]
        by_place, by_name = wanted[op]
        values = _values(request, [*by_place, *by_name])
        if OPS[op].own_parameters:
            seed_chance(request)
        result = call(functions[op], *map(values.get, by_place), **{n: values[n] for n in by_name})
        return as_reply(op, result)

    hello = {"name": target, "ops": list(functions)} | contract
    if "reads" not in contract and "per_op" not in contract:
        hello["per_op"] = {op: {"reads": _reads(*wanted[op])} for op in wanted}
    return Adapter(hello, answer)


def _find_functions(
    module: ModuleType, source: str, name: str, ops: Sequence[str] | None
) -> dict[str, Function]:
    if name:
        names = dict.fromkeys(ops or [name if name in OPS else "decide"], name)
    else:
        found = [op for op in OPS if callable(getattr(module, op, None))]
        unmistakable = [op for op in found if not OPS[op].is_a_common_name]
        names = {op: op for op in ops or unmistakable or found}
    if not names:
        advice = f"name one, as in {source}:solve"
        if hasattr(module, "MinesweeperAI"):
            advice = "for its class MinesweeperAI, use --cs50"
        raise InputError(f"{source} has no function called {' or '.join(OPS)}; {advice}")
    for each in names.values():
        if not callable(getattr(module, each, None)):
            advice = "; for MinesweeperAI, use --cs50" if hasattr(module, "MinesweeperAI") else ""
            raise InputError(f"{source} has no function called {each}{advice}")
    return {op: getattr(module, each) for op, each in names.items()}


def _arguments_wanted(function: Function, op: str) -> tuple[list[str], list[str]]:
    """Which of `NAMES` to pass by place, and which by keyword."""
    usual, names = OPS[op].usual_arguments, (*NAMES, *OPS[op].own_parameters)
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # Native functions may have no signature.
        return list(usual), []
    named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    required = [p.name for p in named if p.default is p.empty]
    if "mines" in required and op != "verify" and "op" not in required:
        raise InputError("only verify has `mines`; for the number of mines, name it `total`")
    known = [p for p in named if p.name in names]
    if known and set(required) <= set(names):
        by_place = [p.name for p in known if p.kind is p.POSITIONAL_ONLY]
        return by_place, [p.name for p in known if p.name not in by_place]
    if len(required) > len(usual):
        stranger = next(name for name in required if name not in names)
        raise InputError(f"cannot fill the parameter {stranger!r}; use any of {', '.join(names)}")
    return list(usual), []


def _reads(by_place: list[str], by_name: list[str]) -> list[str]:
    """A function reads the extras that it has parameters for."""
    return [extra for extra in READS if extra in (*by_place, *by_name)]


def _values(request: Json, wanted: list[str]) -> dict[str, Any]:
    """A value for each wanted name. Cells and clues are tuples, so that sets can hold them."""
    instance = request.get("instance") or {}
    fields = instance | request | {"request": request}
    values: dict[str, Any] = {name: fields.get(name) for name in wanted}
    for name in values.keys() & {"clues", "flags", "safe", "mines", "new"}:
        values[name] = [tuple(item) for item in values[name] or ()]
    if "bits" in values and values["bits"] is None:
        values["bits"] = encode(read_instance(instance).instance)
    if "start" in values:
        start = values["start"] or "classic"
        values["start"] = start if isinstance(start, str) else tuple(start)
    if "grid" in values:
        values["grid"] = [[None] * instance["cols"] for _ in range(instance["rows"])]
        for row, col, count in instance["clues"]:
            values["grid"][row][col] = count
    return values
