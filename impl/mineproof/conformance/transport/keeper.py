"""Runs a solver, and sees to it that nothing the solver started outlives it.

Usage: `python -I -S keeper.py LIFELINE MEMORY COMMAND...`, where LIFELINE is the descriptor of a
socket. The solver's status is written to it. When the other end closes, for whatever reason, even
the harness being killed, the solver and its descendants are killed too. MEMORY is a limit in bytes,
or 0 for none.

This starts before every solver, so it imports as little as it can, and nothing of mineproof.
"""

import os
import signal
import sys

assert sys.platform != "win32"

PR_SET_CHILD_SUBREAPER = 36


def adopt_orphans() -> None:
    """On Linux, even a descendant that leaves its session comes back to us as a child."""
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def limit_memory(most_bytes: int) -> None:
    """The solver inherits the limit."""
    import resource

    try:  # noqa: SIM105
        resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))
    except (ValueError, OSError):
        pass  # A lower limit is in force, or the system has none.


def children() -> list[int]:
    """This process's children, where there is a `/proc` to tell."""
    found = []
    for name in filter(str.isdigit, os.listdir("/proc") if os.path.isdir("/proc") else ()):
        try:
            with open(f"/proc/{name}/stat", "rb") as file:
                if int(file.read().rpartition(b")")[2].split()[1]) == os.getpid():
                    found.append(int(name))
        except (OSError, IndexError):
            continue  # It has just gone.
    return found


def kill(target: int) -> None:
    """Kills a process, or for a negative number a group, unless it has gone already."""
    try:  # noqa: SIM105 (contextlib is slow to import)
        os.kill(target, signal.SIGKILL)
    except OSError:
        pass


def sweep(solver: int) -> None:
    """Each death hands us the next generation, until there is none."""
    kill(-solver)
    try:
        while True:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                for child in children():
                    kill(child)
                os.waitpid(-1, 0)
    except ChildProcessError:
        pass


def remove_scratch_folder() -> None:
    """A solver that was killed has had no chance to remove its own temporary files."""
    folder = os.environ.get("MINEPROOF_SCRATCH", "")
    if os.path.isdir(folder):
        import shutil

        shutil.rmtree(folder, ignore_errors=True)


def keep(lifeline: int, command: list[str]) -> None:
    """Starts the solver in a process group of its own, and waits for the lifeline to close."""

    def report(*_: object) -> None:
        try:
            ended, status = os.waitpid(solver, os.WNOHANG)
            if ended:
                os.write(lifeline, b"%d" % os.waitstatus_to_exitcode(status))
        except OSError:
            pass

    adopt_orphans()
    os.set_inheritable(lifeline, False)
    ignored_by_python = signal.SIGPIPE, signal.SIGXFSZ
    try:
        solver = os.posix_spawnp(
            command[0], command, os.environ, setpgroup=0, setsigdef=ignored_by_python
        )
    except OSError as error:
        print(f"cannot run {command[0]}: {error.strerror}", file=sys.stderr)
        os.write(lifeline, b"127")
        return
    try:
        os.closerange(0, 3)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        signal.signal(signal.SIGCHLD, report)
        report()
        os.read(lifeline, 1)
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        sweep(solver)
        remove_scratch_folder()
        os._exit(0)


if __name__ == "__main__":
    if memory := int(sys.argv[2]):
        limit_memory(memory)
    keep(int(sys.argv[1]), sys.argv[3:])
