"""Greedy steps, boldest first: each takes out as much as it can while the fault stays."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, pairwise
from typing import NamedTuple

from mineproof.conformance.ops import OPS
from mineproof.conformance.protocol.request import Request
from mineproof.conformance.shrinking import sketch as edits
from mineproof.conformance.shrinking.sketch import LISTS, Edit, Sketch, request_of, sketch_of
from mineproof.conformance.shrinking.trial import Script, Trial, size
from mineproof_spec import Position

SHORT_SCRIPT = 4
"""The requests of a script up to this long are also edited one by one."""
BISECTIONS = 16


class Editor(NamedTuple):
    """Applies an edit to some requests of the best script alike, and tries the result."""

    trial: Trial
    targets: Sequence[int]
    follows_mines: bool

    def sketch(self) -> Sketch:
        """The last target, as it stands in the best script."""
        empty = Sketch((0, 0), dict.fromkeys(LISTS, ()), None, self.follows_mines)
        return sketch_of(self.trial.best[self.targets[-1]], self.follows_mines) or empty

    def edited(self, script: Script, edit: Edit) -> Script:
        """The script with the edit made to each target."""
        results = {}
        for request in {script[index] for index in self.targets}:
            if sketch := sketch_of(request, self.follows_mines):
                result = request_of(edit(sketch), request)
                terms = self.trial.solver.contract.for_op(request.op)
                results[request] = OPS[request.op].mended(result, terms)
        requests = list(script)
        for index in self.targets:
            requests[index] = results.get(script[index], script[index])
        return tuple(requests)

    def attempt(self, edit: Edit) -> bool:
        """Whether the edit improves on the best script."""
        return self.trial.improves(self.edited(self.trial.best, edit))

    def lower(self, number: int, edit_to: Callable[[int], Edit]) -> None:
        """Lowers a number. Every edit starts from the script as it is now."""
        base = self.trial.best
        descend(number, lambda value: self.trial.improves(self.edited(base, edit_to(value))))


def run_passes(trial: Trial) -> None:
    """Runs every pass until none makes progress."""
    before = None
    while before != trial.best:
        before = trial.best
        shorten_script(trial)
        shorten_conversations(trial)
        for editor in editors(trial):
            for axis in 0, 1:
                cut_used_lines(editor, axis)
            for axis in 0, 1:
                narrow_gaps(editor, axis)
            thin_lists(editor)
            lower_numbers(editor)
            editor.attempt(edits.in_order)
        for index in range(len(trial.best))[-SHORT_SCRIPT:]:
            simplify_bits(trial, index)


def editors(trial: Trial) -> Iterator[Editor]:
    """A stale cache needs its requests to stay alike, so they are edited together first."""
    everything = range(len(trial.best))
    singles = [[index] for index in everything] if 1 < len(everything) <= SHORT_SCRIPT else []
    for targets in everything, *singles:
        yield Editor(trial, targets, follows_mines=True)
        yield Editor(trial, targets, follows_mines=False)


def shorten_script(trial: Trial) -> None:
    """Removes earlier requests. Where only their number matters, one can stand for them all."""
    if len(trial.best) > SHORT_SCRIPT:
        trial.improves(trial.best[-2:])

    def without(start: int, stop: int) -> bool:
        return trial.improves(trial.best[:start] + trial.best[stop:])

    if len(trial.best) > SHORT_SCRIPT:
        earlier, last = len(trial.best) - 1, trial.best[-1]
        smallest = min(trial.best, key=lambda request: size([request]))
        if trial.fails((smallest,) * earlier + (last,)):
            descend(earlier, lambda count: trial.fails((smallest,) * count + (last,)))
            return
    remove_slices(lambda: len(trial.best) - 1, without)


def shorten_conversations(trial: Trial) -> None:
    """Ends each conversation after one exchange, or begins the last one later."""
    for index in range(len(trial.best))[-SHORT_SCRIPT:]:
        script = trial.best
        if (alone := OPS[script[index].op].alone(script[index])) != script[index]:
            trial.fails((*script[:index], alone, *script[index + 1 :]))
    *earlier, last = trial.best
    sent = trial.trail[-1].sent
    for back in 1, 2, 3, 5, 9, 17, 33:
        if back <= len(sent) - len(trial.best) and sent[-back].op == last.op:
            trial.fails((*earlier, sent[-back]))


def cut_used_lines(editor: Editor, axis: int) -> None:
    """Removes bands of rows or columns, with whatever is on them."""

    def without(start: int, stop: int) -> bool:
        lines = used_lines(editor.sketch(), axis)
        low = lines[start] if start else 0
        high = lines[stop - 1] + 1
        if stop == len(lines):
            high = max(high, editor.sketch().sides[axis])
        return editor.attempt(edits.cut(axis, low, high))

    remove_slices(lambda: len(used_lines(editor.sketch(), axis)), without)


def narrow_gaps(editor: Editor, axis: int) -> None:
    """Narrows each run of empty lines, from the last, so that the others stay where they are."""
    sketch = editor.sketch()
    lines, side = used_lines(sketch, axis), sketch.sides[axis]
    marks = sorted({0, side, *lines, *(line + 1 for line in lines)})
    used = set(lines)
    for start, stop in reversed(list(pairwise(marks))):
        if start not in used:
            editor.lower(stop - start, partial(_leave_lines, axis, start, stop))


def thin_lists(editor: Editor) -> None:
    """Removes the total, clues, mines, flags and safe cells."""
    editor.attempt(edits.set_total(None))
    for name in LISTS:
        remove_slices(partial(_length, editor, name), partial(_drop, editor, name))


def lower_numbers(editor: Editor) -> None:
    """Lowers the total and each clue's count, or the part of them that no mine explains."""
    editor.lower(editor.sketch().total or 0, edits.set_total)
    for entry, clue in enumerate(editor.sketch().lists["clues"]):
        editor.lower(clue[2], partial(edits.change, "clues", entry, 2))


def simplify_bits(trial: Trial, index: int) -> None:
    """Edits the string itself, for faults that need bits which the encoder never writes."""
    request = trial.best[index]
    if request.bits is None:
        return

    def replace(new: Request) -> bool:
        return trial.improves((*trial.best[:index], new, *trial.best[index + 1 :]))

    def bits() -> str:
        return trial.best[index].bits or ""

    def splice(start: int, stop: int, middle: str = "") -> bool:
        return replace(request._replace(bits=bits()[:start] + middle + bits()[stop:]))

    board = request.board()
    if request.op == "decide" and isinstance(board, Position) and replace(Request("decide", board)):
        return
    remove_slices(lambda: len(bits()), splice)
    for width in 4, 2:  # One bit of a number takes 2, 4 or 8 in the string, at any offset.
        for start in reversed(range(len(bits()) - width + 1)):
            splice(start, start + width)
    for start in range(len(bits())):
        splice(start, start + 1, "0")


def remove_slices(length: Callable[[], int], remove: Callable[[int, int], bool]) -> None:
    """Tries to remove all of a sequence, then each half, each quarter and so on, from the end."""
    width = length()
    while width:
        stop = length()
        while (stop := min(stop, length())) > 0:
            start = max(stop - width, 0)
            remove(start, stop)
            stop = start
        width = min((width + 1) // 2, length()) if width > 1 else 0


def descend(number: int, accept: Callable[[int], bool]) -> None:
    """Looks for the least value below `number` that is accepted.

    Limits lie at powers of two, so it finds the length in bits first, and tries the values just
    above that power before it bisects. A number of 65,536 bits then takes some 40 tries.
    """
    if any(accept(value) for value in range(min(number, 4))) or number <= 4:
        return
    length = _bisect(1, (number - 1).bit_length(), lambda bits: accept(2**bits))
    low, high = 2 ** (length - 1), min(2**length, number)
    if accept(high - 1) and not accept(low + 1):
        _bisect(low + 1, high - 1, accept)


def _bisect(refused: int, accepted: int, accept: Callable[[int], bool]) -> int:
    for _ in range(BISECTIONS):
        if accepted - refused > 1:
            middle = (refused + accepted) // 2
            refused, accepted = (refused, middle) if accept(middle) else (middle, accepted)
    return accepted


def used_lines(sketch: Sketch, axis: int) -> list[int]:
    """The rows or columns that hold anything, in order."""
    return sorted({item[axis] for item in chain.from_iterable(sketch.lists.values())})


def _leave_lines(axis: int, start: int, stop: int, width: int) -> Edit:
    return edits.cut(axis, start + width, stop)


def _length(editor: Editor, name: str) -> int:
    return len(editor.sketch().lists[name])


def _drop(editor: Editor, name: str, start: int, stop: int) -> bool:
    return editor.attempt(edits.drop(name, start, stop))
