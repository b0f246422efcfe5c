"""Each report is well formed, keeps a solver's words as text, and never looks green in error."""

import json
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest

from mineproof.conformance import conform
from mineproof.conformance.ops import OPS, explained
from mineproof.conformance.protocol.faults import Fault, Kind
from mineproof.conformance.protocol.request import Request
from mineproof.conformance.protocol.terms import Terms
from mineproof.conformance.reports.junit import junit_xml
from mineproof.conformance.reports.page import html_page, solved_against_time
from mineproof.conformance.reports.results import Timing
from mineproof.conformance.run.known import read_known_failures
from mineproof.conformance.run.replay import read_scripts, replay_command
from mineproof.conformance.run.settings import Settings
from mineproof.errors import InputError, InternalFault
from mineproof_certificates import check_certificate
from tests.conformance.small import decide, grid, judge, miniature, named, towers

STORED = Path(__file__).parents[1] / "data" / "stored"
SCHEMA = json.loads((files("mineproof.conformance.reports") / "report.schema.json").read_text())


@pytest.fixture(scope="module")
def hostile():
    return conform(miniature("errs", 3, name="<b>\x1b[31m"), cases=towers(4), shrink=False)


@pytest.fixture(scope="module")
def green():
    return conform(miniature(), cases=towers(2))


def test_reports_fit_their_schema(hostile, green):
    timed = replace(green, timings=(Timing("hard/1", "decide", "unsolved", 10.0),))
    for report in hostile, timed:
        jsonschema.validate(json.loads(json.dumps(report.to_json(), allow_nan=False)), SCHEMA)
    assert SCHEMA["$defs"]["failure"]["properties"]["kind"]["enum"] == list(Kind)
    assert set(SCHEMA["properties"]) == set(green.to_json())


def test_the_solvers_words_stay_text(hostile):
    page = html_page(hostile)
    assert "&lt;script&gt;" in page
    assert not any(markup in page for markup in ("<script", "<b>", "http:", "https:", "src="))
    for text in page, junit_xml(hostile), hostile.text():
        assert "\\x1b[2J" in text
        assert not {0, 0x1B}.intersection(text.encode())


def test_junit_is_red_for_a_failure_and_for_an_interruption(hostile, green):
    def totals(report):
        root = ElementTree.fromstring(junit_xml(report))
        return root.get("failures"), root.get("errors")

    assert (totals(green), totals(hostile)) == (("0", "0"), ("1", "0"))
    assert totals(replace(green, interrupted=True)) == ("0", "1")


def test_the_plot_rises_once_for_each_solved_case(green):
    results = [("passed", 1.0), ("unsolved", 10.0), ("passed", 0.01), ("failed", 0.1)]
    timed = replace(green, timings=tuple(Timing("a", "decide", *result) for result in results))
    plot = solved_against_time(timed)
    assert plot.points == "0.0,220.0 140.0,220.0 140.0,165.0 420.0,165.0 420.0,110.0 560.0,110.0"
    assert plot.points in html_page(timed)


def test_stored_files_of_version_one_still_open():
    stored = STORED / "conform-report-v1.json"
    jsonschema.validate(json.loads(stored.read_text()), SCHEMA)
    [[case]] = read_scripts(str(stored))
    assert case.request.op == "decide"
    known = read_known_failures(STORED / "known-failures-v1.json")
    assert known.entries["decide/clue-count/lone-one"].kind == "wrong-answer"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ('{"version": 9, "failures": []}', "version 9"),
        ('{"version": 1, "failures": []}', "no request"),
        ('{"version": 1, "failures": [3]}', "list of objects"),
        ('[{"op": "fly"}]', "request 1/1: .*op"),
        ('{"op": ', "cut off"),
    ],
)
def test_what_cannot_be_replayed_is_refused(source, words):
    with pytest.raises(InputError, match=words):
        read_scripts(source)


def test_a_long_request_is_replayed_by_its_name():
    [case] = named(decide(9, 9, *[(1, 1, 1)] * 1000))
    command = replay_command(
        [case.request], case, Settings(seed=7, solver_words=("--", "a b")), "suite"
    )
    assert command == "mineproof conform --seed 7 --only=case/0 -- 'a b'"


@pytest.mark.parametrize(
    ("op", "board", "reply", "words"),
    [
        ("decide", "1?", {"answer": "no"}, "accepts the mine (0, 1)"),
        ("decide", "0?1", {"answer": "yes"}, "0 at (0, 0)"),
        ("infer", "?1?", {"safe": [[0, 2]], "mines": []}, "(0, 2), and there (0, 2) is a mine"),
        ("infer", "1?", {"safe": [], "mines": []}, "Suppose that (0, 1) is safe"),
        ("infer", "0?", {"safe": [], "mines": []}, "Suppose that (0, 1) is a mine"),
        ("count", "?1?", {"count": "1"}, "accepts 2: {(0, 0)} {(0, 2)}"),
        ("count", "?" * 20, {"count": "1"}, "1048576 solutions, by the count certificate"),
        ("probabilities", "?1??", {"grid": [[0.5, 0, 0.5, 0]]}, "2 of the 4 solutions"),
    ],
)
def test_the_proof_speaks_of_what_was_wrong(op, board, reply, words):
    request = Request(op, grid(board))
    fault = judge(request, {"answer": "yes", **reply}, Terms()).fault
    assert words in explained(request, fault, 60).words


def test_a_miscount_of_our_own_is_not_blamed_on_the_solver(monkeypatch):
    request = Request("count", grid("?1?"))
    fault = judge(request, {"count": "1"}, Terms()).fault
    monkeypatch.setattr(OPS["count"], "expected_reply", lambda *_, **__: {"count": "3"})
    with pytest.raises(InternalFault):
        explained(request, fault, 60)


@pytest.mark.parametrize("op", ["count", "infer", "probabilities"])
def test_a_failure_is_backed_by_a_certificate_which_overrules_the_counter(op, monkeypatch):
    request, fault = Request(op, grid("?1?" + "?" * 20, 1)), Fault(Kind.CRASH, "", "")
    certificate = explained(request, fault, 60).expected["certificate"]
    assert check_certificate(request.position, certificate) == "the board has 2 solutions"
    miscounted = OPS[op].expected_reply(Request(op, request.position._replace(total=2)), None)
    monkeypatch.setattr(OPS[op], "expected_reply", lambda *_: miscounted)
    with pytest.raises(InternalFault, match="disagree"):
        explained(request, fault, 60)
