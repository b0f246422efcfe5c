"""Audits somebody's Lean statement: compiles it unchanged, and has Lean compare it with ours.

The comparison is `Audit/Statement/Command.lean`. This side supplies the file's imports, from its
Lake project or from stand-ins, and reads the verdicts.
"""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from mineproof.audit import workspace as shipped
from mineproof.audit.lake import ProjectUnusable, build_project, project_of
from mineproof.audit.statement_text import describe_proof, describe_search, describe_world
from mineproof.audit.toolchain import find_lean
from mineproof.audit.verdicts import LanguageVerdict, StatementAudit, TheoremVerdict
from mineproof.audit.workspace import BuildFailed, Workspace, imports, source_path, workspace
from mineproof.base.deadline import Deadline, OutOfTime, Progress
from mineproof.base.files import name_of, read_text
from mineproof.errors import InputError, InternalFault

DEFAULT_SECONDS = 300.0
MEMORY = "--memory=8192"
MODULE = "AuditedStatement"
AUDITOR = "Audit.Statement.Command"
RUNNER = f"import {MODULE}\nimport {AUDITOR}\n#audit_statement\n"
CORE = ("Init", "Std", "Lean")
STOOD_IN_FOR = (
    "Batteries.Util.ProofWanted",
    "CSLibExt.Computability.Complexity.Defs",
    "CSLibExt.Computability.CookLevin",
    "Mathlib.Data.Nat.Dist",
    "MathlibExt.Computability.BinaryNatEncoding",
    "MathlibExt.Computability.Complexity",
)
SHOWN_ERROR_LINES = 12


def audit_statement(
    path: str | os.PathLike[str],
    *,
    stand_ins: bool = False,
    timeout: float = DEFAULT_SECONDS,
    note: Callable[[str], None] | None = None,
    progress: Progress | None = None,
) -> StatementAudit:
    """Judges a file's language and theorem. Compiling the file runs any code that it holds.

    A file in a Lake project gets that project's imports, unless `stand_ins` is set. `timeout` is
    for each of two stages, building the project and judging the file; it leaves out the one-time
    build of the audit itself. Raises `InputError` if Lean is missing or the file is unusable.
    """
    source, name, file = read_text(path), name_of(path), Path(path).absolute()
    project = None if stand_ins or os.fspath(path) == "-" else project_of(file)
    try:
        if project is not None:
            try:
                return audit_in_project(project, source, name, timeout, progress)
            except (ProjectUnusable, BuildFailed) as error:
                if note:
                    cause = str(error).splitlines()[0].rstrip(":")
                    note(f"using stand-ins, and not the Lake project {project}: {cause}")
        with workspace(find_lean(), progress) as space:
            space.provide(AUDITOR)
            deadline = Deadline(timeout)
            supply_imports(space, file, source, name, deadline, set())
            return judge(space, source, name, deadline, None)
    except OutOfTime:
        why = "the time ran out before the file was compiled"
        language, theorem = (
            LanguageVerdict("undecided", why=why),
            TheoremVerdict("undecided", why=why),
        )
        return StatementAudit(language, theorem, str(project) if project else None)


def audit_in_project(
    project: Path, source: str, name: str, timeout: float, progress: Progress | None
) -> StatementAudit:
    """Judges a file with its real imports, on the project's own toolchain."""
    needed = [module for module in imports(source) if module.split(".")[0] not in CORE]
    built = build_project(project, needed, Deadline(timeout))
    with workspace(built.lean, progress) as space:
        space.provide(AUDITOR)
        space.libraries = built.libraries
        return judge(space, source, name, Deadline(timeout), str(project))


def supply_imports(
    space: Workspace, file: Path, source: str, name: str, deadline: Deadline, seen: set[str]
) -> None:
    """Compiles what a source imports: stand-ins, and the modules that lie in its own tree."""
    for module in imports(source):
        if module in seen or module.split(".")[0] in CORE:
            continue
        seen.add(module)
        if module in STOOD_IN_FOR:
            space.provide(module, "module\npublic import Audit.StandIns\n")
        elif source_path(shipped.SOURCES, module).is_file():
            space.provide(module)
        elif own := find_in_tree(file, module):
            text = read_text(own)
            supply_imports(space, file, text, str(own), deadline, seen)
            compile_theirs(space, module, text, str(own), deadline)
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
    done = space.compile(module, text, options=[MEMORY], seconds=deadline.remaining())
    if done.status is None:
        raise OutOfTime
    if done.status != 0:
        copy = str(source_path(Path(), module))
        lines = done.output.replace(copy, name).splitlines()
        first = next((at for at, line in enumerate(lines) if ": error" in line), 0)
        shown = "\n".join(lines[first : first + SHOWN_ERROR_LINES]).strip()
        raise InputError(f"Lean refuses {name}:\n{shown or 'it stopped, and gave no reason'}")


def judge(
    space: Workspace, source: str, name: str, deadline: Deadline, project: str | None
) -> StatementAudit:
    """Compiles the statement, whose imports are in place, and runs the audit on it."""
    compile_theirs(space, MODULE, source, name, deadline)
    space.progress("comparing the statement with ours")
    results = space.root / "verdicts.jsonl"
    results.unlink(missing_ok=True)
    done = space.compile("RunAudit", RUNNER, options=[MEMORY], seconds=deadline.remaining())
    found: dict[str, Any] = {}
    for line in results.read_text(encoding="utf-8").splitlines() if results.exists() else ():
        found |= json.loads(line)
    if "unusable" in found:
        raise InputError(f"{name}: {describe_unusable(found)}")
    if not found and done.status is not None:
        if "already contains" in done.output:
            raise InputError(f"{name} declares a name that the audit needs: {done.output.strip()}")
        raise InternalFault(f"the audit stopped in Lean: {done.output.strip()}")
    cut_short = "the time ran out" if done.status is None else "Lean ran out of memory or stack"
    return StatementAudit(language_of(found, cut_short), theorem_of(found, cut_short), project)


def describe_unusable(found: dict[str, Any]) -> str:
    """Why Lean found nothing to judge."""
    if found["unusable"] == "axioms":
        axioms = ", ".join(found["axioms"]).replace("sorryAx", "`sorry`")
        return f"the definitions rest on {axioms}, so they define no one language"
    return "found no `minesweeperDec`, nor one other definition of type `List Bool → Bool`"


def language_of(found: dict[str, Any], cut_short: str) -> LanguageVerdict:
    """The verdict on the language, from Lean's lines."""
    name, said = found.get("names", {}).get("language"), found.get("language")
    if said is None:
        return LanguageVerdict("undecided", name, cut_short)
    if said["verdict"] == "undecided":
        return LanguageVerdict("undecided", name, describe_search(said["tried"], said["suspects"]))
    difference = map(said.get, ("bits", "accepted", "reading", "mines"))
    return LanguageVerdict(said["verdict"], name, None, *difference)


def theorem_of(found: dict[str, Any], cut_short: str) -> TheoremVerdict:
    """The verdict on the theorem, from Lean's lines."""
    name, said = found.get("names", {}).get("theorem"), found.get("theorem")
    if found and name is None:
        why = "found no `minesweeper_npComplete`, nor one other theorem about NP"
        return TheoremVerdict("undecided", why=why)
    if said is None:
        return TheoremVerdict("undecided", name, cut_short)
    proof = describe_proof(**found["proof"])
    if said["verdict"] == "differs":
        return TheoremVerdict("differs", name, describe_world(said["world"], said["holds"]), proof)
    if said["verdict"] == "undecided":
        why = "no proof that it is the same claim, and no toy world that parts the two"
        return TheoremVerdict("undecided", name, why, proof)
    return TheoremVerdict("same", name, None, proof)
