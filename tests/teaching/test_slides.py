"""The slides of a refutation: every number is true, and the idea comes first."""

import json
import re
from random import Random

import pytest

from mineproof import families
from mineproof.base.geometry import cells_of
from mineproof.formats import parse_board
from mineproof.solving import No, solve, wording
from mineproof.solving.explanation import explain_no
from mineproof.solving.replay import Replay
from mineproof.teaching.page import explain, trace
from mineproof.teaching.page.scene import Scene
from mineproof.teaching.subjects import example
from mineproof_certificates import Refusal, check_certificate
from mineproof_spec import MinesweeperInstance, Position
from tests.teaching.pages import data_of
from tests.teaching.proofreading import Proofreader

NO = {"version": 1, "answer": "no", "reason": "infeasible"}
STORIES = r"an argument by cases shows|moves? (in a row )?(is|are) forced|^No mines fit|, and then "


def board(name, total=None):
    return parse_board(example(name)[0], total=total)


def slides_of(position, certificate):
    return json.loads(json.dumps(trace.slides_to_json(Scene(position), certificate)))["slides"]


def proofread(position, certificate):
    """Checks every slide, and the terminal's words if they are about the last move alone."""
    reader, cells = Proofreader(position, certificate), list(Scene(position).index)
    told = slides_of(position, certificate)
    slides = [slide for outer in told for slide in outer.get("inside", [outer])]
    for move, slide in zip(Replay(position, certificate).moves(), slides, strict=True):
        reader.read(move, slide, cells)
    assert (slides[-1]["conflict"], slides[-1]["step"]) == (True, 0)
    for fold in (slide for slide in told if "inside" in slide):
        mined = [mine for slide in fold["inside"] for _, mine in slide["forced"]]
        assert fold["headline"] == f"{len(fold['inside'])} routine moves."
        found = re.findall(r"(\d+) (mine|safe cell)", fold["words"])
        assert all(int(count) == mined.count(kind == "mine") for count, kind in found)
    words = explain_no(position, No("infeasible", certificate)).words
    if re.search(STORIES, words, re.IGNORECASE):
        words = "".join(re.split(r", and then |\. Then ", words)[1:])
    reader.check(words.replace(f"come from {len(slides) - 1} forced", ""))
    return reader


def random_position(random):
    rows, cols = random.randint(1, 3), random.randint(2, 4)
    cells = random.sample(cells_of(rows, cols), rows * cols)
    clues = tuple((*cell, random.randint(0, 3)) for cell in cells[: random.randint(1, rows + 1)])
    flags, safe = (tuple(random.sample(cells, random.choice([0, 0, 1]))) for _ in range(2))
    total = random.choice([None, random.randint(0, rows * cols)])
    return Position(MinesweeperInstance(rows, cols, clues), flags, safe, total)


def random_refutation(position, random):
    """Steps of every form that the format allows, tried until the checker takes them."""
    cells = [list(cell) for cell in cells_of(*position.instance[:2])]
    given = len(position.instance.clues + position.flags + position.safe)
    given += position.total is not None
    certificate = NO | {"cells": cells, "settle": random.choices(range(1, given + 1)), "steps": []}
    for attempt in range(40):
        facts = range(given + len(certificate["steps"]) + 1)
        factors = [-3, -2, -1, -1, 1, 1, 2]
        sums = [
            [[random.choice(facts), random.choice(factors)] for _ in range(random.randint(1, 6))]
            for _ in range(4)
        ]
        hints = random.sample([*sums, *facts], 4)
        some = random.sample(range(1, len(cells) + 1), random.randint(1, min(len(cells), 5)))
        claims = [
            {"clause": [n * random.choice([1, -1]) for n in some]},
            {"sum": [[n, random.choice(factors)] for n in some], "at_least": random.randint(-2, 3)},
        ]
        claim = {"clause": []} if attempt % 5 == 4 else random.choice(claims)
        longer = certificate | {"steps": [*certificate["steps"], claim | {"by": hints}]}
        try:
            check_certificate(position, longer)
            return longer
        except Refusal as refusal:
            if refusal.code == "no-conclusion":
                certificate = longer
    return None


def examples():
    totals = [board("first", total) for total in (0, 3, 10, 20, 25)]
    others = [board("no"), board("parity"), board("corner", 6), board("corner", 457)]
    vast = [board("vast", 2), board("vast", 2**200 - 7)]
    return [(position, solve(position).certificate) for position in (*totals, *others, *vast)]


@pytest.mark.slow
def test_every_number_in_the_words_is_true_of_the_board():
    random, cases = Random(1), examples()
    for position in (random_position(random) for _ in range(400)):
        if isinstance(solve(position), No) and (found := random_refutation(position, random)):
            cases.append((position, found))
    readers = [proofread(*case) for case in cases]
    assert len(readers) > 200
    assert set(readers[0].rules()) == set().union(*(reader.rules_used for reader in readers))


def test_a_number_that_is_one_out_would_be_caught(monkeypatch):
    position = board("first", 3)
    monkeypatch.setattr(wording, "mines_in_words", lambda count, _="": f"{count + 1} mines")
    with pytest.raises(AssertionError, match="is untrue"):
        proofread(position, solve(position).certificate)


def test_a_total_that_no_cells_could_hold_is_refuted_at_once_with_its_true_size():
    [slide] = slides_of(position := board("first", 25), solve(position).certificate)
    assert slide["words"] == "The total of 25 is too large: the board has room for only 21."


def test_a_sum_on_screen_has_the_total_as_a_row_of_its_own():
    by = [[[2, 1], [4, 1], [9, 1], [10, -1]]]
    certificate = NO | {"cells": [], "settle": [8], "steps": [{"clause": [], "by": by}]}
    rows = slides_of(board("first", 3), certificate)[-1]["ledger"]["rows"]
    assert [(name, left) for name, _, _, left in rows[-2:]] == [
        ("The total of 3", "-3"),
        ("The sum", "2"),
    ]


def test_routine_moves_are_folded_and_the_idea_comes_first():
    answer = data_of(explain(board("parity")).html)["answer"]
    assert re.match(r"A parity argument.* But \d+ is odd", answer["words"])
    assert [len(slide.get("inside", ())) > 20 for slide in answer["slides"]] == [True, False]


def test_a_refutation_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr(trace, "MAX_ITEMS", 20)
    html = explain(Position(families.walled(9, "knight5", 0.4, 1, 1))).html
    assert "holds only its first moves" in html
    assert not data_of(html)["answer"]["slides"][-1].get("conflict")
