"""Work for a child process. It lies apart from the tests, so that the child starts quickly."""

import os
import time

from mineproof.base.child import in_child
from mineproof.errors import InputError


def sleep(deadline):
    deadline.report(str(os.getpid()))
    time.sleep(3600)


def hand_in_late(deadline):
    time.sleep(deadline.remaining() + 0.05)
    return "half"


def pids(deadline):
    print("noise", flush=True)
    return os.getpid(), in_child(lambda _: os.getpid(), deadline)


def refuse(_):
    raise InputError("too wide")


def die(_):
    os._exit(1)
