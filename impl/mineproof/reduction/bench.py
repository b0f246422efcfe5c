"""Reads an ISCAS `.bench` netlist: lines of `INPUT(a)`, `OUTPUT(y)` and `y = NAND(a, b)`."""

import re
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof.reduction.circuit import GATES, Builder, Circuit, Output
from mineproof.reduction.size import MAX_WORDS, too_long

NAME = r"[^\s(),=]++"
PORT = re.compile(rf"(input|output)\s*+\(\s*+({NAME})\s*+\)", re.IGNORECASE)
GATE = re.compile(rf"({NAME})\s*+=\s*+(\w++)(?:\s++0x\w++)?\s*+(?:\(([^()=]*+)\))?")
"""A truth table in hexadecimal is matched only so that a LUT is refused by its name."""
STATEMENT = re.compile(r"#.*|([^\s#][^\n#]*)")
SYNONYMS = {"buf": "buff", "inv": "not", "nxor": "xnor"}
CONSTANTS = {"vdd": True, "gnd": False}


class Definition(NamedTuple):
    line: int
    kind: str
    operands: tuple[str, ...] = ()


def parse_bench(text: str) -> Circuit:
    """The circuit, with every output wanted true. Its lines may come in any order."""
    definitions, outputs = _statements(text)
    if not outputs:
        raise InputError("the circuit has no OUTPUT line")
    uses = [(name, line) for line, _, operands in definitions.values() for name in operands]
    for name, line in (*uses, *outputs.items()):
        if name not in definitions:
            raise InputError(f"line {line}: {quoted(name)} is neither an INPUT nor a gate")

    builder = Builder(name for name, made in definitions.items() if made.kind == "input")
    for name in _in_order(definitions):
        _, kind, operands = definitions[name]
        if kind in CONSTANTS:
            builder.named[name] = builder.constant(CONSTANTS[kind])
        elif kind != "input":
            builder.gate(kind, [builder.named[operand] for operand in operands], name)
    return Circuit(tuple(builder.signals), tuple(Output(o, builder.named[o]) for o in outputs))


def _statements(text: str) -> tuple[dict[str, Definition], dict[str, int]]:
    """What each name stands for, and the line of each output."""
    definitions: dict[str, Definition] = {}
    outputs: dict[str, int] = {}
    line, counted_to, words = 1, 0, 0
    for match in STATEMENT.finditer(text):
        if not match[1]:
            continue
        line, counted_to = line + text.count("\n", counted_to, match.start()), match.start()
        words += 3 + match[1].count(",")
        if words > MAX_WORDS:
            raise too_long()
        name, made = _statement(match[1].rstrip(), line)
        if made.kind == "output":
            outputs.setdefault(name, line)
        elif (first := definitions.setdefault(name, made)) is not made:
            raise InputError(f"line {line}: {quoted(name)} is already defined on line {first.line}")
    return definitions, outputs


def _statement(text: str, line: int) -> tuple[str, Definition]:
    if port := PORT.fullmatch(text):
        return port[2], Definition(line, port[1].lower())
    gate = GATE.fullmatch(text)
    if not gate:
        raise InputError(
            f"line {line}: {quoted(text)} is not INPUT(a), OUTPUT(y) or y = GATE(a, b)"
        )
    kind = SYNONYMS.get(gate[2].lower(), gate[2].lower())
    operands = tuple(name.strip() for name in gate[3].split(",")) if gate[3] else ()
    if kind.startswith("dff"):
        raise InputError(
            f"line {line}: DFF is a flip-flop, and a board holds no circuit with state"
        )
    if kind not in GATES and kind not in CONSTANTS:
        known = ", ".join(GATES).upper()
        raise InputError(f"line {line}: {quoted(gate[2])} is not one of the gates {known}")
    if kind in CONSTANTS and operands:
        raise InputError(f"line {line}: {gate[2]} is a constant, and takes no operand")
    if kind in ("not", "buff") and len(operands) != 1:
        raise InputError(f"line {line}: {gate[2]} takes one operand")
    if kind in GATES and not operands:
        raise InputError(f"line {line}: {gate[2]} has no operand")
    return gate[1], Definition(line, kind, operands)


def _in_order(definitions: dict[str, Definition]) -> list[str]:
    """The names, each after its operands."""
    graph = {name: made.operands for name, made in definitions.items()}
    try:
        return list(TopologicalSorter(graph).static_order())
    except CycleError as error:
        cycle = error.args[1]
        place = f"line {definitions[cycle[0]].line}"
        raise InputError(f"{place}: the gates form a cycle, {quoted(' -> '.join(cycle))}") from None
