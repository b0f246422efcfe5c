"""The value of `--legend`, in which a user says what the symbols of a grid mean."""

import re
import shlex
import sys
from collections.abc import Mapping
from typing import NamedTuple

from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof.formats.lookalikes import plain

HIDDEN, MINE, ZERO, SAFE = "?", "F", "0", "S"
"""The roles that a symbol can have, each spelt as a `Sheet` spells it."""
ROLES = {"hidden": HIDDEN, "mine": MINE, "zero": ZERO, "safe": SAFE}
BLANK = " "
EXAMPLE = "hidden=U_,mine=M!,zero=B,safe=o"

BEFORE_ROLE = re.compile(r",\s*+(?=[a-z]{2,}+\s*+=)", re.IGNORECASE)
NUMBER = re.compile(r"-[1-9]\d{0,2}|[1-9]\d{1,2}")


class Legend(NamedTuple):
    entries: tuple[tuple[str, str], ...] = ()
    """Each symbol that was named, with its role."""

    def role(self, symbol: str) -> str | None:
        """A letter that is not named itself takes the role of its other case."""
        roles = {role for named, role in self.entries if named == symbol} or {
            role for named, role in self.entries if named.lower() == symbol.lower()
        }
        if len(roles) > 1:
            raise InputError(f"the legend gives {quoted(name_of(symbol))} more than one role")
        return roles.pop() if roles else None


def parse_legend(text: str | None) -> Legend:
    """Reads a text such as `EXAMPLE`. Windows' `cmd` leaves single quotes on, so they may stay."""
    if text is None:
        return Legend()
    if not isinstance(text, str):
        raise InputError(f"a legend must be a text such as {EXAMPLE!r}")
    if text.startswith("'"):
        text = text[1:].removesuffix("'")
    entries = []
    for part in BEFORE_ROLE.split(plain(text)):
        name, _, symbols = part.partition("=")
        role = ROLES.get(name.strip().lower())
        if role is None or not symbols:
            raise InputError(f"{quoted(part)} is not a role and its symbols, as in {EXAMPLE!r}")
        entries += [(symbol, role) for symbol in _symbols(symbols)]
    return Legend(tuple(entries))


def option_for(roles: Mapping[str, str]) -> str:
    """The option that gives these symbols these roles, quoted for a shell."""
    parts = []
    for name, wanted in ROLES.items():
        symbols = [symbol for symbol, role in roles.items() if role == wanted]
        alone = [s for s in symbols if len(s) > 1 or s == BLANK or s.isdigit()]
        together = "".join(symbol for symbol in symbols if symbol not in alone)
        parts += [f"{name}={name_of(symbol)}" for symbol in (together, *alone) if symbol]
    text = ",".join(parts)
    if sys.platform == "win32":
        return '--legend "' + text.replace('"', '""') + '"'
    return "--legend " + (shlex.quote(text) if "'" in text else f"'{text}'")


def name_of(symbol: str) -> str:
    """A symbol as a legend or a message writes it."""
    return "blank" if symbol == BLANK else symbol


def _symbols(text: str) -> list[str]:
    """Each character is a symbol. So is the whole text, for a cell such as `-1` or `null`.

    In a number such as `-1` or `10`, the digits that are clues stay clues.
    """
    characters = text.replace("blank", BLANK) if "blank" in text else text.strip() or BLANK
    if NUMBER.fullmatch(characters):
        return [characters, *re.sub("[0-8]", "", characters)]
    return [characters, *characters]
