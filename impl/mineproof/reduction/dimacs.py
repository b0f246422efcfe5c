"""Reads DIMACS CNF as it is found. The clauses are believed, and the header is only advice."""

import re
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from mineproof.base.jsontext import decimal, parse_natural
from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof.reduction.formula import Formula
from mineproof.reduction.rooms import formula_size, matrix_size
from mineproof.reduction.size import MAX_WORDS, Size, spelled, too_long

Note = Callable[[str], None]
Unused = Literal["auto", "keep", "drop"]
"""What becomes of the variables that no clause holds."""

SPARE_CLUES = 50_000
"""Unused variables may always add this many clues, or else as many as the rest of the board."""

TOKEN = re.compile(
    r"(?P<comments>(?:[cC#].*+\s*+)++)|(?P<header>[pP].*)|(?P<end>[%\x1a])|[^\s%\x1a]+"
)
HEADER = re.compile(r"p\s++cnf\s++([0-9]++)\s++([0-9]++)(?:\s++(?:0|[c#].*))?\s*+", re.IGNORECASE)
LITERAL = re.compile(r"([-+]?)([0-9]+)")


class Header(NamedTuple):
    variables: int
    clauses: int


def parse_dimacs(text: str, note: Note, unused: Unused = "auto") -> Formula:
    """The formula. `note` hears of each oddity that bears on the answer or the count."""
    header, literals = _scan(text, note)
    if header is None and not literals:
        raise InputError("it holds no `p cnf` line and no clause")
    if literals and literals[-1]:
        note("the last clause does not end in 0, so the file may be cut off")
        literals.append(0)
    clauses = list(_clauses(literals))
    highest = max(map(abs, literals), default=0)
    for remark in _oddities(header, highest, clauses):
        note(remark)
    return _settle_unused(Formula(max(highest, header[0] if header else 0), clauses), note, unused)


def _scan(text: str, note: Note) -> tuple[Header | None, list[int]]:
    """The header, and every number up to the end or to SATLIB's `%`."""
    header: Header | None = None
    literals: list[int] = []
    for token in TOKEN.finditer(text):
        if token.lastgroup == "end":
            if text[token.end() :].strip("0%\x1a \t\n"):
                note(
                    f"line {_line(token)}: the formula ends at this mark, and the rest is not read"
                )
            break
        try:
            if token.lastgroup is None or _interrupts_clause(token, literals):
                literals.append(_literal(token[0].split(maxsplit=1)[0]))
            elif token.lastgroup == "header" and (header or literals):
                raise InputError("a `p` line may only come once, before the clauses")
            elif token.lastgroup == "header":
                header = _header(token[0])
        except InputError as error:
            raise InputError(f"line {_line(token)}: {error}") from None
        if len(literals) > MAX_WORDS:
            claimed = header and matrix_size(*header)
            raise claimed.refusal("about ") if claimed and not claimed.fits else too_long()
    return header, literals


def _line(token: re.Match[str]) -> int:
    return token.string.count("\n", 0, token.start()) + 1


def _interrupts_clause(token: re.Match[str], literals: list[int]) -> bool:
    """A word on the line of an unfinished clause is a slip, though it may start as comments do."""
    before = token.string[token.string.rfind("\n", 0, token.start()) + 1 : token.start()]
    return bool(literals and literals[-1] and before.strip())


def _header(text: str) -> Header:
    match = HEADER.fullmatch(text)
    if not match:
        raise InputError(f"{quoted(text)} is not `p cnf VARIABLES CLAUSES`")
    return Header(parse_natural(match[1]), parse_natural(match[2]))


def _literal(text: str) -> int:
    match = LITERAL.fullmatch(text)
    if not match:
        raise InputError(f"{quoted(text)} is not a literal such as 3 or -3")
    return parse_natural(match[2]) * (-1 if match[1] == "-" else 1)


def _clauses(literals: list[int]) -> Iterator[list[int]]:
    start = 0
    while start < len(literals):
        end = literals.index(0, start)
        yield literals[start:end]
        start = end + 1


def _oddities(header: Header | None, highest: int, clauses: Sequence[list[int]]) -> Iterator[str]:
    if header is None:
        yield f"there is no `p cnf` line, so the variables are 1 to {spelled(highest)}"
    if header and highest > header.variables:
        claim = f"the header stops at variable {spelled(header.variables)}"
        yield f"{claim}, but the clauses go up to {spelled(highest)}"
    if header and header.clauses != len(clauses):
        claim = f"the header's count of clauses is {spelled(header.clauses)}"
        yield f"{claim}, but the file has {len(clauses):,}"
    if [] in clauses:
        yield f"clause {clauses.index([]) + 1} is empty, so nothing satisfies the formula"


def _settle_unused(formula: Formula, note: Note, unused: Unused) -> Formula:
    """Gives every variable a row where that is affordable, and otherwise renumbers the used."""
    # Sorting and bisecting, not hashing: huge numbers can be chosen so that all hash alike.
    used = [n for n, _ in groupby(sorted(abs(n) for clause in formula.clauses for n in clause))]
    spare = formula.variables - len(used)
    if not spare:
        return formula

    def renumbered(literal: int) -> int:
        return bisect(used, abs(literal)) * (1 if literal > 0 else -1)

    clauses = [[renumbered(literal) for literal in clause] for clause in formula.clauses]
    dense = Formula(len(used), clauses, [decimal(variable) for variable in used])
    dense_size = formula_size(dense)
    whole = _with_spare_rows(dense_size, spare, max(len(clauses), 1))
    cheap = whole.clues - dense_size.clues <= max(SPARE_CLUES, dense_size.clues)
    if unused == "keep" and not whole.fits:
        raise whole.refusal()
    subject = "1 variable is" if spare == 1 else f"{spelled(spare)} variables are"
    if unused == "keep" or (unused == "auto" and cheap and whole.fits):
        note(f"{subject} in no clause; each keeps its row, and doubles the count of solutions")
        return formula
    note(
        f"{subject} in no clause and left out, and the rest are renumbered: each one left out "
        f"halves the count, so multiply the board's by 2^{spelled(spare)} for the formula's"
    )
    return dense


def _with_spare_rows(size: Size, spare: int, columns: int) -> Size:
    more, none = matrix_size(spare, columns), matrix_size(0, columns)
    return Size(size.rows + more.rows - none.rows, size.cols, size.clues + more.clues - none.clues)
