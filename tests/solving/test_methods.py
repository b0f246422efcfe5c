"""Each method alone: it agrees with the spec, and the checker accepts what it proves."""

from functools import partial

import pytest
from hypothesis import given, settings

from mineproof import strategies
from mineproof.families import bump, flawed, lattice, planted_puzzle, puzzle, walled
from mineproof.solving import No, Yes, solve
from mineproof.solving.branching import branch, branch_and_cut
from mineproof.solving.clause_learning import learn_clauses, merge_and_learn
from mineproof.solving.parity import modular_argument
from mineproof.solving.problem import Proof
from mineproof.solving.relaxation import Relaxation
from mineproof.solving.searching import search_whole, sweep_tiles
from mineproof.solving.small import decide_small
from mineproof.solving.walk import walk_to_total
from mineproof_certificates.refutation import check_refutation
from mineproof_spec import Position, game
from tests.boards import board, plain
from tests.solving.alone import solve_by


def branching_alone(problem):
    return branch(problem, Relaxation(problem, 0), Proof(problem))


@pytest.mark.parametrize("method", [search_whole, sweep_tiles, learn_clauses, merge_and_learn])
@settings(max_examples=40)
@given(strategies.positions())
def test_a_search_decides_the_clues_as_the_spec(method, position):
    position = position._replace(total=None)
    assert isinstance(solve_by(method, position), Yes) == game.consistent(position)


@pytest.mark.parametrize(
    "method", [branching_alone, branch_and_cut, partial(branch_and_cut, cost=1)]
)
def test_branching_decides_every_total_as_enumeration(method):
    for seed in range(12):
        position = Position(
            bump(puzzle(4, 0.4, 0.5, seed), seed) if seed % 3 else puzzle(4, 0.4, 0.4, seed)
        )
        totals = {len(mines) for mines in game.solutions(position)}
        for total in range(1, 10):
            answer = solve_by(method, position._replace(total=total))
            assert isinstance(answer, Yes) == (total in totals)


@pytest.mark.parametrize("marks", ["?", "FS?"])
def test_a_small_board_weighs_its_total_against_clues_that_share_no_cell(marks):
    position = board(f"?1??1??0?1{marks}")
    fitting = {len(mines) for mines in game.solutions(position)}
    for total in range(12):
        found = decide_small(weighed := position._replace(total=total))
        assert isinstance(found, list) == (total in fitting)
        if total not in fitting:
            check_refutation(weighed, found)


def test_branching_proves_what_fractions_can_meet():
    answer = solve_by(branching_alone, board("1?1/?S?/S1S"))
    assert len(answer.certificate["steps"]) == 3


@pytest.mark.parametrize("instance", [walled(40, "knight5", 0.5, 2, 1), flawed(41, 1, 1)])
def test_parity_refutes_in_one_step_what_search_cannot(instance):
    answer = solve_by(partial(modular_argument, prime=2), Position(instance))
    assert len(answer.certificate["steps"]) == 1


def test_tiles_join_up_and_find_a_small_core():
    instance = puzzle(90, 0.35, 0.4, 1)
    assert isinstance(solve_by(sweep_tiles, Position(instance)), Yes)
    answers = [solve_by(sweep_tiles, Position(bump(instance, seed))) for seed in range(8)]
    proofs = [answer.certificate for answer in answers if isinstance(answer, No)]
    assert any(proof["cells"] for proof in proofs)
    assert all(len(proof["cells"]) < 100 for proof in proofs)


def test_tiles_cover_clues_that_lie_far_apart_on_a_vast_board():
    clues = tuple((n * 2**70, n % 40 * 2**80, 1 + n % 3) for n in range(1200))
    assert isinstance(solve_by(sweep_tiles, plain(2**100, 2**100, *clues)), Yes)


@pytest.mark.parametrize("change", [-6, 15])
def test_a_walk_reaches_an_exact_total(change):
    def walk(problem):
        return (yield from walk_to_total(problem, (yield from search_whole(problem))))

    instance = lattice(21, "grid2", 0.5, 1)
    total = len(solve(Position(instance)).mines) + change
    assert len(solve_by(walk, Position(instance, total=total)).mines) == total


def test_the_least_total_of_a_puzzle_is_found_and_the_one_below_is_refuted():
    instance, mines = planted_puzzle(30, 0.4, 0.4, 1)
    low, high = 0, len(mines)
    while high - low > 1:
        answer = solve(Position(instance, total=(middle := (low + high) // 2)))
        low, high = (low, middle) if isinstance(answer, Yes) else (middle, high)
    assert isinstance(solve(Position(instance, total=low)), No)
    peers = pytest.importorskip("tests.benchmarks.peers", reason="ortools is not installed")
    assert high == peers.fewest_near_mines(Position(instance))


THREE_ARMS = "?SSS?/S1S1S/SS?SS/S1SSS/?SSSS/SSSSS"
FOUR_ARMS = "?SSS?/S1S1S/SS?SS/S1S1S/?SSS?/SSSSS"
"""Components that hold 1 or 3 mines, and 1 or 4."""


@pytest.mark.parametrize(
    ("threes", "fours", "extra", "feasible"),
    [
        (30, 0, 31, False),
        (0, 30, 44, False),
        (15, 15, 1, False),
        (15, 15, 74, False),
        (1, 29, 40, False),
        (15, 15, 37, True),
    ],
)
def test_a_total_between_two_feasible_totals(threes, fours, extra, feasible):
    position = board("/".join([THREE_ARMS] * threes + [FOUR_ARMS] * fours), 30 + extra)
    assert isinstance(solve(position, timeout=60), Yes if feasible else No)
