"""Makes text fit for a message: harmless to a terminal, short, and in good grammar."""

import io
import sys

QUOTED_LENGTH = 40


def prepare_output() -> None:
    """Lets any text be printed. Windows writes UTF-8, where a pipe would get the code page."""
    encoding = "utf-8" if sys.platform == "win32" else None
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def printable(text: str) -> str:
    """Spells out escapes, controls and invisible characters. Newlines and tabs stay."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)


def quoted(text: str) -> str:
    """A piece of input for a message: in quotes, on one line, and short."""
    return repr(shortened(text, QUOTED_LENGTH))


def shortened(text: str, most: int) -> str:
    """The text, with its middle left out if it has more than `most` characters.

    The end stays, because that is where a long number usually goes wrong.
    """
    return text if len(text) <= most else f"{text[: most * 3 // 4]}...{text[-most // 5 :]}"


def plural(count: int, noun: str) -> str:
    """A number with its noun, such as `1 cell`, `2 witnesses` or `1,000 cells`."""
    ending = "" if count == 1 else "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{ending}"


def one_line(text: str) -> str:
    """The text with each run of blanks and line ends as one space, so that it forges no line."""
    return " ".join(text.split())


def columns(rows: list[list[str]]) -> str:
    """A table, with names on the left and figures aligned on the right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, figures, widths)]) for name, *figures in rows
    )
