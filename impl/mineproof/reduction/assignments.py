"""Assignments as text: `a=1 b=0`, or literals such as `1 -2 0` as SAT solvers print them."""

import re
from collections.abc import Callable, Iterator, Sequence

from mineproof.base.terminal import quoted
from mineproof.errors import InputError

MAX_VALUES = 2_000_000
TRUTH = {"1": True, "true": True, "0": False, "false": False}
VERDICT = re.compile(r"^[ \t]*+(?:s[ \t]++)?(UN)?SAT(?:ISFIABLE)?[ \t]*+$", re.MULTILINE)
VALUE_LINE = re.compile(r"^v[ \t]++-?[0-9]", re.MULTILINE)
SOLVER_WORDS = re.compile(r"^(?:c\b.*|v\b)", re.MULTILINE)
ITEM = re.compile(r"([^\s,=]++)(?:\s*+=\s*+([^\s,]*+))?|=")


def parse_values(text: str) -> dict[str, bool]:
    """The value that the text gives each name: `a` or `a=1` is true, `-a` or `a=0` false."""
    values: dict[str, bool] = {}
    for name, value in _items(text):
        if values.setdefault(name, value) != value:
            raise InputError(f"{quoted(name)} is given both values")
    return values


def parse_assignment(
    text: str, variables: Sequence[str], note: Callable[[str], None], *, renumbered: bool = False
) -> tuple[bool, ...]:
    """A value for each variable. Solvers leave out those that do not matter, so false is taken.

    For a `renumbered` formula a solver also gives values to numbers that have no row.
    """
    verdict = VERDICT.search(text)
    if verdict and verdict[1]:
        raise InputError("the solver found the formula unsatisfiable, so there is no assignment")
    if verdict or VALUE_LINE.search(text):
        text = SOLVER_WORDS.sub("", VERDICT.sub("", text))
    values, known = parse_values(text), {*variables, "0"}
    for name in values:
        if name not in known and not (renumbered and name.isdigit()):
            raise InputError(f"{quoted(name)} is not one of the variables")
    if missing := [name for name in variables if name not in values]:
        note(f"given no value, so taken as false: {_some(missing)}")
    return tuple(values.get(name, False) for name in variables)


def write_assignment(variables: Sequence[str], assignment: Sequence[bool], *, dimacs: bool) -> str:
    """A line that `parse_assignment` reads back."""
    pairs = list(zip(variables, assignment, strict=True))
    if dimacs:
        return " ".join(["v", *(name if value else f"-{name}" for name, value in pairs), "0"])
    return " ".join(f"{name}={value:d}" for name, value in pairs)


def _items(text: str) -> Iterator[tuple[str, bool]]:
    for count, item in enumerate(ITEM.finditer(text)):
        name, value = item.groups()
        if count == MAX_VALUES:
            raise InputError(f"it holds more than the limit of {MAX_VALUES:,} values")
        if name is None or (value is not None and value.lower() not in TRUTH):
            raise InputError(f"{quoted(item[0])} is not NAME=0 or NAME=1")
        if value is not None:
            yield name, TRUTH[value.lower()]
        else:
            yield (name[1:], False) if name[0] in "-!~" else (name, True)


def _some(names: list[str]) -> str:
    more = f" and {len(names) - 5:,} more" if len(names) > 5 else ""
    return ", ".join(map(quoted, names[:5])) + more
