"""Boolean circuits, and the way that the readers build them from the usual kinds of gate."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof.reduction.signals import Operation, Signal, evaluate

ARITIES = {"input": (0,), "not": (1,), "and": (0, 2), "or": (0, 2), "xor": (2,)}
"""With no operands, AND is the constant true and OR the constant false."""

GATES: dict[str, tuple[Operation, bool]] = {
    "and": ("and", False),
    "nand": ("and", True),
    "or": ("or", False),
    "nor": ("or", True),
    "xor": ("xor", False),
    "xnor": ("xor", True),
    "buff": ("and", False),
    "not": ("and", True),
}
"""Each kind of gate joins its operands by one operation, and may then negate the result."""


class Output(NamedTuple):
    """A signal that leaves the circuit, and the value wanted of it; `None` takes either."""

    name: str
    signal: int
    wanted: bool | None = True


@dataclass(frozen=True)
class Circuit:
    """The inputs, then gates of at most two operands, each after the signals that it reads."""

    signals: tuple[Signal, ...]
    outputs: tuple[Output, ...]

    def __post_init__(self) -> None:
        inputs = self.inputs
        if len(set(inputs)) < len(inputs):
            raise InputError("a circuit needs a different name for each input")
        for index, (_, operation, operands) in enumerate(self.signals):
            if len(operands) not in ARITIES.get(operation, ()):
                raise InputError(f"signal {index} has a wrong operation or number of operands")
            if operation == "input" and index >= len(inputs):
                raise InputError(f"signal {index} is an input that comes after a gate")
            if any(operand not in range(index) for operand in operands):
                raise InputError(f"signal {index} reads one that does not come before it")
        signals = range(len(self.signals))
        if not self.outputs or any(output.signal not in signals for output in self.outputs):
            raise InputError("a circuit needs outputs, each of them one of its signals")

    @property
    def inputs(self) -> tuple[str, ...]:
        """The names of the inputs, in the order of an assignment."""
        return tuple(signal.name for signal in self.signals if signal.operation == "input")

    def satisfied_by(self, assignment: Sequence[bool]) -> bool:
        """Every output has the value wanted of it."""
        values = evaluate(self.signals, assignment)
        return all(wanted in (None, values[signal]) for _, signal, wanted in self.outputs)

    def wanting(self, values: Mapping[str, bool]) -> "Circuit":
        """The same gates, with these values wanted of the outputs named and the rest left free."""
        names = {output.name for output in self.outputs}
        for name in values:
            if name not in names:
                raise InputError(f"the circuit has no output {quoted(name)}")
        outputs = (output._replace(wanted=values.get(output.name)) for output in self.outputs)
        return Circuit(self.signals, tuple(outputs))


class Builder:
    """Collects a circuit's signals, and knows each by its index."""

    def __init__(self, inputs: Iterable[str]) -> None:
        self.signals = [Signal(name, "input") for name in inputs]
        self.named = {signal.name: index for index, signal in enumerate(self.signals)}

    def constant(self, value: bool) -> int:
        """A signal that always has this value."""
        return self._add(Signal("true", "and") if value else Signal("false", "or"))

    def gate(self, kind: str, operands: Sequence[int], name: str = "") -> int:
        """One of `GATES`, of one operand or more, as a chain of signals. The last is named."""
        operation, negated = GATES[kind]
        result, *others = operands
        for operand in others:
            result = self._add(Signal("", operation, (result, operand)))
        if negated:
            result = self._add(Signal("", "not", (result,)))
        if name:
            self.named[name] = result
            if others or negated:
                self.signals[result] = self.signals[result]._replace(name=name)
        return result

    def _add(self, signal: Signal) -> int:
        self.signals.append(signal)
        return len(self.signals) - 1


def random_circuit(inputs: int, gates: int, seed: int) -> Circuit:
    """Each gate is of any kind and reads any earlier signals. The last is the output."""
    chance = random.Random(seed)
    builder = Builder(f"x{number}" for number in range(1, inputs + 1))
    made = list(range(inputs)) or [builder.constant(True)]
    for number in range(1, gates + 1):
        kind = chance.choice([kind for kind in GATES if kind != "buff"])
        operands = [made[-1], chance.choice(made)][: 1 if kind == "not" else 2]
        if chance.random() < 0.5:
            operands[0] = chance.choice(made)
        made.append(builder.gate(kind, operands, f"g{number}"))
    return Circuit(tuple(builder.signals), (Output("out", made[-1]),))
