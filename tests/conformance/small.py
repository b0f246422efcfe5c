"""Small boards, and the miniature solver, for the tests of the harness."""

import json
import os
import sys
import time
from pathlib import Path

from mineproof.conformance import cases as suite
from mineproof.conformance.contract import Contract
from mineproof.conformance.protocol.request import Case, Request
from mineproof.conformance.solver import Solver, converse
from mineproof.conformance.transport.session import Exchange
from mineproof.formats import parse_board
from mineproof_spec import MinesweeperInstance, Position


def miniature(habit="right", side=0, **hello):
    script = str(Path(__file__).with_name("miniature.py"))
    return [sys.executable, "-I", "-S", script, habit, str(side), json.dumps(hello)]


def grid(text, total=None):
    """`?1/F?` is two rows."""
    return parse_board(text.replace("/", "\n"), format="grid")._replace(total=total)


def decide(rows, cols, *clues):
    return Request("decide", Position(MinesweeperInstance(rows, cols, clues)))


def named(*requests):
    return [Case(f"case/{number}", "rule", request) for number, request in enumerate(requests)]


def towers(count, tallest=6):
    """Boards with a solution, whose rows go from 1 to `tallest` and round again."""
    return named(*(decide(n % tallest + 1, 2 + n // tallest, (0, 0, 1)) for n in range(count)))


def survivors(pids):
    """The processes listed in the file that still run."""

    def runs(pid):
        try:
            os.kill(pid, 0)
        except ProcessLookupError:
            return False
        return True

    listed = [int(word) for word in pids.read_text().split()]
    assert listed
    return [pid for pid in listed if runs(pid)]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Scripted:
    """Stands in for a session, and gives these replies in turn."""

    def __init__(self, *replies):
        self.replies = iter(replies)

    def begin_conversation(self):
        return 1

    def ask(self, request, timeout):
        return Exchange(next(self.replies))


def judge(request, reply, terms):
    """The verdict on a conversation of one exchange."""
    solver = Solver((), Contract({request.op: terms}), 1)
    return converse(solver, Scripted(reply), request).verdict


def use_suite(monkeypatch, cases, hard=(), lap=()):
    """Puts these in place of the built-in cases."""
    monkeypatch.setattr(suite, "corpus", lambda: cases)
    monkeypatch.setattr(suite, "default_cases", lambda *_: cases)
    monkeypatch.setattr(suite, "hard_cases", lambda *_: [c._replace(hard=True) for c in hard])
    monkeypatch.setattr(suite, "lap_cases", lambda *_: iter(lap))
