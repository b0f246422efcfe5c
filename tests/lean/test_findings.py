"""The strings and figures of proofs_notes/findings.md are what the spec and arithmetic give."""

from math import exp, log
from pathlib import Path

import pytest

from mineproof_spec import bit_decode, from_text, minesweeper_dec
from tests.lean.surprises import SURPRISES, shortest

PAGE = (Path(__file__).parents[2] / "proofs_notes" / "findings.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("title", SURPRISES)
@pytest.mark.slow
def test_the_page_gives_the_shortest_string(title):
    text = shortest(SURPRISES[title])
    rows, cols, clues = bit_decode(from_text(text))
    accepted = "yes" if minesweeper_dec(from_text(text)) else "no"
    assert f"| {title} | `{text}` | `{rows, cols, list(clues)}` | {accepted} |" in PAGE


def test_the_temperature_has_the_wrong_sign():
    mines, cells = 94, 444
    as_printed, corrected = 1 / log(mines / (cells - mines)), 1 / log((cells - mines) / mines)

    def five_to_seven(temperature):
        return exp(-5 / temperature) / exp(-7 / temperature)

    assert f"is {as_printed:.3f}, and makes 5 mines {five_to_seven(as_printed):.3f} times" in PAGE
    assert f"own ratio, {five_to_seven(corrected):.2f}." in PAGE
