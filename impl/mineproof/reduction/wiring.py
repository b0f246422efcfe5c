"""A circuit as a diagram of gadgets, which reads from left to right.

Each row of tiles is a *track* that carries one signal at a time. A gate sits on the track of
one operand and replaces it. The other operand comes to it up or down a column, and crosses the
tracks between. A signal that is needed again is split, and a track that falls empty is reused.

Lean's `reduceCircuit` makes the same choices, and its board is proved right. Change the two
together: `mineproof audit` compares their boards clue for clue.
"""

from bisect import bisect, insort
from collections import Counter
from typing import NamedTuple

from mineproof.base import limits
from mineproof.reduction.circuit import Circuit, Output
from mineproof.reduction.gadget import Gadget
from mineproof.reduction.layout import Reduction, Tile
from mineproof.reduction.library import flipped_gadget, library_gadget
from mineproof.reduction.size import Size

SIDE = 6
"""From one tile to the next. A tile is one cell larger each way, because rims are shared."""
ENDS = {True: "end-true", False: "end-false", None: "end"}
HOPELESS = 4 * limits.MAX_CLUES
"""With this many clues planned, the exact size is not worth the wait."""


def reduce_circuit(circuit: Circuit) -> Reduction:
    """The circuit's board. Raises `InputError`, before building it, if it would be too large."""
    plan = Plan(circuit)
    size = plan.size()
    if not size.fits:
        raise size.refusal()
    tiles = tuple(
        Tile(run.gadget, SIDE * number, SIDE * (run.column + offset), run.signals, run.label)
        for number, track in enumerate(plan.tracks)
        for run in track.runs
        for offset in range(run.repeats)
    )
    row, col = library_gadget("input").outputs["east"]
    cells = tuple((SIDE * track + row, col) for track in range(len(circuit.inputs)))
    return Reduction(size.rows, size.cols, circuit.signals, tiles, circuit.inputs, cells)


class Run(NamedTuple):
    """A gadget, repeated along a track. One run stands for a wire of any length."""

    gadget: Gadget
    column: int
    repeats: int
    signals: tuple[int, ...]
    label: str


class Track:
    """What lies on a row of tiles so far, and the signal that leaves its end."""

    def __init__(self) -> None:
        self.runs: list[Run] = []
        self.end = 0
        self.signal: int | None = None


class Plan:
    """Where every gadget goes. Each step is put as far left as the tracks it touches allow."""

    def __init__(self, circuit: Circuit) -> None:
        self.signals = circuit.signals
        self.tracks: list[Track] = []
        self._empty: list[int] = []
        self._home: dict[int, int] = {}
        self._clues = 0
        gates = _needed_gates(circuit)
        self._uses = Counter(operand for gate in gates for operand in self.signals[gate].operands)
        self._uses.update(output.signal for output in circuit.outputs)

        self._lay_inputs(len(circuit.inputs))
        for gate in gates:
            self._lay_gate(gate)
        self._lay_outputs(circuit.outputs)

    def size(self) -> Size:
        """The size of what is planned."""
        columns = max(track.end for track in self.tracks)
        return Size(SIDE * len(self.tracks) + 1, SIDE * columns + 1, self._clues)

    def _lay_inputs(self, count: int) -> None:
        for signal in range(count):
            self._start(signal, "input")
        for signal in range(count):
            if not self._uses[signal]:
                self._put(signal, library_gadget("end"), (signal,), "unused")
                self._vacate(signal)

    def _lay_gate(self, gate: int) -> None:
        name, operation, operands = self.signals[gate]
        if not operands:
            self._start(gate, "true" if operation == "and" else "false")
            return
        # The gate goes on the track of an operand that is not needed again, if there is one.
        west, *other = sorted(
            operands, key=lambda signal: (self._uses[signal], -self._home[signal])
        )
        track, gadget = self._take(west), library_gadget(operation)
        if other:
            self._uses[other[0]] -= 1
            if self._send(other[0], track) == "up":
                gadget = flipped_gadget(operation)
        label = f"{name} = {operation.upper()}" if name else operation.upper()
        self._put(track, gadget, (west, *other, gate), label)
        self.tracks[track].signal, self._home[gate] = gate, track

    def _lay_outputs(self, outputs: tuple[Output, ...]) -> None:
        homes = [self._take(output.signal) for output in outputs]
        last = max(track.end for track in self.tracks)
        for track, (name, signal, wanted) in zip(homes, outputs, strict=True):
            self._extend(track, last)
            label = name if wanted is None else f"{name} = {wanted:d}"
            self._put(track, library_gadget(ENDS[wanted]), (signal,), label)
        for track in range(len(self.tracks)):
            self._extend(track, last + 1)

    def _start(self, signal: int, source: str) -> None:
        track = self._empty_track(near=len(self.tracks))
        self._put(track, library_gadget(source), (signal,), self.signals[signal].name)
        self.tracks[track].signal, self._home[signal] = signal, track

    def _take(self, signal: int) -> int:
        """A track with the signal that nothing else will read: its own, or a new copy."""
        self._uses[signal] -= 1
        if not self._uses[signal]:
            return self._home[signal]
        track = self._empty_track(near=self._home[signal])
        gadget = flipped_gadget if self._send(signal, track) == "up" else library_gadget
        self._put(track, gadget("turn-east"), (signal, signal))
        self.tracks[track].signal = signal
        return track

    def _send(self, signal: int, target: int) -> str:
        """Runs the signal along a column to the edge of the target's next tile. Says which way."""
        source = self._home[signal]
        span = range(min(source, target), max(source, target) + 1)
        column = max(self.tracks[track].end for track in span)
        for track in span:
            self._extend(track, column)
        gadget = flipped_gadget if target < source else library_gadget
        if self._uses[signal]:
            self._put(source, gadget("splitter"), (signal,) * 3)
        else:
            self._put(source, gadget("turn-down"), (signal,) * 2)
            self._vacate(source)
        for track in span[1:-1]:
            crossed = self.tracks[track].signal
            if crossed is None:
                self._put(track, library_gadget("wire-vertical"), (signal,) * 2)
            else:
                self._put(track, library_gadget("crossing"), (crossed, signal) * 2)
        return "up" if target < source else "down"

    def _empty_track(self, near: int) -> int:
        """Claims the nearest empty track, or else a new one at the bottom."""
        if not self._empty:
            self.tracks.append(Track())
            return len(self.tracks) - 1
        below = bisect(self._empty, near)
        track = min(self._empty[max(below - 1, 0) : below + 1], key=lambda t: abs(t - near))
        self._empty.remove(track)
        return track

    def _vacate(self, track: int) -> None:
        self.tracks[track].signal = None
        insort(self._empty, track)

    def _extend(self, track: int, column: int) -> None:
        """Carries the track on, with wire or blanks, until the column is its next."""
        signal, gap = self.tracks[track].signal, column - self.tracks[track].end
        if gap and signal is None:
            self._put(track, library_gadget("blank"), (), repeats=gap)
        elif gap and signal is not None:
            self._put(track, library_gadget("wire"), (signal,) * 2, repeats=gap)

    def _put(
        self,
        number: int,
        gadget: Gadget,
        signals: tuple[int, ...],
        label: str = "",
        repeats: int = 1,
    ) -> None:
        track = self.tracks[number]
        track.runs.append(Run(gadget, track.end, repeats, signals, label))
        track.end += repeats * (gadget.position.instance.cols // SIDE)
        self._clues += repeats * len(gadget.clues)
        if self._clues > HOPELESS:
            raise self.size().refusal("at least ")


def _needed_gates(circuit: Circuit) -> list[int]:
    """The gates that some output depends on, depth first, so that few signals wait at once."""
    done = set(range(len(circuit.inputs)))
    order, stack = [], [output.signal for output in reversed(circuit.outputs)]
    while stack:
        waiting = [signal for signal in circuit.signals[stack[-1]].operands if signal not in done]
        if waiting:
            stack.append(waiting[0])
        elif (gate := stack.pop()) not in done:
            done.add(gate)
            order.append(gate)
    return order
