"""A stand-in for `lean.exe` under Wine, which hands its work to the Lean of the Linux outside.

Wine can start a Linux program but cannot wait for it, so the output and status come back in files.
"""

import ctypes
import os
import shlex
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path


def outside(path):
    """The name that Linux has for a file."""
    translate = ctypes.CDLL("kernel32").wine_get_unix_file_name
    translate.restype = ctypes.c_char_p
    return translate(os.path.abspath(path)).decode()


def translated(word):
    return outside(word) if os.path.isabs(word) else word.replace("\\", "/")


def main():
    roots = ":".join(map(outside, filter(None, os.environ.get("LEAN_PATH", "").split(";"))))
    lean = ["env", f"LEAN_PATH={roots}", os.environ["LINUX_LEAN"], *map(translated, sys.argv[1:])]
    with tempfile.TemporaryDirectory() as folder:
        work = f"cd {shlex.quote(outside('.'))} && {shlex.join(lean)}"
        script = f"cd {shlex.quote(outside(folder))}; ({work}) >out 2>&1; echo $? >s; mv s status"
        Path(folder, "script").write_bytes(script.encode())
        with suppress(OSError):
            os.spawnv(os.P_NOWAIT, r"Z:\bin\sh", ["sh", outside(Path(folder, "script"))])
        while not Path(folder, "status").exists():
            time.sleep(0.02)
        sys.stdout.buffer.write(Path(folder, "out").read_bytes())
        return int(Path(folder, "status").read_text())
