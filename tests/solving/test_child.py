"""Work in a child process can be stopped even while it never looks at the clock."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
import pytest

from mineproof.base.child import in_child
from mineproof.base.deadline import Deadline, OutOfTime
from mineproof.errors import InputError, InternalFault
from tests.solving import deaf

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def nothing_is_left_behind():
    before = set(psutil.Process().children()), set(threading.enumerate())
    yield
    assert set(psutil.Process().children()) <= before[0]
    assert set(threading.enumerate()) <= before[1]


def test_a_thread_gets_the_result_of_one_child_which_starts_no_other():
    with ThreadPoolExecutor(1) as pool:
        child, nested = pool.submit(in_child, deaf.pids, Deadline()).result()
    assert os.getpid() != child == nested


@pytest.mark.parametrize("size", [0, 10**6])
def test_the_deadline_kills_the_child_even_while_its_task_is_being_sent(size):
    with pytest.raises(OutOfTime):
        in_child(partial(print, bytes(size)) if size else deaf.sleep, Deadline(0.005))


def test_work_may_hand_in_what_it_has_within_the_grace():
    assert in_child(deaf.hand_in_late, Deadline(0.05), grace=60) == "half"


def test_ctrl_c_kills_the_child():
    def press_ctrl_c(doing):
        if doing.isdigit():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        in_child(deaf.sleep, Deadline(None, press_ctrl_c))


def test_bad_input_keeps_its_message():
    with pytest.raises(InputError, match="too wide"):
        in_child(deaf.refuse, Deadline())


def test_a_death_is_no_answer():
    with pytest.raises(InternalFault, match="died"):
        in_child(deaf.die, Deadline())


UNGUARDED = """
import sys
sys.path.insert(0, sys.argv[1])
from mineproof.base.child import in_child
from mineproof.base.deadline import Deadline
from tests.solving import deaf
in_child(deaf.sleep, Deadline(None, lambda doing: print(doing, flush=True)))
"""


def test_the_child_of_an_unguarded_script_ends_when_the_script_is_killed(tmp_path):
    (script := tmp_path / "script.py").write_text(UNGUARDED, encoding="utf-8")
    with subprocess.Popen([sys.executable, script, ROOT], stdout=subprocess.PIPE) as parent:
        child = psutil.Process(next(int(line) for line in parent.stdout if line[:1].isdigit()))
        parent.kill()
    deadline = Deadline(60)
    with suppress(psutil.NoSuchProcess):
        while child.status() != psutil.STATUS_ZOMBIE:
            assert deadline.remaining()
