"""Compiles a file of the user's with its imports, and says what to do if that fails."""

import re
import time
from pathlib import Path

from mineproof.audit import workspace as shipped
from mineproof.audit.workspace import Workspace, imports, source_path
from mineproof.base.deadline import Deadline, OutOfTime
from mineproof.base.files import read_text
from mineproof.errors import InputError

OPTIONS = ("--memory=8192", "-DElab.async=false")
CORE = ("Init", "Std", "Lean")
STAND_INS = dict.fromkeys(
    (
        "Batteries.Util.ProofWanted",
        "CSLibExt.Computability.Complexity.Defs",
        "CSLibExt.Computability.CookLevin",
        "Mathlib.Data.Nat.Dist",
        "MathlibExt.Computability.BinaryNatEncoding",
        "MathlibExt.Computability.Complexity",
    ),
    "module\npublic import Audit.StandIns\n",
)
"""The source of each module that has a stand-in."""
SHOWN_ERROR_LINES = 40

MATHLIB_NAMES = re.compile(r"Finset|Fintype|Multiset|Matrix|SimpleGraph|ZMod|ncard|[∑∏≃]|×ˢ")
NO_ENCODING = re.compile(r"failed to synthesize[^\n]*\s+(?:\w+\.)*BitstringEncoding")
NEEDS_MATHLIB = (
    "The stand-ins have almost nothing of Mathlib. Either put the file in a Lake project that has "
    "Mathlib and upstream's libraries built, and audit it there; or import only upstream's modules "
    "and say the same in core Lean, with a list that has `Nodup` for a `Finset`, `List.countP` for "
    "`card`, and `List.sum` for `∑`."
)
OWN_ENCODING = (
    "Decode the input as upstream does, with `bitDecode (α := ℕ × ℕ × List (ℕ × ℕ × ℕ))`, which "
    "gives the rows, the columns and each clue's row, column and number. Convert that to your own "
    "type, and audit the file again."
)


def needed_modules(source: str) -> list[str]:
    """What a source imports, beyond Lean itself."""
    return [module for module in imports(source) if module.split(".")[0] not in CORE]


def is_shipped(module: str) -> bool:
    """Is this one of mineproof's own modules?"""
    return source_path(shipped.SOURCES, module).is_file()


def provide_ours(space: Workspace, module: str, deadline: Deadline) -> None:
    """Supplies a module of ours or a stand-in. Its one-time build is outside the time limit."""
    start = time.monotonic()
    space.provide(module, sources=STAND_INS)
    deadline.end += time.monotonic() - start


def supply_imports(
    space: Workspace, file: Path, source: str, name: str, deadline: Deadline, seen: set[str]
) -> None:
    """Compiles what a source imports: our modules and, outside a Lake project, all the others."""
    for module in needed_modules(source):
        if module in seen:
            continue
        seen.add(module)
        if is_shipped(module) or (module in STAND_INS and not space.libraries):
            provide_ours(space, module, deadline)
        elif space.libraries:
            continue
        elif own := find_in_tree(file, module):
            text = read_text(own)
            supply_imports(space, file, text, str(own), deadline, seen)
            compile_theirs(space, module, text, str(own), deadline)
        elif module.split(".")[0] == "Mathlib":
            raise InputError(f"{name} imports {module}, which has no stand-in. {NEEDS_MATHLIB}")
        else:
            raise InputError(
                f"{name} imports {module}, which has no stand-in and is not in the file's own "
                "tree; audit the file inside a Lake project that builds it"
            )


def find_in_tree(file: Path, module: str) -> Path | None:
    """A module's source, under the nearest folder above the file that has it."""
    places = (source_path(top, module) for top in file.parents)
    return next((place for place in places if place.is_file()), None)


def compile_theirs(space: Workspace, module: str, text: str, name: str, deadline: Deadline) -> None:
    """Compiles a file of the user's, or raises `InputError` with Lean's first complaint."""
    space.progress(f"compiling {name}")
    done = space.compile(module, text, options=OPTIONS, seconds=deadline.remaining())
    if done.status is None:
        raise OutOfTime
    if done.status != 0:
        copy = str(source_path(Path(), module))
        complaint = first_error(done.output.replace(copy, name), name)
        advice = "" if space.libraries else advice_on(complaint, text)
        raise InputError(f"Lean refuses {name}:\n{complaint}\n{advice}".strip())


def first_error(output: str, name: str) -> str:
    """The first error among Lean's messages about a file."""
    messages = re.split(rf"^(?={re.escape(name)}:\d+:\d+: )", output, flags=re.MULTILINE)
    first = next((text for text in messages if ": error" in text.partition("\n")[0]), output)
    shown = "\n".join(first.splitlines()[:SHOWN_ERROR_LINES]).strip()
    return shown or "it stopped, and gave no reason"


def advice_on(complaint: str, source: str) -> str:
    """What to do about a complaint that comes from the stand-ins, and not from a mistake."""
    if NO_ENCODING.search(complaint):
        return OWN_ENCODING
    place = re.search(r":(\d+):\d+: error", complaint)
    line = source.split("\n")[int(place[1]) - 1 : int(place[1])] if place else []
    return NEEDS_MATHLIB if any(map(MATHLIB_NAMES.search, [complaint, *line])) else ""
