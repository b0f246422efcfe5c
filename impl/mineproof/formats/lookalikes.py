"""Replaces characters that only look different, or do not show at all, by their plain forms."""

LOOKALIKES: dict[int, int | str] = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **dict.fromkeys(map(ord, "\u00a0\u2007\u2009\u202f\u3000"), " "),
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"), ""),
    **dict.fromkeys(map(ord, "\ufe0e\ufe0f\u20e3"), ""),  # what turns a character into an emoji
    **dict.fromkeys(map(ord, "│┃║"), "|"),
    ord("\u2212"): "-",
}


def plain(text: str) -> str:
    return text if text.isascii() else text.translate(LOOKALIKES)
