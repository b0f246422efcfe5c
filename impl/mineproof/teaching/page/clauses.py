"""Finds the clauses of an expression that is written in conjunctive normal form."""

from mineproof.reduction.circuit import Circuit
from mineproof.reduction.formula import Formula
from mineproof.reduction.rooms import formula_size
from mineproof.reduction.signals import Operation
from mineproof.teaching.page.scene import MAX_CELLS


def as_formula(circuit: Circuit) -> Formula | None:
    """The formula of an expression that is an AND of ORs of literals, if it fits on a page.

    An implication between literals counts, as it is read as an OR. A netlist does not: its gates
    have names, which its author expects to see.
    """
    inputs = len(circuit.inputs)
    gates, [output, *others] = circuit.signals[inputs:], circuit.outputs
    operands = [operand for gate in gates for operand in gate.operands if operand >= inputs]
    is_expression = gates and not any(gate.name for gate in gates) and output.name == "out"
    if not is_expression or others or not output.wanted or len(set(operands)) < len(operands):
        return None
    clauses = []
    for clause in _joined(circuit, output.signal, "and"):
        literals = [_literal(circuit, signal) for signal in _joined(circuit, clause, "or")]
        if 0 in literals:
            return None
        clauses.append(literals)
    formula = Formula(inputs, clauses, circuit.inputs)
    rows, cols, _ = formula_size(formula)
    return formula if rows * cols <= MAX_CELLS else None


def _joined(circuit: Circuit, root: int, operation: Operation) -> list[int]:
    """What a tree of one operation joins, from left to right."""
    found, waiting = [], [root]
    while waiting:
        signal = waiting.pop()
        if circuit.signals[signal].operation == operation:
            waiting += reversed(circuit.signals[signal].operands)
        else:
            found.append(signal)
    return found


def _literal(circuit: Circuit, signal: int) -> int:
    """The signal as a literal of a formula, or 0 if it is more than a variable and some NOTs."""
    sign = 1
    while circuit.signals[signal].operation == "not":
        sign, [signal] = -sign, circuit.signals[signal].operands
    return sign * (signal + 1) if circuit.signals[signal].operation == "input" else 0
