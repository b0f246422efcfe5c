"""Proves, from the problem's own rows, the clauses of merged rows that a refutation uses.

The links of a class form a tree, and one of its variables, the *anchor*, stands for the class in
the proof. A long stretch of wire between two forks of the tree becomes a lemma, whose hints are its
links in turn. So it is walked at most once for each value, and only if it is needed.

Literals are held as the codes of `merging.py`.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from mineproof.solving.merging import NO_ROW, Merging
from mineproof.solving.native import Row
from mineproof.solving.problem import Hint, Lemma, Proof, Work
from mineproof.solving.system import Integers

FALSE = 0
CLAUSES_PER_TURN = 200
MOST_HINTS_REPEATED = 6
"""So few hints are written out wherever they are needed, since a lemma costs more."""


class Forest:
    """The links as trees, each of which is hung from its anchor when it is first needed."""

    def __init__(self, first: Integers, second: Integers, size: int) -> None:
        ends = np.append(first, second) >> 1
        order = ends.argsort(kind="stable")
        self._starts = np.append(0, np.bincount(ends, minlength=size).cumsum()).tolist()
        self._links = (order % max(len(first), 1)).tolist()
        self._others = np.roll(ends, len(first))[order].tolist()
        self.parents, self.links, self.depths = [0] * size, [0] * size, [-1] * size
        """Of each variable in a tree that is hung. `links` has the link to the parent."""
        self.forks: set[int] = set()
        """The variables that were asked for, and those where their paths to the anchor meet."""
        self._on_paths: set[int] = set()

    def hang(self, anchor: int) -> None:
        """Makes a variable the top of its tree."""
        starts, others, depths = self._starts, self._others, self.depths
        depths[anchor] = 0
        self._on_paths.add(anchor)
        reached = [anchor]
        for parent in reached:  # The list grows as it is read.
            for end in range(starts[parent], starts[parent + 1]):
                if depths[child := others[end]] < 0:
                    self.parents[child], self.links[child] = parent, self._links[end]
                    depths[child] = depths[parent] + 1
                    reached.append(child)

    def ask_for(self, variable: int) -> None:
        """Notes that the proof will tie this variable to its anchor."""
        self.forks.add(variable)
        while variable not in self._on_paths:
            self._on_paths.add(variable)
            variable = self.parents[variable]
        self.forks.add(variable)

    def path(self, start: int, end: int) -> list[int]:
        """The links from one variable to another in its tree."""
        up, down = [], []
        while start != end:
            if self.depths[start] >= self.depths[end]:
                up.append(self.links[start])
                start = self.parents[start]
            else:
                down.append(self.links[end])
                end = self.parents[end]
        return up + down[::-1]


class Unmerging:
    """Adds the lemmas to `proof`. `roots[v]` is the root that the solver knows as variable `v`."""

    def __init__(self, merging: Merging, roots: list[int], proof: Proof) -> None:
        self.proof, self._solver_roots = proof, roots
        self._members, self._roots = merging.problem.members, merging.roots.tolist()
        links = merging.links()
        self._first, self._second, self._plus, self._minus = (each.tolist() for each in links)
        self._earlier_roots = [
            before for before, found in merging.rounds for _ in found.first.tolist()
        ]
        self._first_round = len(merging.rounds[0][1].first)
        self._forest = Forest(links.first, links.second, len(self._roots))
        self._anchors: dict[int, int] = {}
        """For the literal of a root, the same literal over the anchor."""
        self._anchored(FALSE)
        self._falsified: dict[int, list[Hint]] = {}
        self._excluded: dict[tuple[int, int], list[tuple[int, int]]] = {}
        self._rows: dict[int, list[int]] = {}

    def prove(self, used: list[tuple[int, Row, Sequence[int]]]) -> Work[list[int]]:
        """The fact for each clause, given the problem's row, the merged row, and the clause."""
        for row in dict.fromkeys(row for row, _, _ in used):
            for code in self._codes(row):
                self._anchored(code)
                self._forest.ask_for(code >> 1)
        facts = []
        for row, (literals, count), clause in used:
            too_few = clause[0] in literals if clause else count > 0
            roots = {2 * self._solver_roots[abs(each)] + (each < 0) for each in clause}
            facts.append(self._clause_of_row(row, roots, 1 if too_few else -1))
            if len(facts) % CLAUSES_PER_TURN == 0:
                yield 0
        return facts

    def literals(self) -> dict[int, int]:
        """The problem's literal for each of the solver's."""
        true = {v: signed(self._anchored(2 * root)) for v, root in enumerate(self._solver_roots)}
        return true | {-v: -literal for v, literal in true.items()}

    def _codes(self, row: int) -> list[int]:
        if row not in self._rows:
            self._rows[row] = [2 * v for v in self._members[row].tolist() if v]
        return self._rows[row]

    def _anchored(self, code: int) -> int:
        """The same literal over the anchor. A class with no anchor yet takes this variable."""
        root = self._roots[code >> 1] ^ (code & 1)
        if root not in self._anchors:
            self._anchors[root], self._anchors[root ^ 1] = code, code ^ 1
            self._forest.hang(code >> 1)
        return self._anchors[root]

    def _add(self, clause: Iterable[int], hints: list[Hint]) -> int:
        return self.proof.add(Lemma([signed(code) for code in clause if code != FALSE], hints))

    def _clause_of_row(self, row: int, roots: set[int], sign: int) -> int:
        """Were the clause false, so would be too many of the row's mines, or of its safe cells."""
        codes = [code ^ (sign < 0) for code in self._codes(row)]
        hints, left = self._at_least([(row, sign)], codes, self._roots)
        behind = [code for code in left if self._roots[code >> 1] ^ (code & 1) in roots]
        ties = [hint for code in behind for hint in self._falsify(code)]
        if not ties and hints == [row]:
            return row
        return self._add(sorted(self._anchors[root] for root in roots), ties + hints)

    def _at_least(
        self, parts: list[tuple[int, int]], codes: list[int], roots: Sequence[int] | Integers
    ) -> tuple[list[Hint], list[int]]:
        """Hints that at least so many literals of a sum of rows are true, and those literals.

        Of the `codes`, those that the roots make constant or opposite are taken out of the sum.
        """
        hints: list[Hint] = []
        waiting: dict[int, list[int]] = defaultdict(list)
        for code in codes:
            root = roots[code >> 1] ^ (code & 1)
            if root == FALSE:
                hints += self._falsify(code)
            elif waiting.get(root ^ 1):
                parts += self._not_both(code, waiting[root ^ 1].pop())
            elif root != FALSE ^ 1:
                waiting[root].append(code)
        hints.append(parts if len(parts) > 1 else parts[0][0])
        return hints, [code for group in waiting.values() for code in group]

    def _falsify(self, code: int) -> list[Hint]:
        """Hints that make a literal false, once the same literal over its anchor is false."""
        forest, anchor = self._forest, self._anchored(code)
        forest.ask_for(code >> 1)
        stretches, top = [], code
        while top != anchor and top not in self._falsified:
            variable, links = top >> 1, list[int]()
            while not links or variable not in forest.forks:
                links.append(forest.links[variable])
                variable = forest.parents[variable]
            stretches.append((top, links[::-1]))
            top = 2 * variable + (self._anchored(2 * variable) != anchor)
        for bottom, links in reversed(stretches):
            hints = self._falsified.get(top, []) + self._follow(top ^ 1, links)
            if len(hints) > MOST_HINTS_REPEATED:
                hints = [self._add((bottom ^ 1, anchor), hints)]
            self._falsified[top := bottom] = hints
        return self._falsified.get(code, [])

    def _not_both(self, one: int, other: int) -> list[tuple[int, int]]:
        """A sum of facts which says that two opposite literals are not both true."""
        if (pair := (min(one, other), max(one, other))) not in self._excluded:
            self._anchored(one)
            links = self._forest.path(one >> 1, other >> 1)
            if len(links) <= MOST_HINTS_REPEATED and all(map(self._is_a_row, links)):
                # Each link is a row of two cells, and these add up with signs that alternate.
                sign = 1 if one & 1 else -1
                parts = [(self._plus[link], sign * (-1) ** n) for n, link in enumerate(links)]
            else:
                parts = [(self._add((one ^ 1, other ^ 1), self._follow(one, links)), 1)]
            self._excluded[pair] = parts
        return self._excluded[pair]

    def _is_a_row(self, link: int) -> bool:
        return self._minus[link] == NO_ROW and link < self._first_round

    def _follow(self, true: int, links: list[int]) -> list[Hint]:
        """The hints that carry a true literal along some links."""
        hints: list[Hint] = []
        for link in links:
            near, far = self._first[link], self._second[link]
            if near >> 1 != true >> 1:
                near, far = far, near
            sign = -1 if near == true else 1
            hints += self._link(link, sign)
            true = far ^ (sign < 0)
        return hints

    def _link(self, link: int, sign: int) -> list[Hint]:
        """Hints that one of a link's literals is true, or with a `sign` of -1 that one is false."""
        plus, minus, roots = self._plus[link], self._minus[link], self._earlier_roots[link]
        first, second = self._first[link], self._second[link]
        if self._is_a_row(link):
            return [plus]
        parts, codes = [(plus, sign)], list(self._codes(plus))
        if minus != NO_ROW:
            parts.append((minus, -sign))
            codes += [code ^ 1 for code in self._codes(minus)]
        codes = [code for code in codes if code not in (first, second)]
        others = [code ^ (sign < 0) for code in codes if code ^ 1 not in codes]
        return self._at_least(parts, others, roots)[0]


def signed(code: int) -> int:
    """A literal as a variable, or as its negative."""
    return -(code >> 1) if code & 1 else code >> 1
