"""The lesson page: one self-contained file that explains a board, a formula or a circuit.

Python works out whatever is fixed, with the solver, the checker and the spec. The scripts in
`assets/` add only what depends on the student: the verifier, and the values of the signals.
"""

from typing import NamedTuple

from mineproof.errors import InputError
from mineproof.formats.bits import decode, encode
from mineproof.reduction.formula import Formula
from mineproof.reduction.reading import reduce_problem
from mineproof.solving import Answer, No, Unknown, Yes, solve
from mineproof.solving.explanation import explain_no
from mineproof.teaching.page.blocks import bits_to_json
from mineproof.teaching.page.chances import chances_to_json
from mineproof.teaching.page.render import render
from mineproof.teaching.page.scene import Json, Scene, check_cells, number
from mineproof.teaching.page.trace import slides_to_json
from mineproof.teaching.page.wiring import wiring_to_json
from mineproof.teaching.subjects import Subject
from mineproof_certificates import Undecodable
from mineproof_spec import Position


class Page(NamedTuple):
    """A page, and the answer that it gives."""

    html: str
    answer: Answer


def explain(
    subject: Subject, *, title: str = "A board", bits: str | None = None, timeout: float | None = 60
) -> Page:
    """Writes the page, or raises `InputError` if the board is too large for one.

    `bits` is the string that the board was read from, which need not be the canonical one.
    `timeout` holds for the answer, and once more for the chances.
    """
    if isinstance(subject, Undecodable):
        return _undecodable_page(subject, title)
    data: Json = {}
    tabs = ["witness", "verifier", "bits", "answer"]
    if isinstance(subject, Position):
        scene = Scene(subject)
    else:
        if isinstance(subject, Formula):
            check_cells(subject.variables)
        reduction = reduce_problem(subject)
        check_cells(reduction.rows * reduction.cols)
        scene = Scene(Position(reduction.instance), whole=True)
        data["wiring"] = wiring_to_json(subject, reduction, scene)
        tabs.insert(0, "formula")
    position = scene.position
    if bits is not None and decode(bits) != position.instance:
        raise InputError("the bits do not decode to this board")
    canonical = encode(position.instance)
    answer = solve(position, timeout=timeout)
    data |= scene.to_json()
    data |= {"bits": bits_to_json(bits or canonical), "answer": _answer_to_json(scene, answer)}
    if position.total is not None and isinstance(answer, Yes):
        data["chances"] = chances_to_json(scene, timeout)
        tabs.append("chances")
    usual = bits in (None, canonical)
    return Page(render(title=title, tabs=tabs, scene=scene, data=data, canonical=usual), answer)


def _undecodable_page(board: Undecodable, title: str) -> Page:
    data = {"bits": bits_to_json(board.bits), "answer": {"kind": "no", "reason": "undecodable"}}
    return Page(render(title=title, tabs=["bits", "answer"], scene=None, data=data), solve(board))


def _answer_to_json(scene: Scene, answer: Answer) -> Json:
    match answer:
        case Yes(mines=mines, far_mines=far_mines):
            drawn = scene.indices(mines)
            far = number(far_mines + len(mines) - len(drawn))
            return {"kind": "yes", "mines": drawn, "farMines": far}
        case No(reason=reason, certificate=certificate):
            words, cells = explain_no(scene.position, answer)
            told = {"kind": "no", "reason": reason, "words": words, "cells": scene.indices(cells)}
            return told | (slides_to_json(scene, certificate) if reason == "infeasible" else {})
        case Unknown(why=why):
            return {"kind": "unknown", "words": why}
