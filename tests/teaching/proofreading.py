"""Reads the words of a refutation back, and holds each number in them to the board.

Only the choice of facts for each move is taken from the replay. What the facts say, what is known
and every sum are worked out again here, on the board's own coordinates.
"""

import re
from collections import Counter
from itertools import product
from math import gcd

from mineproof.base.geometry import neighbours

CELL, N = r"\((\d+), (\d+)\)", r"(-?\d+)"


class Sum:
    """Some facts, each times a factor, given what is known of the cells."""

    def __init__(self, parts, known):
        self.weights, self.low, self.high = Counter(), 0, 0
        for (weights, low, high), factor in parts:
            self.weights.update({cell: factor * weight for cell, weight in weights.items()})
            self.low += factor * (low if factor > 0 else high)
            self.high += factor * (high if factor > 0 else low)
        self.met = sum(weight for cell, weight in self.weights.items() if known.get(cell))
        self.free = {cell: w for cell, w in self.weights.items() if w and cell not in known}
        self.most = sum(weight for weight in self.free.values() if weight > 0)
        self.least = sum(self.free.values()) - self.most
        self.need, self.allow = self.low - self.met, self.high - self.met

    def ways(self):
        for values in product((False, True), repeat=len(self.free)):
            way = dict(zip(self.free, values, strict=True))
            if self.need <= sum(self.free[cell] for cell in way if way[cell]) <= self.allow:
                yield way


class Proofreader:
    def __init__(self, position, certificate):
        (rows, cols, clues), flags, safe, self.total = position
        self.clues, self.marks = clues, {"flag": flags, "safe cell": safe}
        shown = {clue[:2] for clue in clues}
        given = [(neighbours(rows, cols, clue[:2]), clue[2]) for clue in clues]
        given += [([cell], 1) for cell in flags] + [([cell], 0) for cell in safe]
        self.facts = [None, *((dict.fromkeys(set(cells) - shown, 1), k, k) for cells, k in given)]
        self.kinds = ["supposition", *["clue"] * len(clues), *["flag"] * len(flags)]
        self.kinds += ["safe cell"] * len(safe)
        near = {cell for weights, _, _ in self.facts[1:] for cell in weights}
        self.far = rows * cols - len(shown) - len(near)
        if self.total is not None:
            bounds = max(self.total - self.far, 0), min(self.total, len(near))
            self.facts.append((dict.fromkeys(near, 1), *bounds))
            self.kinds.append("total")
        self.last_given = len(self.facts) - 1
        for step in certificate["steps"]:
            terms = step.get("sum") or [(abs(n), n // abs(n)) for n in step.get("clause", ())]
            weights = {tuple(certificate["cells"][n - 1]): weight for n, weight in terms}
            bound = step.get("at_least", 1 - sum(weight < 0 for weight in weights.values()))
            self.facts.append((weights, bound, sum(w for w in weights.values() if w > 0)))
            self.kinds.append("claim")
        self.known, self.rules_used = {0: {}}, set()

    def read(self, move, slide, cells):
        """Checks one slide, and learns what it forces. `cells` are the page's, in order."""
        if move.kind == "suppose":
            weights, bound, _ = self.facts[self.last_given + move.step]
            self.facts[0] = weights, sum(w for w in weights.values() if w < 0), bound - 1
        known = self.known.setdefault(move.step, dict(self.known[0]))
        self.move, self.forced = move, {cells[cell]: mine for cell, mine in slide["forced"]}
        parts = [(self.facts[part.number], part.factor) for part in move.parts]
        self.whole = whole = Sum(parts, known)
        self.added = Sum([part for part in parts if part[1] > 0], known)
        self.taken = Sum([(fact, -factor) for fact, factor in parts if factor < 0], known)
        if move.kind != "claim" and len(whole.free) <= 10:
            ways = list(whole.ways())
            assert not (slide["conflict"] and ways)
            assert all(way[cell] == mine for way in ways for cell, mine in self.forced.items())
        assert all(whole.weights[cells[cell]] == weight for cell, weight in slide["weights"])
        self.check(f"{slide['headline']} {slide['words']}")
        if slide["ledger"]:
            self.check_ledger(**slide["ledger"])
        known.update(self.forced)

    def check(self, words):
        """Each phrase that matches must be true, and no digit may be left unread."""
        for pattern, holds in self.rules().items():
            for match in re.finditer(pattern, words, re.IGNORECASE):
                values = [int(g) if re.fullmatch(N, g or "") else g for g in match.groups()]
                assert holds(*values), f"{match[0]!r} is untrue in {words!r}"
                self.rules_used.add(pattern)
            words = re.sub(pattern, "_", words, flags=re.IGNORECASE)
        assert not re.search(r"\d", words), f"a number was not checked in {words!r}"

    def check_ledger(self, rows, note):
        """Each row and each column adds up, and the last row is the whole sum."""
        ends = [[(int(text.split()[0]), int(text.split()[-1])) for text in row[1:]] for row in rows]
        for end in 0, 1:
            table = [[pair[end] for pair in row] for row in ends]
            assert all(mines - known == left for mines, known, left in table)
            assert [sum(column) for column in zip(*table[:-1] or table, strict=True)] == table[-1]
        assert [low for low, _ in ends[-1]] == [self.whole.low, self.whole.met, self.whole.need]
        self.check(" ".join([note, *(row[0] for row in rows)]))

    def rules(self):
        whole, move, forced = self.whole, self.move, self.forced
        mines, safe = sum(forced.values()), len(forced) - sum(forced.values())
        kinds = [(self.kinds[part.number], part.factor) for part in move.parts]
        numbers = {part.number for part in move.parts} | {self.last_given + move.step}
        divisor = gcd(*whole.free.values())
        # A count of facts is of one factor, or of one side of the sum.
        counts = Counter(kinds), Counter((kind, factor > 0) for kind, factor in kinds)
        sizes = {(kind, size) for counter in counts for (kind, _), size in counter.items()}

        def says(row, col, state):
            cell, mined = (row, col), state != "safe"
            stated = whole.weights[cell] * (-1 if move.parts[0].number == 0 else 1)
            return forced[cell] == mined if cell in forced else stated == (1 if mined else -1)

        def spans(low, high, first, last):
            return (low, high) == (first, first if last is None else last)

        return {
            rf"the {N} at {CELL}": lambda k, r, c: (r, c, k) in self.clues,
            rf"the (flag|safe cell) at {CELL}": lambda kind, *cell: cell in self.marks[kind],
            rf"{CELL} is (a mine|safe)": says,
            rf"{CELL}(?=[\d(), and]* are (mines|safe))": says,
            rf"the total of {N}": lambda n: n == self.total,
            rf"less {N} that may lie far": lambda n: n == min(self.far, self.total),
            rf"claim {N}": lambda n: self.last_given + n in numbers,
            rf"needs? {N} (?:more )?mine": lambda n: n == self.added.need,
            rf"allows? (?:only )?{N}": lambda n: n == self.taken.allow,
            rf"can (?:add|make) at most {N}": lambda n: n == whole.most,
            rf"leaves only {N} to spare": lambda n: n == whole.most - whole.need,
            r"nothing to spare": lambda: whole.most == whole.need,
            r"there\.": lambda: whole.most == 0,
            rf"That makes {N}(?: to {N})?": lambda *ends: spans(whole.low, whole.high, *ends),
            rf"account for {N}": lambda n: n == whole.met,
            rf"which leaves {N}(?: to {N})?": lambda *ends: spans(whole.need, whole.allow, *ends),
            r"counted twice": lambda: set(whole.free.values()) == {2},
            rf"a multiple of {N}": lambda n: n == divisor,
            rf"But {N} is (odd|not)": lambda n, _: n == whole.need and n % divisor,
            rf"{N} times": lambda n: n in {abs(factor) for _, factor in kinds},
            rf"touches {N} (?:known )?mine": lambda n: n == whole.met,
            rf"{N} undecided cell": lambda n: n == len(whole.free),
            rf"forces {N} mine|finds {N} mine": lambda *n: mines in n,
            rf"makes {N} cells? safe|(?:finds|and) {N} safe cell": lambda *n: safe in n,
            rf"{N} (clue|flag|safe cell|claim)s": lambda n, kind: (kind, n) in sizes,
            rf"the board has room for only {N}": lambda n: (
                n == whole.met + whole.most + self.far < self.total
            ),
            rf"has room for only {N}": lambda n: n == whole.met + whole.most < whole.low,
            rf"too small for the {N} mine": lambda n: n == whole.met > self.total,
            rf"add up to at least {N}": lambda n: n == whole.low,
            rf"add up to at most {N}": lambda n: n == whole.high,
            rf"come to at most {N}": lambda n: n == whole.met + whole.most < whole.low,
            rf"come to at least {N}": lambda n: n == whole.met + whole.least > whole.high,
            r"marked [+−]1": lambda: set(whole.weights.values()) <= {1, -1},
        }
