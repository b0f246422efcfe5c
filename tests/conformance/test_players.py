"""`conform` on players and generators: each fault is named, shrunk and replayed."""

import json
import shlex
import shutil
from functools import cache
from itertools import islice
from pathlib import Path

import pytest

from mineproof.conformance import adapters, conform
from mineproof.conformance.adapters.results import as_reply
from mineproof.conformance.cases import default_cases
from mineproof.conformance.cases.layouts import LayoutCases
from mineproof.conformance.cases.moves import GameCases
from mineproof.conformance.contract import Contract
from mineproof.conformance.ops import OPS, read_request
from mineproof.conformance.ops.generate import generate_request
from mineproof.conformance.protocol.request import Case, Request
from mineproof.conformance.protocol.terms import Terms
from mineproof.games.rules import Size
from tests.conformance import players
from tests.conformance.adapters.talk import talk
from tests.conformance.small import grid, judge, use_suite

SUBSET = grid("???/121", 2)
BY_TOTAL = grid("?1??", 1)


@cache
def some_cases():
    return list(islice(GameCases(Terms(), "0").usual(), 130))


def asked(position):
    return read_request({"op": "move", "instance": Request("move", position).to_json()["instance"]})


@pytest.mark.parametrize(
    ("position", "reply", "terms", "kind"),
    [
        (SUBSET, {"open": [[0, 1]], "certain": True, "flags": [[0, 0]]}, {}, None),
        (SUBSET, {"open": [[0, 1], [0, 1]], "certain": None, "flags": None}, {}, None),
        (SUBSET, {"open": [[0, 1]], "flags": [[0, 1]]}, {}, "false-claim"),
        (SUBSET, {"open": [[0, 1]], "flags": [[1, 1]]}, {}, "false-claim"),
        (SUBSET, {"open": [[0, 1]], "flags": [[7, 7]]}, {"complete": False}, "false-claim"),
        (SUBSET, {"open": [[0, 1], [0, 0]]}, {}, "opened-mine"),
        (SUBSET, {"open": [[0, 0]]}, {"deduces": "subset"}, "opened-mine"),
        (SUBSET, {"open": [[0, 0]]}, {"deduces": "single"}, None),
        (SUBSET, {"open": [[0, 0]]}, {"complete": False}, None),
        (SUBSET, {"open": [[0, 0]], "certain": True}, {"complete": False}, "false-claim"),
        (BY_TOTAL, {"open": [[0, 0]]}, {}, "needless-guess"),
        (BY_TOTAL, {"open": [[0, 0]]}, {"deduces": "clues"}, None),
        (BY_TOTAL, {"open": [[0, 3], [0, 0]]}, {}, None),
        (BY_TOTAL, {"open": [[0, 3], [0, 0]], "certain": True}, {}, "false-claim"),
        (grid("????", 1), {"open": [[0, 2]], "certain": True}, {}, None),
        (BY_TOTAL, {"open": []}, {}, "illegal-move"),
        (BY_TOTAL, {}, {}, "illegal-move"),
        (BY_TOTAL, {"open": [[0, 1]]}, {}, "illegal-move"),
        (BY_TOTAL, {"open": [[0, 3], [0, -1]]}, {}, "illegal-move"),
        (BY_TOTAL, {"open": [0, 3]}, {}, "protocol"),
        (BY_TOTAL, {"open": [[0, 3]], "certain": "yes"}, {}, "protocol"),
    ],
)
def test_each_move_gets_its_verdict(position, reply, terms, kind):
    fault = judge(asked(position), reply, Terms(**terms)).fault
    assert (fault and fault.kind) == kind


@pytest.mark.slow
def test_a_player_that_keeps_to_its_level_passes_and_is_shown_the_next():
    report = conform(players.command("trusts-new"), cases=some_cases())
    [level] = report.levels
    assert report.passed and (level.meets, level.missed.level) == ("single", "subset")
    rows, cols, _ = level.missed.request.position.instance
    assert rows * cols <= 8 and "held to the level single" in report.to_json()["verdict"]


@pytest.mark.slow
def test_a_miss_that_needs_earlier_moves_is_shrunk_with_them_and_says_so():
    solver = players.command("thinks-only-once", deduces=None, complete=False)
    [level] = conform(solver, cases=some_cases()[:40]).levels
    assert level.meets is None and level.missed.reason.startswith("after 1 move, the player")


def test_an_incomplete_player_may_guess_as_it_likes():
    solver = players.command("first-hidden", deduces=None, complete=False)
    report = conform(solver, cases=some_cases(), shrink=False)
    assert report.passed and report.levels[0].meets is None
    assert report.measures["move"]["needless_guesses"] and "needless guesses" in report.text()


@pytest.mark.parametrize(
    ("habit", "kind", "most_cells", "games"),
    [
        ("always-certain", "false-claim", 4, 1),
        pytest.param("flags-a-guess", "false-claim", 4, 1, marks=pytest.mark.slow),
        pytest.param("first-hidden", "needless-guess", 8, 1, marks=pytest.mark.slow),
        pytest.param("reopens", "illegal-move", 8, 1, marks=pytest.mark.slow),
        pytest.param("tires-in-a-game", "illegal-move", 16, 1, marks=pytest.mark.slow),
        pytest.param("keeps-flags", "false-claim", 12, 2, marks=pytest.mark.slow),
    ],
)
def test_a_fault_shrinks_and_replays(cli, monkeypatch, tmp_path, habit, kind, most_cells, games):
    use_suite(monkeypatch, some_cases())
    path = tmp_path / "report.json"
    assert cli("conform", "--report", path, "--", *players.command(habit)).status == 1
    [failure] = [f for f in json.loads(path.read_text())["failures"] if f["kind"] == kind]
    instance, sent = failure["request"]["instance"], [*failure["before"], failure["request"]]
    assert instance["rows"] * instance["cols"] <= most_cells
    assert len({request["game"] for request in sent}) == games
    assert cli(*shlex.split(failure["replay"])[1:]).status == 1
    assert cli("conform", "--replay", json.dumps(sent), "--", *players.command(habit)).status == 1
    assert cli("conform", "--replay", path, "--", *players.command()).status == 0


@pytest.mark.slow
def test_jobs_change_nothing_for_a_player_with_a_memory():
    reports = (
        conform(players.command("keeps-flags"), cases=some_cases(), shrink=False, jobs=jobs)
        for jobs in (1, 2)
    )
    assert len({json.dumps(report.to_json()["failing"]) for report in reports}) == 1


@pytest.mark.slow
def test_the_default_games_are_legal_varied_and_mostly_small():
    cases = list(GameCases(Terms(), "0").usual())
    sizes = [case.request.position.instance[:2] for case in cases]
    assert len({case.id for case in cases}) == len(cases) > 1500 and len(set(sizes)) > 100
    assert sum(rows * cols > 480 or max(rows, cols) > 30 for rows, cols in sizes) == 5
    assert max(map(max, sizes)) == 50
    assert all(read_request(c.request.to_replay_json()) == c.request for c in cases)


@pytest.mark.parametrize("op", ["decide", "infer", "move", "generate"])
@pytest.mark.parametrize("sizes", [[[8, 8]], [[8, 8, 8], [5, 6, 4]]])
def test_sizes_are_the_only_boards_and_there_are_still_many(op, sizes):
    hello = {"protocol": 1, "ops": [op], "sizes": sizes, "reads": ["total"]}
    contract = Contract.from_hello(hello)
    generated = (c for c in default_cases(contract, 0) if "/0." in c.id)
    boards = [case.request.position for case in islice(generated, 60)]
    assert len(boards) == 60
    assert all([*p.instance[:2], p.total][: len(sizes[0])] in sizes for p in boards)


def test_infer_is_held_to_exactly_its_level():
    def kind(position, level, **found):
        reply = {"answer": "yes", "safe": [], "mines": [], **found}
        verdict = judge(Request("infer", position), reply, Terms(deduces=level))
        return verdict.fault and verdict.fault.cause, verdict.shortfall and verdict.shortfall.level

    assert kind(SUBSET, "single") == (None, "subset")
    assert kind(SUBSET, "subset") == ("infer: missed safe", "subset")
    assert kind(BY_TOTAL, "clues") == (None, "all")
    assert kind(BY_TOTAL, "single", safe=[[0, 3]]) == (None, None)
    assert kind(BY_TOTAL, "single", safe=[[0, 2]]) == ("infer: false safe", None)
    assert kind(grid("0?1"), "clues") == (None, "all")
    assert kind(grid("0?1"), "all") == ("infer: false yes", "all")


def test_deduces_replaces_complete():
    hello = {"protocol": 1, "ops": ["move"], "complete": False, "deduces": "subset"}
    assert Contract.from_hello(hello).for_op("move") == Terms(deduces="subset")


@pytest.mark.parametrize(
    ("mines", "cause"),
    [
        ([[2, 1], [2, 0]], None),
        ([[0, 0], [2, 2]], "mine-on-safe"),
        ([[2, 2]], "total"),
        ([[2, 2], [2, 2]], "mine-repeated"),
        ([[3, 0], [2, 2]], "mine-off-board"),
        ([[0, 1], [2, 2]], "needs a guess"),
    ],
)
def test_each_layout_gets_its_verdict(mines, cause):
    fault = judge(generate_request(Size(3, 3, 2), (0, 0), 0), {"mines": mines}, Terms()).fault
    assert (fault and fault.cause) == (cause and f"generate: {cause}")


def test_a_generator_that_does_not_look_is_shrunk_and_proved_wrong(tmp_path):
    (tmp_path / "deal.py").write_text(
        "import random\n"
        "def generate(rows, cols, total, start):\n"
        "    cells = [(r, c) for r in range(rows) for c in range(cols) if (r, c) != start]\n"
        "    return random.sample(cells, total)\n"
    )
    cases = list(islice(LayoutCases(Terms(), "0").usual(), 20))
    [failure] = conform(adapters.function_command(str(tmp_path / "deal.py")), cases=cases).failures
    request = failure.request.to_json()
    assert request["rows"] * request["cols"] <= 12 and failure.repeats
    assert "needs a guess" in failure.reason and "looks the same" in failure.proof


@pytest.mark.slow
def test_the_bundled_player_conforms():
    assert conform(adapters.bundled_command("simple-player"), timeout=60, shrink=False).conforms


@pytest.mark.slow
def test_a_public_generator_conforms_on_boards_of_three_by_three_or_more():
    pytest.importorskip("ms_toollib")
    usual = LayoutCases(Terms(), "0").usual()
    cases = [case for case in usual if min(case.request.position.instance[:2]) >= 3]
    command = adapters.bundled_command("ms-toollib-generator")
    report = conform(command, cases=cases, timeout=60, shrink=False)
    assert report.passed and report.judged > 700


def test_a_public_generator_s_crash_leaves_nothing_in_the_user_s_folder(tmp_path, monkeypatch):
    pytest.importorskip("ms_toollib")
    monkeypatch.chdir(tmp_path)
    cases = [Case("thin", "solutions", generate_request(Size(1, 7, 1), (0, 0), 0))]
    report = conform(adapters.bundled_command("ms-toollib-generator"), cases=cases, shrink=False)
    assert [failure.kind.value for failure in report.failures] == ["crash"]
    assert not list(tmp_path.iterdir())


def test_the_javascript_starter_keeps_to_its_level(tmp_path):
    if not shutil.which("node"):
        pytest.skip("node is not installed")
    (tmp_path / "player.js").write_text(adapters.starter("javascript-player"))
    report = conform(["node", tmp_path / "player.js"], cases=some_cases(), shrink=False)
    assert report.passed and report.levels[0].meets == "single"


@pytest.mark.parametrize(
    ("result", "reply"),
    [
        ((1, 2), {"open": [[1, 2]]}),
        ({(1, 2)}, {"open": [[1, 2]]}),
        (((1, 2), True), {"open": [[1, 2]], "certain": True}),
        ({"open": (1, 2), "flags": set()}, {"open": [[1, 2]], "flags": []}),
        (None, {"open": []}),
    ],
)
def test_a_function_may_return_its_move_in_any_natural_shape(result, reply):
    assert as_reply("move", result) == reply


@pytest.mark.parametrize(
    ("source", "suffix", "ops"),
    [
        ("move = generate = decide = print", "", ["decide"]),
        ("move = generate = print", "", ["move", "generate"]),
        ("move = decide = print", ":move", ["move"]),
        ("move = decide = print; CONTRACT = {'ops': ['move', 'decide']}", "", ["move", "decide"]),
    ],
)
def test_a_helper_called_move_is_no_op_beside_a_released_one(tmp_path, source, suffix, ops):
    (tmp_path / "s.py").write_text(source.replace("print", "lambda instance: 0"))
    assert talk(adapters.function_command(f"{tmp_path / 's.py'}{suffix}"))[0]["ops"] == ops


STUDENT = """
import itertools, random
from mineproof_certificates.deduction import LocalDeduction

class MinesweeperAI:
    def __init__(self, height=8, width=8):
        self.cells = set(itertools.product(range(8), range(8)))
        self.made, self.safes, self.mines = set(), set(), set()
        self.deduction = LocalDeduction("subset")

    def add_knowledge(self, cell, count):
        self.made.add(cell)
        near = [c for c in self.cells if max(abs(c[0] - cell[0]), abs(c[1] - cell[1])) == 1]
        for decided in self.deduction.learn([([cell], 0), (near, count)]):
            (self.mines if self.deduction.is_mine[decided] else self.safes).add(decided)

    def make_safe_move(self):
        return min(self.safes - self.made, default=None)

    def make_random_move(self):
        return random.choice(sorted(self.cells - self.made - self.mines))
"""


@pytest.mark.parametrize(
    ("right", "wrong", "status"),
    [("", "", 0), ('"subset"', '"single"', 1), ("self.made - self.mines", "self.made", 1)],
)
def test_a_cs50_class_runs_unchanged(cli, monkeypatch, tmp_path, right, wrong, status):
    monkeypatch.chdir(tmp_path)
    use_suite(monkeypatch, list(islice(GameCases(Terms(sizes=((8, 8),)), "0").usual(), 70)))
    Path("minesweeper.py").write_text(STUDENT.replace(right, wrong))
    assert cli("conform", "--no-shrink", "--cs50", "minesweeper.py").status == status


def test_a_cs50_class_plays_the_same_games_twice(cli, tmp_path):
    (tmp_path / "minesweeper.py").write_text(STUDENT)
    words = (
        "play",
        "8x8",
        "--total",
        8,
        "--games",
        10,
        "--json",
        "--cs50",
        tmp_path / "minesweeper.py",
    )
    first, second = (json.loads(cli(*words).out) for _ in range(2))
    assert (first["wins"], first["guesses"]) == (second["wins"], second["guesses"])
    assert first["wins"] and not first["needless_guesses"] and not first["forfeits"]


def test_the_reference_solver_passes_as_a_player_and_as_a_generator():
    for case in [*some_cases()[::10], *islice(LayoutCases(Terms(), "0").usual(), 5)]:
        op, request = OPS[case.request.op], read_request(case.request.to_json())
        assert judge(request, op.expected_reply(request, None), Terms()).fault is None
