"""The verified count checker and the Python one accept the same plans, with the same numbers."""

import json
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from mineproof.analysis import Counted, certify_count
from mineproof.audit import check_in_lean
from mineproof.audit.count_replies import count_difference, numbers_in
from mineproof.audit.driver import ANSWERS_THAT_COUNT, ask, check_request, confirm_in_lean
from mineproof.audit.inputs import mutated
from mineproof.audit.workspace import workspace
from mineproof.base.geometry import cells_of
from mineproof.families import reveal, scatter
from mineproof.reduction import random_formula, reduce_formula
from mineproof.solving import Yes, solve
from mineproof_certificates import Refusal, Undecodable, proved_claim
from mineproof_certificates.count_claims import HasCount, check_unique
from mineproof_certificates.counting import Counting
from mineproof_certificates.refutation import read_cells
from mineproof_certificates.remainder import Remainder
from mineproof_certificates.weighing import far_weights
from mineproof_spec import MinesweeperInstance, Position
from tests.analysis.boards import board, expert_positions, lattice_with_total, puzzle_with_total
from tests.certificates.plans import column_by_column, plan
from tests.lean.inputs import EXAMPLES, damaged, some_position, some_step, worked_examples
from tests.planting import plant

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("lean")]

STATEMENTS = {"count", "chances", "far_chance"}


def planted_position(random):
    """A position that has a solution. Its clues are in the last rows, of what may be very many."""
    rows, cols = random.randint(1, 4), random.randint(2, 6)
    cells = cells_of(rows, cols)
    mines = scatter(cells, random.choice([0.2, 0.4, 0.7]), random)
    safe = [cell for cell in cells if cell not in mines]
    clues = reveal(rows, cols, mines, scatter(safe, random.choice([0.3, 0.6]), random)).clues
    above = random.choice([0, 0, 0, 2, 2**70])

    def lowered(entries):
        return tuple((row + above, *rest) for row, *rest in entries)

    marks = [lowered(sorted(scatter(kind, 0.1, random))) for kind in (sorted(mines), safe)]
    instance = MinesweeperInstance(
        rows + above, cols, lowered(clues + clues[: random.randrange(2)])
    )
    far_mines = random.choice([0, min(above, 1), above, above * cols])
    return Position(instance, *marks, random.choice([None, len(mines) + far_mines]))


def free_after(position, cells, steps):
    """The numbers of the cells that are free after the steps. Raises `Refusal` for a bad step."""
    certificate = plan(cells, steps=steps)
    grid = read_cells(position, certificate)
    remainder = Remainder(position, grid)
    remainder.follow_steps(position, grid, certificate)
    return [number for number, key in enumerate(grid.more, 1) if key in remainder.clues_of]


def some_plan(random, position):
    """Steps at random, of which the true ones are kept, and trees that may split a clue."""
    rows, cols, clues = position.instance
    cells = [(row, col) for row in range(max(rows - 5, 0), rows) for col in range(cols)]
    given = len(clues) + len(position.flags) + len(position.safe) + (position.total is not None)
    random.shuffle(cells)
    steps, free = [], []
    for tries in range(20):
        step = [some_step(random, min(len(cells), 3), given + len(steps))] if tries else []
        with suppress(Refusal):
            free = free_after(position, cells, steps + step)
            steps += step
    split = random.choice([0, 0, random.randrange(cols)])
    parts = []
    for on_left in True, False:
        trees = [[number] for number in free if (cells[number - 1][1] < split) == on_left]
        while len(trees) > 1:
            random.shuffle(trees)
            trees[:2] = [[*trees[0], *trees[1], 0]]
        parts += trees
    return plan(cells, *parts, steps=steps)


def as_unique(position, certificate):
    """The plan, with a witness, as a claim that there is no other solution."""
    witness = answer.certificate if isinstance(answer := solve(position), Yes) else {"mines": []}
    return json.loads(json.dumps({**certificate, **witness, "answer": "unique"}))


def python_claim(position, certificate):
    try:
        return proved_claim(position, certificate).to_json()
    except Refusal:
        return None


def agreed_kinds(lean, cases):
    """Counts the kinds of claim that are proved, and the refusals, once both checkers agree."""
    claims = [python_claim(*case) for case in cases]
    requests = [
        check_request(*case, numbers_in(claim or {}))
        for case, claim in zip(cases, claims, strict=True)
    ]
    with workspace(lean) as space:
        replies = ask(space, "Counts", "serve checkCounts", requests)
    for case, claim, reply in zip(cases, claims, replies, strict=True):
        assert reply["valid"] == bool(claim), f"the checkers differ on {case}: {reply}"
        if claim and claim["kind"] == "count":
            assert count_difference(case[0], reply["claim"], claim) is None, case
        else:
            assert reply.get("claim") == claim, case
    return Counter(claim["kind"] if claim else "refused" for claim in claims)


@pytest.fixture(scope="module")
def small_boards():
    random = Random(1)
    return [make(random) for make in [planted_position] * 3 + [some_position] for _ in range(150)]


@pytest.fixture(scope="module")
def produced(small_boards):
    answers = [(position, certify_count(position)) for position in small_boards]
    return [(board, found.certificate) for board, found in answers if isinstance(found, Counted)]


def test_every_example_is_accepted(lean):
    assert set(agreed_kinds(lean, worked_examples(ANSWERS_THAT_COUNT))) == {"count", "unique"}


def test_real_boards_get_the_same_numbers(lean):
    positions = [position for position, _ in expert_positions()[::10]]
    positions += [lattice_with_total(15, 0.3, 0), puzzle_with_total(25, 0, 0.4, 0.45)]
    positions.append(Position(reduce_formula(random_formula(4, 8, 0)).instance))
    cases = [(position, certify_count(position).certificate) for position in positions]
    assert any(certificate["steps"] for _, certificate in cases)
    assert agreed_kinds(lean, cases) == {"count": len(cases)}


def test_produced_certificates_are_accepted(lean, produced):
    assert any("count" not in certificate for _, certificate in produced)
    assert agreed_kinds(lean, produced) == {"count": len(produced)}


def test_random_plans_get_the_same_verdict(lean, small_boards):
    random = Random(2)
    cases = [(position, some_plan(random, position)) for position in small_boards]
    cases += [(position, as_unique(position, certificate)) for position, certificate in cases]
    kinds = agreed_kinds(lean, cases)
    assert min(kinds["count"], kinds["unique"], kinds["refused"]) > 50


def test_damaged_certificates_get_the_same_verdict(lean, produced):
    random = Random(3)
    sound = produced + worked_examples(ANSWERS_THAT_COUNT) * 20
    cases = [(position, damaged(random, proof)) for position, proof in sound]
    cases += [(position, mutated(proof, random)) for position, proof in sound]
    cases += [(random.choice(sound)[0], proof) for _, proof in sound]
    cases = [case for case in cases if case[1].get("answer") in ("count", "unique")]
    kinds = agreed_kinds(lean, [*cases, (Undecodable("1"), plan())])
    assert min(kinds["count"], kinds["refused"]) > 100


def test_a_python_checker_that_lets_a_cell_be_left_out_is_caught(lean, monkeypatch):
    plant(monkeypatch, Counting._trees, "if unused:", "if False:")
    with pytest.raises(AssertionError, match="the checkers differ"):
        agreed_kinds(lean, [(board("?1?"), plan())])


@pytest.mark.parametrize(
    ("limit", "lowered", "words"),
    [
        ("driver.MOST_MEBIBYTES", 100, "MiB of memory in Lean"),
        ("workspace.OPTIONS", ("--tstack=4096",), "a deeper stack than Lean has"),
    ],
)
def test_a_plan_that_is_too_large_for_lean_is_not_checked(
    lean, cli, monkeypatch, tmp_path, limit, lowered, words
):
    with workspace(lean) as space:
        space.provide("Audit.Driver.Counts")
    chain, path = "?1" * 4000 + "?", tmp_path / "plan.json"
    spine = [1, *(entry for number in range(2, 4002) for entry in (number, 0))]
    cells = [(0, col) for col in range(0, len(chain), 2)]
    path.write_text(json.dumps(plan(cells, spine)), encoding="utf-8")
    monkeypatch.setattr(f"mineproof.audit.{limit}", lowered)
    status, out, err = cli("check", "--lean", "-", path, stdin=chain)
    assert (status, out) == (2, "")
    assert "plan.json: not checked: it needs" in err and words in err


def test_a_count_that_is_too_long_is_refused_without_being_worked_out():
    [(position, certificate)] = [
        case for case in worked_examples({"count"}) if "count" not in case[1]
    ]
    for vast in position, position._replace(total=None):
        with pytest.raises(Refusal, match="count is wrong"):
            check_in_lean(vast, {**certificate, "count": "1"})


def test_chances_that_pass_pythons_limits_are_not_compared(monkeypatch):
    position = board("?????/?2?3?/?????", total=5)
    claim = proved_claim(position, certificate := column_by_column(position))
    monkeypatch.setattr("mineproof_certificates.allowance.MOST_BYTES", 0)
    assert claim.to_json()["probabilities"] is None
    assert numbers_in(claim.to_json()) == ["count"]
    confirm_in_lean(position, certificate, claim)


@pytest.mark.parametrize(
    ("example", "fault", "found"),
    [
        ("count", (far_weights, "(far - mines)", "(far + 1 - mines)"), 'count is "3", not "4"'),
        ("count", (Counting._chances_of, "(share, whole)", "(share, share)"), "[0][2] is"),
        ("vast-count", (HasCount.beside_clues, "sorted(found)", "sorted(found)[1:]"), "chances is"),
        ("unique", (check_unique, "(row, col) for", "(col, row) for"), "[[0, 2]]}, not"),
    ],
)
def test_a_python_checker_with_wrong_numbers_is_caught(
    cli, monkeypatch, tmp_path, example, fault, found
):
    certificate = json.loads((EXAMPLES / f"{example}.certificate.json").read_bytes())
    unstated = {key: certificate[key] for key in certificate.keys() - STATEMENTS}
    paths = EXAMPLES / f"{example}.board.json", tmp_path / "plan.json"
    paths[1].write_text(json.dumps(unstated), encoding="utf-8")
    assert cli("check", "--lean", *paths).out.endswith("The checker verified in Lean agrees.\n")
    plant(monkeypatch, *fault)
    assert cli("check", *paths).status == 0
    status, out, _ = cli("check", "--lean", *paths)
    assert status == 1 and found in out


def test_a_python_checker_that_accepts_a_false_claim_is_caught(cli, monkeypatch, tmp_path):
    path = tmp_path / "unique.json"
    certificate = as_unique(position := board("?1?"), column_by_column(position))
    path.write_text(json.dumps(certificate), encoding="utf-8")
    plant(monkeypatch, check_unique, "!= 1", "< 1")
    assert cli("check", "-", path, stdin="?1?").status == 0
    status, out, _ = cli("check", "--lean", "-", path, stdin="?1?")
    assert status == 1 and "Lean refuses it: the board has more than one solution" in out
