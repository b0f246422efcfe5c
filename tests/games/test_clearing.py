"""`clear` agrees with enumeration at every level, and no false certificate is accepted."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from mineproof.base.deadline import Deadline
from mineproof.games.clearing import clear, stuck_position
from mineproof.games.generating import no_guess_layout
from mineproof.games.rules import SIZES, Size, deal
from mineproof_certificates import Refusal, no_guess
from mineproof_certificates.deduction import LEVELS
from mineproof_certificates.no_guess import layout_position
from tests.games import plain
from tests.planting import plant

CHECKERS = {"no-guess": no_guess.check_no_guess, "needs-guess": no_guess.check_needs_guess}


def is_cleared(rows, cols, mines, start, level):
    last = plain.last_position(rows, cols, mines, start, level)
    return len(last.instance.clues) + len(mines) == rows * cols


@pytest.mark.parametrize("count", [120, pytest.param(1500, marks=pytest.mark.slow)])
def test_clear_agrees_with_enumeration_at_every_level(count):
    lowest = Counter()
    for rows, cols, mines, start in plain.small_layouts(count):
        layout, cleared = layout_position(rows, cols, mines), []
        for level in LEVELS:
            last, found = (
                plain.last_position(rows, cols, mines, start, level),
                clear(layout, start, level, Deadline()),
            )
            is_done = len(last.instance.clues) + len(mines) == rows * cols
            assert found.stuck == (None if is_done else last)
            assert found.stuck == stuck_position(layout, start, level, Deadline())
            cleared += [level] if is_done else []
        lowest[next(iter(cleared), None)] += 1
    assert all(lowest[level] for level in ("single", "subset", "all", None))


def forgeries(count):
    """True certificates, each moved to another layout, start, level or answer, or cut short."""
    random = Random(2)
    for rows, cols, mines, start in plain.small_layouts(count, seed=1):
        for level in LEVELS:
            true = clear(layout_position(rows, cols, mines), start, level, Deadline()).certificate
            safe = [cell for cell in plain.cells(rows, cols) if cell not in mines]
            moved = mines ^ {random.choice([c for c in plain.cells(rows, cols) if c != start])}
            hidden = [list(cell) for cell in random.sample(safe, random.randint(1, len(safe)))]
            other = {"proofs": [], "stuck": hidden, "alternatives": [[cell] for cell in hidden]}
            other["answer"] = next(answer for answer in CHECKERS if answer != true["answer"])
            yield rows, cols, moved, true
            yield rows, cols, mines, true | {"start": list(random.choice(safe))}
            yield rows, cols, mines, other | true | {"deduces": random.choice(LEVELS)}
            yield rows, cols, mines, true | other
            yield rows, cols, mines, true | other | {"alternatives": []}
            yield (
                rows,
                cols,
                mines,
                true | other | {"proofs": [{"cell": c, "cells": [], "steps": []} for c in hidden]},
            )


def false_claims_accepted(count):
    verdicts = Counter()
    for rows, cols, mines, certificate in forgeries(count):
        try:
            claim = CHECKERS[certificate["answer"]](layout_position(rows, cols, mines), certificate)
        except Refusal:
            verdicts["refused"] += 1
        else:
            verdicts[
                claim.no_guess == is_cleared(rows, cols, mines, claim.start, claim.deduces)
            ] += 1
    assert verdicts["refused"] and verdicts[True]
    return verdicts[False]


def test_a_certificate_that_is_false_of_its_layout_start_or_level_is_refused():
    assert false_claims_accepted(60) == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("function", "right", "wrong"),
    [
        (no_guess.looks_the_same, "same_clues and same_total", "same_clues"),
        (no_guess.looks_the_same, "same_clues and same_total", "same_total"),
        (no_guess.check_needs_guess, "sorted(stuck - doubtful)", "()"),
        (no_guess.check_needs_guess, " or start in stuck", ""),
        (no_guess.check_no_guess, "not game.is_cleared()", "False"),
        (no_guess.proved_safe, "check_refutation(position._replace(flags=(cell,)), proof)", "pass"),
    ],
)
def test_a_checker_that_lacks_a_rule_is_caught(monkeypatch, function, right, wrong):
    plant(monkeypatch, function, right, wrong)
    assert false_claims_accepted(150)


def test_expert_layouts_get_certificates_of_both_kinds():
    size, answers = SIZES["expert"], Counter()
    for game in range(12):
        layout = layout_position(16, 30, deal(size, 0, game, (3, 3), "opening"))
        answers[clear(layout, (3, 3), "all", Deadline()).certificate["answer"]] += 1
    assert len(answers) == 2


@pytest.mark.parametrize("size", [Size(3, 4, 3), Size(3, 3, 8), Size(2, 6, 2), Size(1, 1, 0)])
def test_the_generator_makes_layouts_that_need_no_guess(size):
    start = size.rows // 2, size.cols // 2
    mines = no_guess_layout(size, start, 7, Deadline())
    assert len(mines) == size.mines and is_cleared(size.rows, size.cols, mines, start, "all")
    assert mines == no_guess_layout(size, start, 7, Deadline())


def test_the_generator_gives_up_where_there_is_no_such_layout():
    assert no_guess_layout(Size(2, 2, 1), (0, 0), 0, Deadline(), tries=50) is None


@pytest.fixture
def layouts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("easy.txt").write_text("...\n...\n..*\n")
    Path("coin.txt").write_text("..*\n...\n")


@pytest.mark.usefixtures("layouts")
@pytest.mark.parametrize(("name", "kind"), [("easy.txt", "no-guess"), ("coin.txt", "needs-guess")])
def test_check_accepts_either_answer_and_only_for_its_own_layout(cli, name, kind):
    ran = cli("clear", name, "--start", "0,0", "--certificate", "proof.json", "--json")
    stuck = {
        "rows": 2,
        "cols": 3,
        "clues": [[0, 0, 0], [0, 1, 1], [1, 0, 0], [1, 1, 1]],
        "total": 1,
    }
    due = (
        (0, {"no_guess": True}) if kind == "no-guess" else (1, {"no_guess": False, "stuck": stuck})
    )
    assert (ran.status, json.loads(ran.out)) == due
    claim = json.loads(cli("check", name, "proof.json", "--json").out)["claim"]
    assert claim == {"kind": kind, "start": [0, 0], "deduces": "all"}
    assert cli("check", "coin.txt" if name == "easy.txt" else "easy.txt", "proof.json").status == 1


@pytest.mark.usefixtures("layouts")
def test_many_layouts_get_a_line_each_and_a_bad_one_stops_no_other(cli):
    assert cli("clear", "easy.txt", "coin.txt", "--start", "0,0").status == 1
    ran = cli("clear", "easy.txt", "missing.txt", "coin.txt", "--start", "0,0", "--json")
    answers = [json.loads(line)["no_guess"] for line in ran.out.splitlines()]
    assert (ran.status, answers) == (2, [True, None, False])


@pytest.mark.usefixtures("layouts")
@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["--start", "2,2"], "the start (2, 2) is a mine"),
        (["--start", "3,0"], "off the board"),
        (["--start=-1,0"], "off the board"),
        (["--start", "middle"], "ROW,COL"),
        ([], "give --start"),
        (["--start", "0,0", "--certificate", "easy.txt"], "overwritten"),
        (["coin.txt", "--start", "0,0", "--certificate", "out"], "one layout at a time"),
    ],
)
def test_bad_input_gets_one_clear_message(cli, words, complaint):
    status, _, err = cli("clear", "easy.txt", *words)
    assert status == 2 and complaint in err
