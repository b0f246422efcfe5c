"""What people commonly mean by a symbol, in the company of the others.

Only the set of symbols is looked at, and never where they stand. So no reading can be preferred
because it has a solution. Symbols are listed here by their keys.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product

from mineproof.formats.legend import BLANK, HIDDEN, MINE, SAFE, ZERO

Roles = dict[str, str]

NUMBER = re.compile(r"[-+]?\d{1,30}(?:[.,]\d{0,30})?(?:e[-+]?\d{1,3})?", re.ASCII)


@lru_cache(maxsize=256)
def key(symbol: str) -> str:
    """What conventions know a symbol by: `F` is `f`, and `1.0` is `1`."""
    word = symbol.lower()
    if len(word) > 1 and NUMBER.fullmatch(word):
        number = float(word.replace(",", "."))
        return str(int(number)) if number.is_integer() else word
    return word


def words(text: str) -> frozenset[str]:
    """The keys in a text that has spaces between them."""
    return frozenset(BLANK if word == "blank" else word for word in text.split())


CLUES = words("1 2 3 4 5 6 7 8")
FLAGS = words("f f1 flag flagged 11 ⚑ ⚐ 🚩 ⛳ 🏴 🏳 🏁")
BOMBS = words("* *1 m ! mine bomb 15 16 💣 💥 🧨 ☠ 💀 ✱ ✳ ✴ ✸ ✹ ✺ ★ ☼ ¤ ∗")
SURE: Mapping[str, str] = {
    **{digit: digit for digit in (ZERO, *CLUES)},
    **dict.fromkeys(words("? u h null none nil nan missing hidden unknown covered 18"), HIDDEN),
    **dict.fromkeys("■█▇▉▓▒◼◾▪▣▩▦❓❔🟦🟩🟫🟪🟨🟧🔲🔳", HIDDEN),
    **dict.fromkeys(FLAGS | BOMBS, MINE),
    **dict.fromkeys(words("s 12 14"), SAFE),
}
"""The symbols that have one role in any company."""

FAINT = words("blank · • ∙ □ ▢ ☐ ◻ ◽ ▫ ░ ⬜ ⬛")
"""Beside mines, these may well be the zeros of a finished game."""
MARKS = words("9 -1 10 + @")
"""These are mines beside a symbol that is likelier to be hidden. Alone, they may be either."""
DOUBTFUL: Mapping[str, str] = {
    **dict.fromkeys(FAINT | words(". - _ ~ – — e"), HIDDEN + ZERO),
    **dict.fromkeys(MARKS | words("x × #"), HIDDEN + MINE),
    "b": ZERO + MINE,
}
"""The symbols whose role depends on their company, with the roles that each may have."""
ANY_ROLE = HIDDEN + MINE + ZERO + SAFE
MOST_DOUBTFUL = 6
MOST_UNKNOWN = 3


def is_known(symbol: str) -> bool:
    return key(symbol) in SURE or key(symbol) in DOUBTFUL


def may_hide(symbol: str) -> bool:
    """Whether it is likely to stand for hidden cells, if no other symbol does."""
    roles = SURE.get(key(symbol)) or DOUBTFUL.get(key(symbol), HIDDEN)
    return HIDDEN in roles


def conventional(symbols: list[str], given: Roles) -> tuple[list[Roles], bool]:
    """The likeliest ways to give every symbol a role, and whether convention vouches for them.

    `given` has the roles that are settled already. There are no ways if too many are open.
    """
    settled = {s: given.get(s) or SURE[key(s)] for s in symbols if s in given or key(s) in SURE}
    unsettled = [symbol for symbol in symbols if symbol not in settled]
    unknown = [symbol for symbol in unsettled if not is_known(symbol)]
    if len(unsettled) > MOST_DOUBTFUL or len(unknown) > MOST_UNKNOWN:
        return [], False
    ways = list(_ways(unsettled, DOUBTFUL))
    usual = [way for way in ways if not _oddities(way, settled)]
    if usual and not unknown:
        return [settled | way for way in usual], True
    if len(unsettled) == 1:
        ways = list(_ways(unsettled, {}))
    elif unknown:
        ways = usual or ways
    ways.sort(key=lambda way: (_oddities(way, settled), SAFE in way.values()))
    return [settled | way for way in ways], False


def _ways(symbols: list[str], choices: Mapping[str, str]) -> Iterator[Roles]:
    for roles in product(*(choices.get(key(symbol), ANY_ROLE) for symbol in symbols)):
        yield dict(zip(symbols, roles, strict=True))


def _oddities(way: Roles, settled: Roles) -> int:
    """How many habits a way breaks. A board has one symbol for hidden cells, and one for zero."""

    def having(role: str, roles: Roles) -> set[str]:
        return {key(symbol) for symbol, given in roles.items() if given == role}

    hidden, zeros, mines = (having(role, way) for role in (HIDDEN, ZERO, MINE))
    hidden_already, mines_already = having(HIDDEN, settled), having(MINE, settled)
    if hidden & words(". - _"):
        hidden_already.discard("?")  # It may be a player's question mark on such a cell.
    could_hide = {key(symbol) for symbol in way if may_hide(symbol)}
    should_hide = could_hide - MARKS
    if mines | mines_already - FLAGS:
        should_hide -= FAINT
    elif mines_already:
        should_hide.discard(BLANK)
    return sum(
        [
            bool(hidden) and len(hidden | hidden_already) > 1,
            bool(should_hide) and not (hidden or hidden_already),
            bool(hidden & MARKS and could_hide - MARKS),
            bool(zeros) and len(zeros | having(ZERO, settled)) > 1,
            len(mines) > 1,
            "#" in mines,
        ]
    )
