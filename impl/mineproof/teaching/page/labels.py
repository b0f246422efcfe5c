"""What a page calls the signals and tiles of a reduction, and the lines that it lists beside them.

The diagram, the cells and the list all take their names from here, so they cannot disagree.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from mineproof.reduction.circuit import Circuit, Output
from mineproof.reduction.formula import Formula
from mineproof.reduction.layout import Reduction, Tile

SYMBOLS = {"and": "∧", "or": "∨", "xor": "⊕", "not": "¬"}


class Label(NamedTuple):
    """The words for one tile."""

    about: str
    """A sentence or two on what it does."""
    face: Sequence[str] = ()
    """The lines of its box in the diagram."""
    brief: Sequence[str] = ()
    """Narrower lines, if there are any, for a diagram that would not fit."""
    plates: Sequence[str] = ()
    """Its name among the cells, and then shorter ones. The first that fits is shown."""
    checks: bool = False
    """Whether it insists on a value."""


class Term(NamedTuple):
    """A signal in a line, which is lit when the term is true."""

    text: str
    signal: int
    negated: bool


class Line(NamedTuple):
    """A clause, a gate or an output, and the tiles that make it. The last one gives its value."""

    head: str
    terms: list[Term]
    joiner: str
    tail: str
    signal: int
    tiles: list[int]


class Labels(NamedTuple):
    """A name for each variable or signal, a label for each tile, and the lines."""

    names: list[str]
    tiles: list[Label]
    lines: list[Line]


def formula_labels(formula: Formula, reduction: Reduction) -> Labels:
    """A clause is a column of rooms, and its value is the signal that enters the last of them."""
    names = _readable(reduction.variables, reduction.variables)
    columns: dict[int, list[int]] = defaultdict(list)
    labels = []
    for index, tile in enumerate(reduction.tiles):
        column = columns[tile.left]
        clause = list(columns).index(tile.left) + 1
        if not column:
            labels.append(_clause_start(tile, clause))
        elif len(column) <= len(names):
            labels.append(_room(tile, names[len(column) - 1], clause))
        else:
            about = f"Clause {clause} must be 1: the clues under the door need a mine in it."
            plates = f"clause {clause} must be 1", "must be 1"
            labels.append(Label(about, plates=plates, checks=True))
        column.append(index)
    lines: list[Line] = []
    for literals, tiles in zip(formula.clauses, columns.values(), strict=False):
        terms = [_term(names, abs(n) - 1, negated=n < 0) for n in literals]
        head, signal = f"clause {len(lines) + 1}: ", reduction.tiles[tiles[-1]].signals[0]
        lines.append(Line(head, terms, " ∨ ", "" if terms else "false", signal, tiles))
    return Labels(names, labels, lines)


def _clause_start(tile: Tile, clause: int) -> Label:
    if tile.gadget.name == "room-one":
        about = f"Clause {clause} holds a variable and its negation, so it starts true."
    else:
        about = f"Clause {clause} starts false: the door below has no mine."
    return Label(about, [str(clause)], plates=[f"clause {clause}"])


def _room(tile: Tile, name: str, clause: int) -> Label:
    if tile.gadget.name == "room-cross":
        return Label(f"{name} crosses clause {clause}, and both pass through unchanged.")
    negated = tile.gadget.name == "room-neg"
    literal = f"¬{name}" if negated else name
    about = f"Clause {clause} leaves this room true if it came in true, or if {literal} is true."
    return Label(about, [literal], ["¬" if negated else "+"], [f"∨ {literal}", "OR"])


def circuit_labels(circuit: Circuit, reduction: Reduction) -> Labels:
    """A gate's line has the one tile that makes its signal, and an output's has its end."""
    taken = {signal.name for signal in circuit.signals} | {out.name for out in circuit.outputs}
    names = _readable((signal.name for signal in circuit.signals), taken)
    makers = {
        made: n for n, tile in enumerate(reduction.tiles) if (made := _made(tile)) is not None
    }
    fresh = (name for n in count(1) if (name := f"g{n}") not in taken)
    for signal in sorted(makers):
        names[signal] = names[signal] or next(fresh)
    labels = [_wire(tile, names) for tile in reduction.tiles]
    lines = []
    for signal, index in sorted(makers.items()):
        _, operation, operands = circuit.signals[signal]
        name = names[signal]
        if operation == "input":
            labels[index] = Label(
                f"The wire of {name} starts here, with either value.", plates=[name]
            )
        elif not operands:
            about = f"This wire is always {'true' if operation == 'and' else 'false'}."
            labels[index] = Label(about, [name], plates=[name])
        else:
            terms = [_term(names, operand, negated=operation == "not") for operand in operands]
            line = Line(f"{name} = ", terms, f" {SYMBOLS[operation]} ", "", signal, [index])
            about, gate = f"The gate {_text(line)}.", operation.upper()
            plates = f"{name} = {gate}", name, gate
            labels[index] = Label(about, [name, gate], [name, SYMBOLS[operation]], plates)
            lines.append(line)
    shown = _readable((output.name for output in circuit.outputs), taken)
    for output, name, index in zip(circuit.outputs, shown, _ends(circuit, reduction), strict=True):
        if output.wanted is None:
            labels[index] = Label(
                f"The output {name} may have either value.", [name], plates=[name]
            )
            continue
        demand = f"must be {output.wanted:d}"
        about = f"The output {name} {demand}: the clues at the end of its wire allow nothing else."
        face = name, demand.replace("be ", "be\N{NO-BREAK SPACE}")
        labels[index] = Label(about, face, plates=[f"{name} {demand}", demand], checks=True)
        head = "" if name == names[output.signal] else f"{name} = "
        terms = [_term(names, output.signal, negated=False)]
        lines.append(Line(head, terms, "", f" {demand}", output.signal, [index]))
    return Labels(names, labels, lines)


def _made(tile: Tile) -> int | None:
    """The signal that leaves the tile and did not enter it, if there is one."""
    entering = tile.signals[: len(tile.gadget.inputs)]
    return next((signal for signal in tile.signals if signal not in entering), None)


def _ends(circuit: Circuit, reduction: Reduction) -> list[int]:
    """The tile of each output. Several outputs may have one signal, each with its own tile."""
    free = {n: tile for n, tile in enumerate(reduction.tiles) if not tile.gadget.outputs}

    def take(output: Output) -> int:
        label = output.name if output.wanted is None else f"{output.name} = {output.wanted:d}"
        wanted = (output.signal,), label
        index = next(n for n, tile in free.items() if (tile.signals, tile.label) == wanted)
        del free[index]
        return index

    return list(map(take, circuit.outputs))


def _wire(tile: Tile, names: Sequence[str]) -> Label:
    """The label of a tile that makes nothing new."""
    carried = [names[signal] for signal in dict.fromkeys(tile.signals)]
    if not carried:
        return Label("No wire passes here.")
    if len(tile.gadget.inputs) > 1:
        return Label(f"{carried[0]} crosses {carried[-1]}, and both pass through unchanged.")
    doing = ["ends here, unused", "passes through", "is split in two"][len(tile.gadget.outputs)]
    return Label(f"The wire of {carried[0]} {doing}.", plates=carried)


def _readable(names: Iterable[str], taken: Iterable[str]) -> list[str]:
    """Beside the values 0 and 1, a signal reads better as `x1` than as `1`."""
    used = set(taken)
    return [f"x{name}" if name.isdigit() and f"x{name}" not in used else name for name in names]


def _term(names: Sequence[str], signal: int, *, negated: bool) -> Term:
    return Term(f"¬{names[signal]}" if negated else names[signal], signal, negated)


def _text(line: Line) -> str:
    return line.head + line.joiner.join(term.text for term in line.terms) + line.tail
