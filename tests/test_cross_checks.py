"""Spec, codec, encodings and verifier, each held to the others. Planted faults must show."""

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

from mineproof import strategies
from mineproof.errors import InternalFault
from mineproof.formats import bits as fast
from mineproof.solving import Yes, auto, smtlib, solve
from mineproof.solving.small import SmallBoard
from mineproof.solving.system import System
from mineproof_certificates import Refusal, Undecodable, grid, verify_witness
from mineproof_spec import (
    MinesweeperInstance,
    Position,
    bit_decode,
    bit_encode,
    codec,
    from_text,
    game,
    minesweeper_dec,
    minesweeper_feasible,
    relation,
    to_text,
    well_formed,
    witness_bound,
)
from mineproof_spec import instance as statement
from mineproof_spec.language import encode_witness
from tests.planting import plant
from tests.spec.test_statement import VECTORS

INSTANCES = strategies.instances() | strategies.vast_instances(max_side=1)
CHECKS = {}


def cross_check(strategy, examples=100):
    def register(check):
        CHECKS[check.__name__] = strategy, check, examples
        return check

    return register


def run(name, patience=1, **options):
    strategy, check, examples = CHECKS[name]
    settings(max_examples=patience * examples, **options)(given(strategy)(check))()


def says_yes(board, engine="auto"):
    return isinstance(solve(board, engine=engine), Yes)


@st.composite
def attempts(draw):
    """A position and a list of mines that is a witness, or nearly."""
    instance, mines = draw(strategies.solved_instances())
    rows, cols, clues = instance
    mined, shown = mines or [(0, 0)], [clue[:2] for clue in clues] or [(0, 0)]
    anywhere = st.tuples(st.integers(0, rows), st.integers(0, cols))
    cell = draw(anywhere | st.sampled_from(mined) | st.sampled_from(shown))
    recounted = tuple((r, c, k + statement.is_neighbour(cell, r, c)) for r, c, k in clues)
    variants = [
        (Position(instance._replace(clues=recounted)), [*mines, cell]),
        (Position(instance), [*mines, cell]),
        (Position(instance, total=len(mines) + draw(st.integers(0, 1))), mines),
        (Position(instance, flags=(cell,)), mines),
        (Position(instance, safe=(cell,)), mines),
        (Position(instance), mines[1:]),
    ]
    return draw(st.sampled_from(variants))


@cross_check(INSTANCES, 300)
def auto_decides_as_the_spec(instance):
    assert says_yes(Position(instance)) == minesweeper_dec(bit_encode(instance))


@cross_check(strategies.positions(), 200)
def the_general_methods_decide_as_the_spec(position):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(auto, "decide_small", lambda _: None)
        assert says_yes(position) == game.consistent(position)


@cross_check(INSTANCES)
def z3_decides_as_the_spec(instance):
    assert says_yes(Position(instance), "z3") == minesweeper_dec(bit_encode(instance))


@cross_check(strategies.positions())
def both_engines_decide_the_game_as_the_spec(position):
    assert says_yes(position) == says_yes(position, "z3") == game.consistent(position)


@cross_check(strategies.bitstrings())
def the_fast_codec_decodes_as_the_spec(text):
    assert fast.decode(text) == bit_decode(from_text(text))


@cross_check(strategies.bitstrings())
def any_bitstring_is_decided_as_the_spec(text):
    assert says_yes(fast.board_from_bits(text)) == minesweeper_dec(from_text(text))


@cross_check(INSTANCES)
def both_codecs_round_trip_alike(instance):
    assert fast.encode(instance) == to_text(bit_encode(instance))
    assert bit_decode(bit_encode(instance)) == instance


@cross_check(attempts(), 300)
def the_verifier_judges_as_the_spec(attempt):
    position, mines = attempt
    try:
        verify_witness(position, mines)
        verified = True
    except Refusal:
        verified = False
    assert verified == (game.well_formed(position) and game.is_witness(position, mines))


@cross_check(INSTANCES)
def a_yes_has_a_witness_within_the_bound(instance):
    if isinstance(answer := solve(Position(instance)), Yes):
        x, w = bit_encode(instance), encode_witness(answer.mines)
        assert relation(x, w)
        assert len(w) <= witness_bound(len(x))


@cross_check(st.tuples(strategies.instances(max_side=6).filter(well_formed), st.randoms()))
def symmetries_keep_the_answer(case):
    (rows, cols, clues), random = case

    def moved(by):  # with a margin, so that moving it brings no edge nearer
        return rows + 2 + by, cols + 2 + by, [(r + 1 + by, c + 1 + by, k) for r, c, k in clues]

    def answers(*variants):
        return {says_yes(Position(MinesweeperInstance(r, c, tuple(k)))) for r, c, k in variants}

    transposed = cols, rows, [(c, r, k) for r, c, k in clues]
    reflected = rows, cols, [(rows - 1 - r, c, k) for r, c, k in clues]
    reordered = rows, cols, random.sample(clues, len(clues))
    assert len(answers((rows, cols, clues), transposed, reflected, reordered)) == 1
    assert len(answers(moved(0), moved(3), moved(2**100))) == 1


@pytest.mark.parametrize("name", CHECKS)
def test_cross_check(name):
    run(name)


def test_the_fast_codec_and_the_solver_give_every_lean_verdict():
    for vector in VECTORS:
        board = fast.board_from_bits(vector["bits"])
        assert says_yes(board) == vector["accept"]
        if vector["instance"] is None:
            assert isinstance(board, Undecodable)
        else:
            rows, cols, clues = vector["instance"]
            assert board.instance == (rows, cols, tuple(map(tuple, clues)))


@pytest.mark.parametrize(
    ("function", "right", "wrong", "check"),
    [
        (statement.well_formed, "r < i.rows", "r <= i.rows", auto_decides_as_the_spec),
        (statement.is_neighbour, "c <= m[1] + 1", "c <= m[1]", auto_decides_as_the_spec),
        (statement.fits_clue, "(r, c) not in mines and", "", the_verifier_judges_as_the_spec),
        (statement.nodup, "a != b", "True", the_verifier_judges_as_the_spec),
        (game.is_witness, "len(mines) ==", "len(mines) <=", the_verifier_judges_as_the_spec),
        (codec.decode_nat, "[*bits, True]", "bits", the_fast_codec_decodes_as_the_spec),
        (codec.undelimit, " and not bits[at]", "", the_fast_codec_decodes_as_the_spec),
        (codec.encode_clue, "r, c, k = clue", "c, r, k = clue", both_codecs_round_trip_alike),
        (smtlib.clue_cells, "0 <= b < cols", "0 <= b <= cols", z3_decides_as_the_spec),
        (smtlib.encode, '"(= {', '"(>= {', z3_decides_as_the_spec),
        (
            smtlib.encode,
            "position.total - far",
            "position.total",
            both_engines_decide_the_game_as_the_spec,
        ),
        (System.__init__, "line > 0", "line > 1", the_general_methods_decide_as_the_spec),
        (SmallBoard.count_around, " + (cells >> 8)", "", auto_decides_as_the_spec),
        (
            SmallBoard.search,
            "left - far, left",
            "0, left",
            both_engines_decide_the_game_as_the_spec,
        ),
        (
            verify_witness,
            'if key in mined:\n            raise Refusal("mine-on-clue',
            'if key in mined:\n            continue; Refusal("',
            the_verifier_judges_as_the_spec,
        ),
        (verify_witness, "len(mined) < len(mines)", "False", the_verifier_judges_as_the_spec),
        (verify_witness, "!= clue[2]", "< clue[2]", the_verifier_judges_as_the_spec),
        (grid.first_outside, "cell[1] < cols", "cell[1] <= cols", the_verifier_judges_as_the_spec),
        (grid.squeeze, ", 3)", ", 1)", symmetries_keep_the_answer),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_planted_fault_is_caught(monkeypatch, function, right, wrong, check):
    plant(monkeypatch, function, right, wrong)
    with pytest.raises((AssertionError, InternalFault)):
        run(check.__name__, patience=3, phases=[Phase.generate], report_multiple_bugs=False)


def non_canonical(text):
    instance = bit_decode(from_text(text))
    return instance is not None and to_text(bit_encode(instance)) != text


@pytest.mark.parametrize(
    ("strategy", "wanted"),
    [
        (INSTANCES, lambda i: len(i.clues) > 2 and minesweeper_dec(bit_encode(i))),
        (INSTANCES, lambda i: well_formed(i) and not minesweeper_feasible(i)),
        (INSTANCES, lambda i: not well_formed(i) and minesweeper_feasible(i)),
        (INSTANCES, lambda i: len({clue[:2] for clue in i.clues}) < len(i.clues)),
        (INSTANCES, lambda i: i.rows * i.cols == 0),
        (strategies.vast_instances(), lambda i: any(r > 2**64 for r, _, _ in i.clues)),
        (strategies.bitstrings(), non_canonical),
        (strategies.bitstrings(), lambda text: bit_decode(from_text(text)) is None),
        (strategies.positions(), lambda p: p.total and p.flags and game.consistent(p)),
        (
            strategies.positions(),
            lambda p: game.consistent(p._replace(total=None)) and not game.consistent(p),
        ),
    ],
    ids=[
        *("yes", "no", "ill formed yet feasible", "repeated", "no cells", "vast", "non-canonical"),
        *("undecodable", "flags and a total", "no by the total"),
    ],
)
def test_the_strategies_reach_each_kind_of_case(strategy, wanted):
    assert wanted(
        find(strategy, wanted, settings=settings(max_examples=1000, phases=[Phase.generate]))
    )
