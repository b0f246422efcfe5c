"""Audits somebody's Lean statement: compiles it unchanged, and has Lean compare it with ours.

The comparison is `Audit/Statement/Command.lean`. This side supplies the file's imports, from its
Lake project or from stand-ins, and reads the verdicts.
"""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from mineproof.audit.imports import (
    OPTIONS,
    compile_theirs,
    needed_modules,
    provide_ours,
    supply_imports,
)
from mineproof.audit.lake import ProjectUnusable, build_project, project_of
from mineproof.audit.lean_report import Report, describe_unusable, language_of, theorem_of
from mineproof.audit.proof_files import MODULE, goal_file, theorem_file
from mineproof.audit.toolchain import find_lean
from mineproof.audit.verdicts import LanguageVerdict, StatementAudit, TheoremVerdict
from mineproof.audit.workspace import BuildFailed, Workspace, workspace
from mineproof.base.deadline import Deadline, OutOfTime, Progress
from mineproof.base.files import FilePath, name_of, read_text, write_text
from mineproof.errors import InputError, InternalFault

DEFAULT_SECONDS = 300.0
PROOF_MODULE = "AuditedProof"
AUDITOR = "Audit.Statement.Command"


@dataclass(frozen=True)
class Source:
    """A Lean file of the user's."""

    text: str
    name: str
    file: Path

    @classmethod
    def read(cls, path: FilePath) -> "Source":
        """Reads a file, or standard input for `-`."""
        return cls(read_text(path), name_of(path), Path(path).absolute())


@dataclass(frozen=True)
class Request:
    """What one audit is asked to do."""

    statement: Source
    proof: Source | None
    write: FilePath | None
    timeout: float
    note: Callable[[str], None]


def audit_statement(
    path: FilePath,
    *,
    stand_ins: bool = False,
    timeout: float = DEFAULT_SECONDS,
    proof: FilePath | None = None,
    write: FilePath | None = None,
    note: Callable[[str], None] | None = None,
    progress: Progress | None = None,
) -> StatementAudit:
    """Judges a file's language and theorem. Compiling the file runs any code that it holds.

    A file in a Lake project gets that project's imports, unless `stand_ins` is set. `write` names
    a new Lean file, for the goals that are left or, if all is the same, for a proof of the theorem.
    `proof` is such a file, finished. `timeout` is for each stage: building the project, judging
    the file, and checking the proof that is written. It leaves out the one-time build of our own
    modules. Raises `InputError` if Lean is missing or a file is unusable.
    """
    if write is not None and os.path.lexists(write):
        raise InputError(f"{name_of(write)} exists, and may hold your proofs; name a new file")
    own_proof = None if proof is None else Source.read(proof)
    request = Request(Source.read(path), own_proof, write, timeout, note or (lambda _: None))
    project = None if stand_ins or os.fspath(path) == "-" else project_of(request.statement.file)
    try:
        if project is not None:
            try:
                return audit_in_project(project, request, progress)
            except (ProjectUnusable, BuildFailed) as error:
                cause = str(error).splitlines()[0].rstrip(":")
                request.note(f"using stand-ins, and not the Lake project {project}: {cause}")
                project = None
        with workspace(find_lean(), progress) as space:
            return judge(space, request, None)
    except OutOfTime:
        why = "the time ran out before the file was compiled"
        language, theorem = (
            LanguageVerdict("undecided", why=why),
            TheoremVerdict("undecided", why=why),
        )
        return StatementAudit(language, theorem, str(project) if project else None)


def audit_in_project(project: Path, request: Request, progress: Progress | None) -> StatementAudit:
    """Judges a file with its real imports, on the project's own toolchain."""
    built = build_project(
        project, needed_modules(request.statement.text), Deadline(request.timeout)
    )
    with workspace(built.lean, progress) as space:
        space.libraries = built.libraries
        return judge(space, request, str(project))


def judge(space: Workspace, request: Request, project: str | None) -> StatementAudit:
    """Compiles the statement, has Lean compare it with ours, and writes what was asked for."""
    deadline = Deadline(request.timeout)
    compile_source(space, MODULE, request.statement, deadline)
    report, cut_short = compare(space, request.proof, deadline)
    if "unusable" in report:
        raise InputError(f"{request.statement.name}: {describe_unusable(report)}")
    if request.proof and (unfinished := report.get("unfinished")):
        names = ", ".join(unfinished)
        request.note(f"{request.proof.name}: `sorry` or an added axiom is under {names}")
    found = StatementAudit(language_of(report, cut_short), theorem_of(report, cut_short), project)
    if request.write is None or (text := file_to_write(space, request, found, report)) is None:
        return found
    write_text(request.write, text)
    return replace(found, written=os.fspath(request.write))


def compile_source(space: Workspace, module: str, source: Source, deadline: Deadline) -> None:
    """Compiles a file of the user's, after what it imports."""
    supply_imports(space, source.file, source.text, source.name, deadline, {MODULE})
    compile_theirs(space, module, source.text, source.name, deadline)


def compare(space: Workspace, proof: Source | None, deadline: Deadline) -> tuple[Report, str]:
    """All that Lean reports of the compiled statement, and the reason if a part is missing."""
    provide_ours(space, AUDITOR, deadline)
    if proof:
        compile_source(space, PROOF_MODULE, proof, deadline)
    space.progress("comparing the statement with ours")
    results = space.root / "verdicts.jsonl"
    results.unlink(missing_ok=True)
    modules = [MODULE, AUDITOR, *([PROOF_MODULE] if proof else [])]
    runner = "".join(f"import {module}\n" for module in modules) + "#audit_statement\n"
    done = space.compile("RunAudit", runner, options=OPTIONS, seconds=deadline.remaining())
    report: Report = {}
    # The last piece is empty, or else a line that the time limit cut short.
    for line in results.read_bytes().split(b"\n")[:-1] if results.exists() else ():
        report |= json.loads(line)
    if not report and done.status is not None:
        if "already contains" not in done.output:
            raise InternalFault(f"the audit stopped in Lean: {done.output.strip()}")
        report = {"unusable": "clash", "complaint": done.output.strip()}
    return report, "the time ran out" if done.status is None else "Lean ran out of memory or stack"


def file_to_write(
    space: Workspace, request: Request, found: StatementAudit, report: Report
) -> str | None:
    """The goals that are left, or the checked proof of the theorem. Says why, if there is none."""
    if found.verdict != "same":
        text = goal_file(report, found.language.verdict == "undecided")
        if text is None:
            request.note("nothing was written: the audit has no goal to hand over")
        return text
    if found.project:
        request.note("nothing was written: our proof is about the stand-ins, so add --stand-ins")
        return None
    text = theorem_file(report, request.proof.text if request.proof else None)
    proof = Source(text, "the proof", (request.proof or request.statement).file)
    try:
        checked, why = compare(space, proof, Deadline(request.timeout))
        if checked.get("proof", {}).get("given_back"):
            return text
    except (InputError, OutOfTime) as error:
        why = str(error) or "the time ran out"
    request.note(f"nothing was written, since the proof of the theorem was not checked: {why}")
    return None
