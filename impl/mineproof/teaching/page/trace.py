"""A refutation as slides: for each move its words, and what to mark on the board.

A run of routine moves is folded into one slide, which holds the slides of its moves.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from mineproof.base.terminal import plural
from mineproof.solving.answers import Certificate
from mineproof.solving.replay import Move, Part, Replay, tally
from mineproof.solving.wording import MOST_NAMED, Group, Wording, capital, is_parity, listed, span
from mineproof.teaching.page.scene import Json, Scene, number
from mineproof_certificates.refusal import show

MAX_ITEMS = 200_000
"""Moves, and the cells and facts that they name, on one page."""
SHORTEST_FOLD = 4


def slides_to_json(scene: Scene, certificate: Certificate) -> Json:
    """The slides of the refutation, and whether some had to be left off the end."""
    replay = Replay(scene.position, certificate, list(scene.index))
    moves, items, cut = [], 0, False
    for move in replay.moves():
        items += 1 + sum(1 + len(part.fact[0]) for part in move.parts)
        if cut := items > MAX_ITEMS:
            break
        moves.append(move)
    return {"slides": list(_Teller(scene, replay).slides(moves)), "cut": cut}


class _Teller:
    def __init__(self, scene: Scene, replay: Replay) -> None:
        self.scene, self.replay, self.wording = scene, replay, Wording(replay)
        cells = replay.cell_of.items()
        self.drawn = {key: scene.index[cell] for key, cell in cells if cell in scene.index}

    def slides(self, moves: list[Move]) -> Iterator[Json]:
        for routine, group in groupby(moves, self.is_routine):
            run = list(group)
            if routine and len(run) >= SHORTEST_FOLD:
                yield self.folded(run)
            else:
                yield from map(self.slide, run)

    def is_routine(self, move: Move) -> bool:
        """One clue, mark or claim settles some cells."""
        is_total = move.kind == "fact" and self.replay.source(move.parts[0].number) == "total"
        return move.kind == "fact" and move.forced is not None and not is_total

    def folded(self, run: list[Move]) -> Json:
        sources = dict.fromkeys(self.replay.source(move.parts[0].number) for move in run)
        forced = [literal for move in run for literal in move.forced or ()]
        return {
            "headline": f"{plural(len(run), 'routine move')}.",
            "words": f"Each takes one {listed(sources, 'or')}, and settles cells that it leaves "
            f"no choice for. {self.outcome(forced)}",
            "inside": list(map(self.slide, run)),
        }

    def slide(self, move: Move) -> Json:
        """`forced` and `weights` pair a cell with a value, and `sources` with its factor."""
        headline, words = self.text(move)
        given, drawn = self.replay.given, self.drawn
        dashed, weights = self.marks(move)
        return {
            "kind": move.kind,
            "step": move.step,
            "headline": headline,
            "words": words,
            "conflict": move.forced is None,
            "forced": [(drawn[abs(n)], n > 0) for n in move.forced or () if abs(n) in drawn],
            "sources": [
                (self.scene.index[given[n - 1][0], given[n - 1][1]], number(factor))
                for n, _, factor in move.parts
                if 0 < n <= len(given)
            ],
            "dashed": [drawn[key] for key in dashed if key in drawn],
            "weights": [(drawn[key], number(n)) for key, n in weights.items() if key in drawn],
            "ledger": self.ledger(move) if move.kind == "sum" else None,
        }

    def marks(self, move: Move) -> tuple[Iterable[int], dict[int, int]]:
        """The cells to draw with dashes, and those to give a small number."""
        if move.kind == "sum":
            weights = tally(move.parts, move.known).weights
            if is_parity(move):
                return (), weights
            # A cell that only lowers the count plays no part in showing that it is too low.
            needing = tally([part for part in move.parts if part.factor > 0], move.known).weights
            return needing, {key: n for key, n in weights.items() if n > 0 or move.forced}
        source, weights = self.replay.source(move.parts[0].number), tally(move.parts, set()).weights
        if source in ("supposition", "claim") and not _is_short_clause(move.parts[0]):
            return (), weights
        return () if source == "total" else weights, {}

    def text(self, move: Move) -> tuple[str, str]:
        """A headline, and a few sentences."""
        outcome = f" {self.outcome(move.forced)}" if move.forced else ""
        if move.kind == "sum":
            words = capital(self.wording.sum(move))
            if move.forced is None:
                return f"A conflict, by {'parity' if is_parity(move) else 'counting'}.", words
            net = tally(move.parts, move.known)
            spare = f"only {show(net.most - net.low)}" if net.most > net.low else "nothing"
            return "Count the mines.", f"{words} That leaves {spare} to spare.{outcome}"
        [part] = move.parts
        name, source = self.wording.name(part.number), self.replay.source(part.number)
        if move.kind == "claim":
            words = f"Its opposite led to a conflict, so {self.statement(part)}."
            return f"So {name} holds.", words
        headline = f"Follow {name}." if move.forced else "A conflict."
        if source in ("supposition", "claim"):
            ending = f" {self.clash(move)}" if move.forced is None else ""
            if move.kind == "suppose":
                headline = f"To prove claim {move.step}, suppose the opposite."
                if not _is_clause(part):
                    ending += outcome
                return headline, f"Suppose that {self.statement(part)}.{ending}"
            if len(part.fact[0]) > 1:
                ending += outcome
            return headline, f"By {name}, {self.statement(part)}.{ending}"
        if source == "clue" and move.forced:
            known = plural(sum(literal > 0 for literal in move.known), "known mine")
            undecided = plural(len(move.forced), "undecided cell")
            return headline, f"It touches {known} and {undecided}.{outcome}"
        return headline, f"{capital(self.wording.effect(move))}.{outcome}"

    def outcome(self, forced: Sequence[int]) -> str:
        """What a move shows: a few cells by name, or many by number."""
        if len(forced) <= MOST_NAMED and all(abs(n) in self.drawn for n in forced):
            return f"So {self.wording.states(forced)}."
        mines = sum(literal > 0 for literal in forced)
        counts = {"mine": mines, "safe cell": len(forced) - mines}
        return f"That finds {listed(plural(n, noun) for noun, n in counts.items() if n)}."

    def statement(self, part: Part) -> str:
        """What a claim says, or its opposite, which is a supposition."""
        literals, supposed = part.fact[0], part.number == 0
        if _is_short_clause(part):
            states = (self.wording.state(-n if supposed else n) for n in literals)
            return listed(states, "and" if supposed else "or")
        if _is_clause(part) and supposed:
            return "every cell marked +1 is safe, and every cell marked −1 is a mine"
        if _is_clause(part):
            return "some cell marked +1 is a mine, or some cell marked −1 is safe"
        _, low, high, _ = tally([part], set())
        bound = f"at most {show(high)}" if supposed else f"at least {show(low)}"
        return f"the small numbers on the cells with mines add up to {bound}"

    def clash(self, move: Move) -> str:
        """Why a claim, or its opposite, cannot hold."""
        if _is_clause(move.parts[0]):
            return "But that goes against what is known."
        net = tally(move.parts, move.known)
        if move.parts[0].number:
            return f"But they come to at most {show(net.met + net.most)}."
        return f"But they come to at least {show(net.met + sum(net.weights.values()) - net.most)}."

    def ledger(self, move: Move) -> Json:
        """A row for each group of facts and one for their sum: in all, known, and left to find."""
        parity = is_parity(move)
        rows, groups = [], self.wording.groups(move.parts)
        if len(groups) > 1:
            groups.append(Group("the sum", move.parts))
        for name, parts in groups:
            _, low, high, met = tally(parts, move.known)
            high = high if parity else low
            rows.append([capital(name), span(low + met, high + met), show(met), span(low, high)])
        most = show(tally(move.parts, move.known).most)
        note = "" if parity else f"The undecided cells can make at most {most} of that."
        return {"rows": rows, "note": note}


def _is_clause(part: Part) -> bool:
    """Whether a claim says that some literal holds, or a supposition says that none does."""
    literals, weights, _, _ = part.fact
    return bool(literals) and weights is None


def _is_short_clause(part: Part) -> bool:
    return _is_clause(part) and len(part.fact[0]) <= MOST_NAMED
