"""Reads a Boolean expression, in the symbols of logic, of programming, or in words.

The parser keeps its own stacks, so no depth of brackets can exhaust Python's.
"""

import re
from itertools import islice
from typing import NamedTuple

from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof.reduction.circuit import Builder, Circuit, Output
from mineproof.reduction.size import MAX_WORDS, too_long

SPELLINGS = {
    "not": "not ! ~ ¬ -",
    "and": "and & && ∧ /\\ * · ⋅",
    "nand": "nand ⊼ ↑",
    "xor": "xor ^ ⊕ ⊻ !=",
    "or": "or | || ∨ \\/ +",
    "nor": "nor ⊽ ↓",
    "implies": "implies -> => → ⇒",
    "xnor": "xnor iff <-> <=> == ↔ ⇔ ≡",
    "prime": "' ’ ′",
    "true": "true 1 ⊤",
    "false": "false 0 ⊥",
    "(": "(",
    ")": ")",
}
KINDS = {word: kind for kind, words in SPELLINGS.items() for word in words.split()}
BINDING = {"not": 6, "and": 5, "nand": 5, "xor": 4, "or": 3, "nor": 3, "implies": 2, "xnor": 1}
"""Higher binds tighter. Equals group to the left, but implications to the right."""

SYMBOLS = sorted((word for word in KINDS if not word.isalnum()), key=len, reverse=True)
TOKEN = re.compile("|".join([r"#.*", r"\w+(?:\[\d+\])*", *map(re.escape, SYMBOLS), r"\S"]))


class Token(NamedTuple):
    kind: str
    match: re.Match[str]

    def error(self, complaint: str) -> InputError:
        text, start = self.match.string, self.match.start()
        line, column = text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start)
        return InputError(f"line {line}, column {column}: {quoted(self.match[0])} {complaint}")


def parse_expression(text: str) -> Circuit:
    """A circuit with the one output `out`. Its inputs are the names, as they first appear."""
    found = (match for match in TOKEN.finditer(text) if not match[0].startswith("#"))
    tokens = [_token(match) for match in islice(found, MAX_WORDS + 1)]
    if len(tokens) > MAX_WORDS:
        raise too_long()
    if not tokens:
        raise InputError("it holds no formula, circuit or expression")
    parser = Parser(Builder(dict.fromkeys(t.match[0] for t in tokens if t.kind == "name")))
    wants_operand = True
    for token in tokens:
        wants_operand = parser.before(token) if wants_operand else parser.after(token)
    if wants_operand:
        raise tokens[-1].error("has nothing after it")
    parser.apply_down_to(0)
    if parser.pending:
        raise parser.pending[-1].error("is never closed")
    return Circuit(tuple(parser.builder.signals), (Output("out", parser.operands[0]),))


def _token(match: re.Match[str]) -> Token:
    word = match[0]
    token = Token(KINDS.get(word.lower(), "name"), match)
    if word == "=":
        raise token.error("is not an operator; write == or <-> for equivalence")
    if token.kind == "name" and not (word[0].isalpha() or word[0] == "_"):
        raise token.error("is not an operator or a name, which starts with a letter")
    return token


class Parser:
    """Dijkstra's shunting yard. `before` and `after` say whether an operand must come next."""

    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self.operands: list[int] = []
        self.pending: list[Token] = []

    def before(self, token: Token) -> bool:
        """Takes a token where an operand is due."""
        if token.kind in ("not", "("):
            self.pending.append(token)
            return True
        if token.kind == "name":
            self.operands.append(self.builder.named[token.match[0]])
        elif token.kind in ("true", "false"):
            self.operands.append(self.builder.constant(token.kind == "true"))
        else:
            raise token.error("stands where a name or a bracket should")
        return False

    def after(self, token: Token) -> bool:
        """Takes a token that follows an operand."""
        if token.kind == "prime":
            self._apply("not")
            return False
        if token.kind == ")":
            self.apply_down_to(0)
            if not self.pending:
                raise token.error("closes nothing")
            self.pending.pop()
            return False
        if token.kind == "not" or token.kind not in BINDING:
            raise token.error("needs an operator such as & or | before it")
        self.apply_down_to(BINDING[token.kind] + (token.kind == "implies"))
        self.pending.append(token)
        return True

    def apply_down_to(self, binding: int) -> None:
        """Applies the pending operators that bind at least so tightly, as far as a bracket."""
        while self.pending and BINDING.get(self.pending[-1].kind, -1) >= binding:
            self._apply(self.pending.pop().kind)

    def _apply(self, kind: str) -> None:
        gate, right = self.builder.gate, self.operands.pop()
        if kind == "not":
            self.operands.append(gate("not", [right]))
        elif kind == "implies":
            self.operands.append(gate("or", [gate("not", [self.operands.pop()]), right]))
        else:
            self.operands.append(gate(kind, [self.operands.pop(), right]))
