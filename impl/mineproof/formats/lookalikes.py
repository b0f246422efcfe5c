"""Replaces characters that only look different, or do not show at all, by their plain forms."""

import re

LOOKALIKES: dict[int, int | str] = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **dict.fromkeys(map(ord, "\u00a0\u2007\u2009\u202f\u3000"), " "),
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"), ""),
    **dict.fromkeys(map(ord, "\ufe0e\ufe0f\u20e3"), ""),  # what turns a character into an emoji
    **dict.fromkeys(map(ord, "│┃║"), "|"),
    ord("\u2212"): "-",
}
NUMERALS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
EMOJI = {
    **{f":{numeral}:": str(digit) for digit, numeral in enumerate(NUMERALS)},
    ":bomb:": "💣",
    ":boom:": "💥",
    ":triangular_flag_on_post:": "🚩",
    ":white_large_square:": "⬜",
    ":black_large_square:": "⬛",
    ":blue_square:": "🟦",
}
CHAT_CELL = re.compile(r"\|\| ?(:\w++:|[^\s|]) ?\|\||(:\w++:)")
CHAT_ROW = re.compile(rf"^[ \t]*+(?:(?:{CHAT_CELL.pattern}) *+)++$", re.MULTILINE)


def plain(text: str) -> str:
    return text if text.isascii() else text.translate(LOOKALIKES)


def without_chat_markup(text: str) -> str:
    """In a chat, a cell is an emoji such as `:one:`, and may be covered as a `||spoiler||`."""

    def cells(row: re.Match[str]) -> str:
        written = [covered or bare for covered, bare in CHAT_CELL.findall(row[0])]
        return " ".join(EMOJI.get(cell, cell) for cell in written)

    has_markup = "||" in text or any(name in text for name in (":zero:", ":one:"))
    return CHAT_ROW.sub(cells, text) if has_markup else text
