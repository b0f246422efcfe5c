"""A stand-in for `lean.exe` under Wine, which hands its work to the Lean of the Linux outside.

Wine can start a Linux program but cannot wait for it, so the output and status come back in files.
"""

import ctypes
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def outside(path):
    """The name that Linux has for a file. It must have no colon, which splits `LEAN_PATH`."""
    translate = ctypes.CDLL("kernel32").wine_get_unix_file_name
    translate.restype = ctypes.c_char_p
    return translate(os.path.abspath(path)).decode().replace("dosdevices/c:", "drive_c")


def translated(word):
    return outside(word) if os.path.isabs(word) else word.replace("\\", "/")


def main():
    roots = ":".join(map(outside, filter(None, os.environ.get("LEAN_PATH", "").split(";"))))
    lean = ["env", f"LEAN_PATH={roots}", os.environ["LINUX_LEAN"], *map(translated, sys.argv[1:])]
    with tempfile.TemporaryDirectory() as folder:
        work = f"cd {shlex.quote(outside('.'))} && {shlex.join(lean)}"
        script = f"cd {shlex.quote(outside(folder))}; ({work}) >out 2>&1; echo $? >s; mv s status"
        Path(folder, "script").write_bytes(script.encode())
        start = "start.exe", "/unix", "/bin/sh", outside(Path(folder, "script"))
        subprocess.run(start, check=True)
        while not Path(folder, "status").exists():
            time.sleep(0.1)
        sys.stdout.buffer.write(Path(folder, "out").read_bytes())
        return int(Path(folder, "status").read_text())
