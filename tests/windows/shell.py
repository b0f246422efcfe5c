"""Files, programs and command lines, as a user of Windows has them."""

import subprocess
from pathlib import Path

from distlib.scripts import ScriptMaker


def save(name, text):
    """Writes a file with the line ends of Windows."""
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8", newline="\r\n")


def make_program(folder, entry_point):
    maker = ScriptMaker(None, str(folder))
    maker.variants = {""}
    maker.make(entry_point)


def typed(line, status=0, stdin=""):
    """Gives a line to `cmd`, and returns both its outputs, which must be UTF-8."""
    ran = subprocess.run(
        line, shell=True, input=stdin.encode(), stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    assert ran.returncode == status, ran.stdout.decode(errors="replace")
    return ran.stdout.decode().replace("\r\n", "\n")
