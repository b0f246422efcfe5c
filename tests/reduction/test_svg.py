from pathlib import Path
from xml.etree import ElementTree

import pytest

from mineproof.reduction import draw_svg, parse_problem, reduce_problem
from mineproof.reduction.svg import BROKEN, UNIT
from tests.reduction.models import HALF_ADDER

SVG, LINK = "{http://www.w3.org/2000/svg}", "{http://www.w3.org/1999/xlink}href"


def drawn(svg, tag):
    """Each element of a kind that a `use` puts on the board, with its cell."""
    root = ElementTree.fromstring(svg)
    definitions = {group.get("id"): group for group in root.find(f"{SVG}defs")}
    for use in root.iter(f"{SVG}use"):
        for element in definitions[use.get(LINK)[1:]].iter(SVG + tag):
            y, x = (int(use.get(a)) + int(element.get(a) or element.get(f"c{a}")) for a in "yx")
            yield (y // UNIT, x // UNIT), element


def labels(svg):
    """The texts that lie on the picture itself, and not in a gadget."""
    return {text.text for text in ElementTree.fromstring(svg).findall(f"{SVG}text")}


@pytest.mark.parametrize("text", ["1 -2 0 2 3 0", "(a | b) & (c -> a) & (a ^ c | b)"])
@pytest.mark.parametrize("assignment", [(True, True, False), (False, False, False)])
def test_the_picture_shows_exactly_the_clues_and_the_mines(text, assignment):
    reduction = reduce_problem(parse_problem(text))
    svg = draw_svg(reduction, assignment)
    clues = [(*cell, int(digit.text)) for cell, digit in drawn(svg, "text")]
    assert sorted(clues) == sorted(reduction.instance.clues)
    assert sorted({cell for cell, _ in drawn(svg, "circle")}) == reduction.mines(assignment)
    assert (BROKEN in svg) == bool(reduction.broken(assignment))


def test_variables_gates_outputs_and_clauses_are_labelled():
    circuit = draw_svg(reduce_problem(parse_problem(HALF_ADDER)))
    assert labels(circuit) > {"a", "b", "sum = XOR", "carry = AND", "sum must be 1"}
    formula = draw_svg(reduce_problem(parse_problem("1 -2 0")), [True, False])
    assert labels(formula) > {"x1 = 1", "x2 = 0", "OR x1", "OR NOT x2", "clause 1"}


def test_a_failed_output_or_clause_says_what_it_must_be():
    circuit = parse_problem(HALF_ADDER).wanting({"sum": True, "carry": False})
    failed = labels(draw_svg(reduce_problem(circuit), [True, True]))
    assert failed > {"sum must be 1", "carry must be 0"}
    formula = draw_svg(reduce_problem(parse_problem("1 2 0 -1 0")), [False, False])
    assert labels(formula) > {"clause 1 must be 1", "clause 2"}


def test_a_long_label_is_whole_or_in_a_note_and_covers_no_other():
    gates = "inverted_signal = NOT(the_only_input_signal)\nrestored_signal = NOT(inverted_signal)"
    text = f"INPUT(the_only_input_signal)\nOUTPUT(restored_signal)\n{gates}"
    svg = draw_svg(reduce_problem(parse_problem(text)))
    whole = {"the_only_input_signal", "restored_signal must be 1"}
    assert labels(svg) > {*whole, "[1]", "[1] inverted_signal = NOT"}
    root = ElementTree.fromstring(svg)
    left, _, width, _ = map(float, root.get("viewBox").split())
    badges = [rect for rect in root.findall(f"{SVG}rect") if rect.get("height") == "13"]
    spans = sorted((float(rect.get("x")), float(rect.get("width"))) for rect in badges)
    edges = [left, *(edge for x, length in spans for edge in (x, x + length)), left + width]
    assert edges == sorted(edges)


def test_names_stay_text():
    name = "<script>&\"'\x01]]></script>"
    svg = draw_svg(reduce_problem(parse_problem(f"INPUT({name})\nOUTPUT({name})")))
    assert name.replace("\x01", "\\x01") in labels(svg)
    assert "<script" not in svg


def test_the_picture_in_the_docs_is_what_is_drawn_today():
    kept = Path(__file__).parents[2] / "docs" / "half-adder.svg"
    circuit = parse_problem(HALF_ADDER).wanting({})
    assert kept.read_text("utf-8") == draw_svg(reduce_problem(circuit))
