"""Audits many statements in one run. A file that fails does not stop the others."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from mineproof.audit.lake import LAKEFILES
from mineproof.audit.statement import audit_statement
from mineproof.audit.toolchain import LeanMissing
from mineproof.audit.verdicts import REPORT_VERSION, StatementAudit
from mineproof.base.deadline import Progress
from mineproof.base.jsontext import dumps
from mineproof.base.terminal import one_line, plural, shortened
from mineproof.errors import InputError, InternalFault
from mineproof.formats.bits import board_from_bits
from mineproof.formats.instance_json import position_to_json
from mineproof_certificates import Undecodable

OUTCOMES = ("differs", "failed", "unusable", "undecided", "same")
"""The first of these that any file has is the outcome of the run."""
REMARK_LENGTH = 120


@dataclass(frozen=True)
class Row:
    """What came of one file: an audit, or else an error."""

    file: str
    outcome: str
    audit: StatementAudit | None = None
    error: str | None = None

    def to_json(self) -> dict[str, Any]:
        """The file's own report, with its name."""
        said = (
            self.audit.to_json() if self.audit else {"verdict": self.outcome, "error": self.error}
        )
        return {"file": self.file, **said}


def statement_files(paths: Sequence[str]) -> list[str]:
    """The files, with each folder replaced by the Lean files under it that are not hidden."""
    files = []
    for path in paths:
        if not os.path.isdir(path):
            files.append(path)
            continue
        found = [
            str(file)
            for file in sorted(Path(path).rglob("*.lean"))
            if file.name not in LAKEFILES
            and not any(part.startswith(".") for part in file.relative_to(path).parts)
        ]
        if not found:
            raise InputError(f"{path} has no .lean file")
        files += found
    return list(dict.fromkeys(files))


def audit_each(
    files: Sequence[str],
    *,
    stand_ins: bool,
    timeout: float,
    note: Callable[[str], None],
    progress: Progress,
) -> Iterator[Row]:
    """Audits the files in turn. Each has the whole `timeout`."""

    def labelled(tell: Callable[[str], None], label: str, words: str) -> None:
        tell(f"{label}: {words}")

    for number, file in enumerate(files, 1):
        try:
            audit = audit_statement(
                file,
                stand_ins=stand_ins,
                timeout=timeout,
                note=partial(labelled, note, file),
                progress=partial(labelled, progress, f"file {number} of {len(files)}"),
            )
            yield Row(file, audit.verdict, audit)
        except LeanMissing:
            raise
        except InputError as error:
            yield Row(file, "unusable", error=str(error))
        except InternalFault as error:
            yield Row(file, "failed", error=str(error))


def outcome_of(rows: Sequence[Row]) -> str:
    """What the run comes to."""
    return min((row.outcome for row in rows), key=OUTCOMES.index)


def counts_of(rows: Sequence[Row]) -> dict[str, int]:
    """How many files have each outcome."""
    counts = Counter(row.outcome for row in rows)
    return {outcome: counts[outcome] for outcome in reversed(OUTCOMES)}


def rows_to_json(rows: Sequence[Row]) -> dict[str, Any]:
    """The whole run as plain JSON values."""
    return {
        "version": REPORT_VERSION,
        "verdict": outcome_of(rows),
        "counts": counts_of(rows),
        "files": [row.to_json() for row in rows],
    }


def table(rows: Sequence[Row]) -> str:
    """A line for each file, the totals, and what the verdicts assume."""
    lines = [["file", "language", "theorem", ""]]
    for row in rows:
        parts = (row.audit.language.verdict, row.audit.theorem.verdict) if row.audit else None
        said = shortened(one_line(remark(row)), REMARK_LENGTH)
        lines.append([one_line(row.file), *(parts or (row.outcome, "")), said])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    totals = ", ".join(f"{count} {outcome}" for outcome, count in counts_of(rows).items() if count)
    return "\n".join(
        [
            *("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines),
            "",
            f"{plural(len(rows), 'file')}: {totals}. Audit one alone for its whole report.",
            *dict.fromkeys(row.audit.assumes for row in rows if row.audit),
        ]
    )


def remark(row: Row) -> str:
    """The one thing to know about a file that is not the same."""
    if row.audit is None:
        return (row.error or "").replace(f"Lean refuses {row.file}:", "").replace(row.file, "file")
    language, theorem = row.audit.language, row.audit.theorem
    if language.bits is not None:
        board = board_from_bits(language.bits)
        shown = (
            f"the bits '{language.bits}'"
            if isinstance(board, Undecodable)
            else dumps(position_to_json(board))
        )
        return f"{'accepts' if language.statement_accepts else 'refuses'} {shown}"
    if language.blocked_by:
        agreed = f"{language.boards_agreed:,} of {language.boards_tested:,} boards agree"
        return f"blocked by `{language.blocked_by}`; {agreed}"
    return language.why or (
        "a different claim" if theorem.verdict == "differs" else theorem.why or ""
    )
