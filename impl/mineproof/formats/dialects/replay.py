"""The layout and first click of a replay: `.avf`, `.rmv`, `.mvf` or `.evf`, through ms-toollib.

ms-toollib ends the whole process on some damaged files, and leaves a `crash.log` in the working
directory. So it runs in a process and a directory of its own.
"""

import json
import os
import sys
from importlib.util import find_spec

from mineproof.errors import InputError
from mineproof.formats.sheet import Sheet, layout_of
from mineproof.formats.source import Source

KINDS = ("avf", "rmv", "mvf", "evf")
MOST_SECONDS = 60
WORKER = os.path.join(os.path.dirname(os.path.abspath(__file__)), "replay_worker.py")
NEWEST_EVF = 4
GLANCE = 8192


def claims(source: Source) -> bool:
    return _kind_by_content(source.data) is not None


def read(source: Source) -> Sheet:
    import subprocess
    import tempfile

    kind = source.suffix[1:] if source.suffix[1:] in KINDS else _kind_by_content(source.data)
    if kind is None or isinstance(source.data, str):
        raise InputError(f"it is not a replay of a known kind: {', '.join(KINDS)}")
    if find_spec("ms_toollib") is None:
        raise InputError(
            "a replay is read by ms-toollib; install it with `pip install ms-toollib`, "
            "or as mineproof's extra `replays`"
        )
    command = [sys.executable, "-P", WORKER, kind]
    try:
        with tempfile.TemporaryDirectory() as folder:
            ran = subprocess.run(
                command, input=source.data, capture_output=True, timeout=MOST_SECONDS, cwd=folder
            )
    except subprocess.TimeoutExpired:
        raise InputError(f"ms-toollib did not read it in {MOST_SECONDS} s") from None
    if ran.returncode:
        raise InputError(f"ms-toollib cannot read it: it is damaged, or no .{kind} replay")
    found = json.loads(ran.stdout.splitlines()[-1])
    if not found["rows"] or not found["cols"]:
        raise InputError(f"ms-toollib does not read this version of .{kind}")
    sheet = layout_of(found["rows"], found["cols"], map(tuple, found["mines"]))
    if sheet.total != found["total"]:
        raise InputError("it is damaged: its count of mines differs from those on its board")
    return sheet._replace(start=found["start"] and tuple(found["start"]))


def _kind_by_content(data: bytes | str) -> str | None:
    """Standard input has no suffix, so this goes by what each kind has near its start."""
    if isinstance(data, str) or b"\0" not in data[:GLANCE]:
        return None
    if data.startswith(b"*rmv"):
        return "rmv"
    if data.startswith(b"\x11Mine"):
        return "mvf"
    if b"Minesweeper Arbiter" in data[-GLANCE:] or (
        b"|" in data[:GLANCE] and b"RealTime" in data[-GLANCE:]
    ):
        return "avf"
    is_evf = data[0] <= NEWEST_EVF and len(data) > 50 and data[1] % 8 == 0 and data[:2] != b"\0 "
    return "evf" if is_evf and data[0] else None
