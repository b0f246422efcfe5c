"""`play` and `compare`, as a user runs them."""

import json
import sys
from pathlib import Path

import pytest

from mineproof.analysis.odds import OutOfReach
from mineproof.games import judging
from tests.conformance import players
from tests.conformance.small import miniature, towers, use_suite

STORED = Path(__file__).parents[1] / "data" / "stored"
SMALL = ["5x5", "--total", 5, "--games", 30]
TIMES = ("seconds_per_move", "slowest_move")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def figures(cli, *words):
    ran = cli("play", "--json", *words)
    assert ran.status == 0, ran.err
    return {name: value for name, value in json.loads(ran.out).items() if name not in TIMES}


def test_the_built_in_player_plays_the_released_games(cli):
    found = figures(cli, "intermediate", "--games", 50)
    assert (found["wins"], found["guesses"], found["win_rate"]) == (38, 76, 0.76)
    assert (found["needless_guesses"], found["false_claims"], found["extra_risk"]) == (0, 0, 0)
    assert found["expected_losses"] == pytest.approx(11.6, abs=0.05)


@pytest.mark.parametrize("words", [["--weighted"], ["--start", "opening"]])
@pytest.mark.slow
def test_the_best_player_is_the_same_through_the_protocol(cli, words):
    built_in = figures(cli, *SMALL, *words, "--player", "best")
    served = figures(cli, *SMALL, *words, "--", sys.executable, "-m", "mineproof", "serve")
    assert built_in | {"player": None} == served | {"player": None}
    assert built_in["regret"]["guesses"] and not built_in["needless_guesses"]


def test_weighting_keeps_the_count_of_games_won_as_they_were_dealt(cli):
    plain, weighted = figures(cli, *SMALL), figures(cli, *SMALL, "--weighted")
    assert plain["wins"] == weighted["wins"] and plain["win_rate"] != weighted["win_rate"]
    margin = 1.96 * (weighted["weight_variance"] / 30) ** 0.5
    assert weighted["interval"][1] - weighted["win_rate"] == pytest.approx(margin)


def test_a_bad_player_is_measured_and_its_worst_move_is_shown(cli):
    solver = ["--", *players.command("first-hidden", deduces="all")]
    found = figures(cli, *SMALL, *solver)
    assert 0 < found["needless_guesses"] < found["guesses"] and found["extra_risk"] > 0
    worst = found["regret"]["worst"]
    assert worst["best_win"] > worst["win"] and found["regret"]["per_game"] > 0
    assert "worst endgame move" in cli("play", *SMALL, *solver).out
    assert figures(cli, *SMALL, "--", *players.command("always-certain"))["false_claims"]


@pytest.mark.parametrize("weighted", [[], pytest.param(["--weighted"], marks=pytest.mark.slow)])
def test_a_crash_a_hang_and_an_illegal_move_each_lose_one_game(cli, weighted):
    words = [*SMALL, *weighted, "--move-timeout", 2, "--report", "r.json"]
    found = figures(cli, *words, "--", *players.command("misbehaves-early"))
    assert found["games"] == 30 and found["wins"]
    assert found["forfeits"] == {"crash": 1, "hang": 1, "illegal-move": 1, "protocol": 1}
    games = json.loads(Path("r.json").read_text())["each_game"]
    assert [game["weight"] for game in games[1:5]] == [0] * 4


@pytest.mark.slow
def test_jobs_change_nothing(cli):
    words = [*SMALL, "--weighted", "--", *players.command("keeps-flags")]
    assert figures(cli, *words) == figures(cli, "--jobs", 2, *words)


@pytest.mark.slow
def test_a_timeout_ends_the_series_with_jobs_too(cli):
    ran = cli("play", "--games", 10**9, "--jobs", 2, "--timeout", 3, "--json")
    assert (ran.status, json.loads(ran.out)["finished"]) == (3, False)


def test_a_game_that_cannot_be_counted_ends_the_series_and_is_not_lost(cli, monkeypatch):
    def out_of_reach(*_):
        raise OutOfReach

    monkeypatch.setattr(judging, "odds_of", out_of_reach)
    ran = cli("play", "expert", "--json")
    assert (ran.status, json.loads(ran.out)["games"], "memory" in ran.err) == (3, 0, True)


@pytest.mark.parametrize(
    "size", [["4x4", "--total", 0], ["4x4", "--total", 15], ["1x1", "--total", 0]]
)
def test_a_game_that_the_first_click_ends_is_won(cli, size):
    assert figures(cli, *size, "--games", 3)["wins"] == 3


def test_a_function_may_have_any_name_and_take_a_grid(cli):
    Path("p.py").write_text(
        "def pick(grid):\n"
        "    marks = [(r, c, n) for r, row in enumerate(grid) for c, n in enumerate(row)]\n"
        "    return next((r, c) for r, c, n in marks if n is None)\n"
    )
    found = figures(cli, *SMALL, "--function", "p.py:pick")
    assert (
        found["guesses"] == figures(cli, *SMALL, "--", *players.command("first-hidden"))["guesses"]
    )


def test_the_page_keeps_the_players_words_as_text(cli):
    cli("play", *SMALL, "--html", "p.html", "--", *players.command("reopens", name="</script><b>"))
    page = Path("p.html").read_text()
    assert "<b>" not in page and "&lt;b&gt;" in page and "<polyline" in page


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["3x3", "--total", 1, "--start", "opening"], "from 0 to 0 mines"),
        (["--player", "best", "--", *players.command()], "no other"),
        (["--", *miniature()], "needs the op move"),
        (["--", *players.command(sizes=[[8, 8]])], "does not take 9x9"),
        (["--"], "missing"),
        (["--jobs", 0], "jobs"),
        (["--report", "a", "--html", "a"], "both go"),
        (["--html", "p.py", "--function", "p.py"], "overwritten"),
    ],
)
def test_bad_input_gets_one_clear_message(cli, words, complaint):
    Path("p.py").touch()
    status, _, err = cli("play", *words)
    assert status == 2 and complaint in err


def compared(cli, first, second):
    ran = cli("compare", first, second, "--json")
    assert ran.status == cli("compare", first, second).status == 0
    return json.loads(ran.out)


def test_a_player_differs_from_itself_by_0_and_from_a_worse_one_where_they_part(cli):
    cli("play", *SMALL, "--weighted", "--report", "good.json")
    cli(
        "play", *SMALL, "--weighted", "--report", "bad.json", "--", *players.command("first-hidden")
    )
    same = compared(cli, "good.json", "good.json")
    assert (same["difference"], same["differ"], same["partings"]) == (0, False, [])
    worse = compared(cli, "good.json", "bad.json")
    assert worse["differ"] and worse["interval"][0] < worse["difference"] < worse["interval"][1] < 0
    assert all(parting["guesses"][0] != parting["guesses"][1] for parting in worse["partings"])
    assert all(parting["position"]["clues"] for parting in worse["partings"])


@pytest.mark.parametrize(
    ("words", "field"),
    [
        (["--seed", 1], "seed"),
        (["--weighted"], "weighted"),
        (["--total", 4], "total"),
        (["--start", "opening"], "start"),
    ],
)
def test_reports_of_other_games_are_refused(cli, words, field):
    cli("play", *SMALL, "--games", 1, "--report", "a.json")
    cli("play", *SMALL, "--games", 1, *words, "--report", "b.json")
    status, _, err = cli("compare", "a.json", "b.json")
    assert status == 2 and f"differ in {field}" in err


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"each_game": None}, "play --report"),
        ({"each_game": []}, "no finished game"),
        ({"each_game": [{"weight": 2, "guesses": []}]}, "each_game[0]"),
        ({"each_game": [{"weight": 1, "guesses": [[0, 1, 0, "junk"]]}]}, "damaged"),
        ({"version": 2}, "version 2"),
        ({"rows": "five"}, "rows"),
    ],
)
def test_a_damaged_report_is_refused(cli, change, complaint):
    stored = STORED / "play-report-v1.json"
    Path("b.json").write_text(json.dumps(json.loads(stored.read_text()) | change))
    status, _, err = cli("compare", stored, "b.json")
    assert status == 2 and complaint in err


def test_stored_reports_of_version_1_are_still_compared(cli):
    games, cases = STORED / "play-report-v1.json", STORED / "conform-report-v1.json"
    assert compared(cli, games, games)["games"] == 3
    assert compared(cli, cases, cases)["still_failing"]
    assert "one is of play" in cli("compare", games, cases).err


def test_two_conformance_runs_show_what_was_mended_and_what_broke(cli, monkeypatch):
    use_suite(monkeypatch, towers(6))
    runs = {
        "a": ["--", *miniature("says-no", 5)],
        "b": ["--", *miniature("drops-a-mine", 6)],
        "cut": ["--fail-fast", "--", *miniature("says-no", 1)],
        "narrow": ["--only", "case/0", "--", *miniature()],
    }
    for name, words in runs.items():
        cli("conform", "--no-shrink", "--report", name, *words)
    found = compared(cli, "a", "b")
    assert (found["mended"], found["changed"], found["broke"]) == (["case/4"], ["case/5"], [])
    assert compared(cli, "b", "a")["broke"] == ["case/4"]
    cut = compared(cli, "a", "cut")
    assert (cut["mended"], cut["not_seen"]) == ([], ["case/4", "case/5"])
    assert "differ in --only" in cli("compare", "a", "narrow").err
