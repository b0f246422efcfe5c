"""Puts the moves of a refutation into words, with numbers that can be checked on the board."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import gcd
from typing import NamedTuple

from mineproof.base.terminal import plural
from mineproof.solving.replay import Move, Part, Replay, Tally, negated, tally
from mineproof_certificates.refusal import show, show_cell
from mineproof_spec import Cell

MOST_NAMED = 4
"""More facts or cells than this are counted, not named."""


class Group(NamedTuple):
    """Some facts of a sum that have one factor, and what to call them."""

    name: str
    parts: list[Part]


class Wording:
    """The words for one replay. `called` renames some flags and safe cells."""

    def __init__(self, replay: Replay, called: Mapping[Cell, str] | None = None) -> None:
        self.replay, self.called = replay, called or {}

    def name(self, number: int) -> str:
        """A fact, such as `the 2 at (0, 1)`."""
        source = self.replay.source(number)
        if source == "supposition":
            return "the supposition"
        if source == "claim":
            return f"claim {number - self.replay.last_given}"
        if source == "total":
            return f"the total of {show(self.replay.position.total or 0)}"
        item = self.replay.given[number - 1]
        kind = item[-1] if source == "clue" else self.called.get((item[0], item[1]), source)
        return f"the {kind} at {show_cell(item)}"

    def groups(self, parts: Sequence[Part]) -> list[Group]:
        """Every part is in one group. When there are many, like ones are counted together."""
        alike = defaultdict(list)
        for place, part in enumerate(parts):
            source = self.replay.source(part.number)
            alike[(source, part.factor) if len(parts) > MOST_NAMED else place].append(part)
        return [Group(self._group_name(group), group) for group in alike.values()]

    def _group_name(self, parts: list[Part]) -> str:
        number, _, factor = parts[0]
        source = self.replay.source(number)
        name = self.name(number) if len(parts) == 1 else plural(len(parts), source)
        if source == "total" and factor > 0 and self.replay.far:
            aside = min(self.replay.far, self.replay.position.total or 0)
            name += f" (less {show(aside)} that may lie far from the clues)"
        return name if abs(factor) == 1 else f"{abs(factor)} times {name}"

    def state(self, literal: int) -> str:
        """Such as `(0, 1) is safe`."""
        cell = show_cell(self.replay.cell_of[abs(literal)])
        return f"{cell} is {'a mine' if literal > 0 else 'safe'}"

    def states(self, literals: Sequence[int]) -> str:
        """Such as `(0, 1) is a mine, and (0, 2) and (0, 3) are safe`."""
        phrases = []
        for sign, state in (1, "mines"), (-1, "safe"):
            alike = [literal for literal in literals if sign * literal > 0]
            if len(alike) > 1:
                cells = listed(show_cell(self.replay.cell_of[abs(literal)]) for literal in alike)
                phrases.append(f"{cells} are {state}")
            else:
                phrases += map(self.state, alike)
        return ", and ".join(phrases)

    def effect(self, move: Move) -> str:
        """What one fact of the board forces, or how it fails."""
        [(number, (literals, _, _, high), _)] = move.parts
        name, source = self.name(number), self.replay.source(number)
        if move.forced:
            mined = move.forced[0] > 0
            if source == "total":
                return f"{name} {'needs every cell that is left' if mined else 'is used up'}"
            if source != "clue":
                return f"{name} holds {'a' if mined else 'no'} mine"
            if mined:
                return f"{name} forces {plural(len(move.forced), 'mine')}"
            return f"{name} makes {plural(len(move.forced), 'cell')} safe"
        mines = sum(literal > 0 for literal in move.known)
        room = len(literals) - (len(move.known) - mines)
        if source == "total":
            if mines > high:
                return f"{name} is too small for the {mines_in_words(mines)} already known"
            room += self.replay.far
            return f"{name} is too large: the board has room for {_only(room)}"
        if source != "clue":
            return f"{name} {'is a mine' if mines > high else 'cannot be a mine'}"
        if mines > high:
            return f"{name} touches {mines_in_words(mines)}"
        return f"{name} has room for {_only(room)}"

    def sum(self, move: Move) -> str:
        """Why a sum of facts cannot hold, or why it forces something. It has no capital yet."""
        return self._parity(move) if is_parity(move) else self._counting(move)

    def _counting(self, move: Move) -> str:
        """The facts that are added need mines, and those that are taken away allow them."""
        added = [part for part in move.parts if part.factor > 0]
        taken = [part for part in move.parts if part.factor < 0]
        need, allowed = tally(added, move.known), tally(negated(taken), move.known)
        net = tally(move.parts, move.known)
        more = "more " if need.met or allowed.met else ""
        if not added:
            words = f"{self._side(taken, 'allow')} {mines_in_words(allowed.high, more)}"
        else:
            words = f"{self._side(added, 'need')} {mines_in_words(need.low, more)}"
            words += ", but " if move.forced is None else ", while "
            if taken:
                words += f"{self._side(taken, 'allow')} only {show(allowed.high)} {more}there"
                words += (
                    f", and {_extras(net, allowed)} can add at most {show(net.most)}"
                    if net.most
                    else ""
                )
            else:
                words += f"the undecided cells can add at most {show(net.most)}"
        if any(weight > 1 for side in (need, allowed) for weight in side.weights.values()):
            words += ". A mine counts once for each time that its cell is included"
        return f"{words}."

    def _parity(self, move: Move) -> str:
        weights, low, high, met = tally(move.parts, move.known)
        divisor = gcd(*weights.values())
        added = self._names([part for part in move.parts if part.factor > 0])
        words = f"add up {added}"
        if taken := [part for part in move.parts if part.factor < 0]:
            words += f", and take away {self._names(taken)}"
        words += f". That makes {span(low + met, high + met)}"
        if met:
            words += f". Known mines account for {show(met)}, which leaves {span(low, high)}"
        multiple = "even" if divisor == 2 else f"a multiple of {show(divisor)}"
        if set(weights.values()) == {2}:
            times = "twice"
        else:
            times = f"{'an even number of' if divisor == 2 else multiple} times"
        if low < high:
            but = "no number in that range is"
        else:
            but = f"{show(low)} is {'odd' if divisor == 2 else 'not'}"
        return (
            f"{words}. Each undecided cell is counted {times}, so that must be {multiple}. "
            f"But {but}."
        )

    def _names(self, parts: list[Part]) -> str:
        groups = self.groups(parts)
        if len(groups) <= MOST_NAMED:
            return listed(group.name for group in groups)
        return f"multiples of {self.subject([part.number for part in parts])}"

    def _side(self, parts: list[Part], verb: str) -> str:
        return f"{self._names(parts)} {verb}{'s' if len(parts) == 1 else ''}"

    def subject(self, numbers: Sequence[int]) -> str:
        """A few facts by name, or many by kind. The total is always named."""
        if len(numbers) <= MOST_NAMED:
            return listed(map(self.name, numbers))
        counts = Counter(map(self.replay.source, numbers))
        first = {self.replay.source(number): number for number in reversed(numbers)}
        return listed(
            self.name(first[source]) if count == 1 else plural(count, source)
            for source, count in counts.items()
        )


def is_parity(move: Move) -> bool:
    """Whether a sum fails by divisibility, and not because it is out of reach."""
    added = tally(move.parts, move.known)
    return move.forced is None and added.low <= added.most


def _extras(net: Tally, allowed: Tally) -> str:
    """Where the facts that need mines can find more than the other facts allow."""
    cells = (key for key, weight in net.weights.items() if weight > 0)
    return listed(
        sorted({"overlaps" if key in allowed.weights else "other cells" for key in cells})
    )


def _only(room: int) -> str:
    return f"only {show(room)}" if room else "no mine"


def mines_in_words(count: int, adjective: str = "") -> str:
    """Like `plural`, for a count that may be vast."""
    return f"{show(count)} {adjective}{'mine' if count == 1 else 'mines'}"


def span(low: int, high: int) -> str:
    """A number, or a range of them."""
    return show(low) if low == high else f"{show(low)} to {show(high)}"


def listed(phrases: Iterable[str], last_joiner: str = "and") -> str:
    """Such as `a, b and c`."""
    *others, last = phrases
    return f"{', '.join(others)} {last_joiner} {last}" if others else last


def capital(words: str) -> str:
    """The words with a capital letter, and the rest as it is."""
    return words[:1].upper() + words[1:]
