"""Runs each side of a benchmark in a child of its own, as a peer may abort or never finish."""

import math
import multiprocessing
import resource
import signal
from typing import NamedTuple


class Run(NamedTuple):
    seconds: float
    """CPU time, without imports or building the boards."""
    mebibytes: float
    result: object


def measure(prepare, *, limit=0, repeats=1, enough=math.inf, finish=None, start="spawn"):
    """The best `Run` of the call that `prepare()` gives; or "slow" or "crashed".

    One call may take `limit` CPU seconds, and none is repeated after `enough`. `finish` turns the
    result into what is sent back, and is not timed. To `start` by "fork" saves the imports, but
    the child's memory then includes the parent's.
    """
    context = multiprocessing.get_context(start)
    ear, mouth = context.Pipe(duplex=False)
    process = context.Process(target=child, args=(prepare, limit, repeats, enough, finish, mouth))
    process.start()
    mouth.close()
    try:
        run = ear.recv()
    except EOFError:
        run = None
    process.join()
    return run or ("slow" if process.exitcode == -signal.SIGPROF else "crashed")


def cpu_seconds():
    """While a timer on CPU time runs, Linux moves `time.process_time` in steps of milliseconds."""
    usage = resource.getrusage(resource.RUSAGE_SELF)
    return usage.ru_utime + usage.ru_stime


def child(prepare, limit, repeats, enough, finish, pipe):
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    call, times = prepare(), []
    while len(times) < repeats and sum(times) < enough:
        signal.setitimer(signal.ITIMER_PROF, limit)
        start = cpu_seconds()
        result = call()
        times.append(cpu_seconds() - start)
    signal.setitimer(signal.ITIMER_PROF, 0)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    pipe.send(Run(min(times), peak, finish(result) if finish else result))
