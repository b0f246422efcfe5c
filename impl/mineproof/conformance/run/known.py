"""Known-failures files: the cases that a solver is expected to fail, and how.

The file hides nothing new. A listed case that fails in another way, or that passes, fails the run.
"""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING

from mineproof.base.files import FilePath, name_of, read_text
from mineproof.base.jsontext import loads
from mineproof.base.terminal import quoted
from mineproof.conformance.protocol.faults import Kind
from mineproof.errors import InputError
from mineproof_certificates.refusal import show

if TYPE_CHECKING:
    from mineproof.conformance.run.batches import Outcome

VERSION = 1
KINDS = tuple(kind.value for kind in Kind if kind not in (Kind.UNSUPPORTED, Kind.UNEXPECTED_PASS))


def read_known_failures(path: FilePath) -> dict[str, str]:
    """The kind of failure for each case id."""
    name = name_of(path)
    content = loads(read_text(path), name)
    check_version(content, VERSION, name, "known-failures file")
    failures = content.get("failures") if isinstance(content, dict) else None
    if not isinstance(failures, dict):
        raise InputError(f"{name}: failures must be an object that gives a kind for each case id")
    for case, kind in failures.items():
        if kind not in KINDS:
            raise InputError(
                f"{name}: the kind of {quoted(case)} must be one of {', '.join(KINDS)}"
            )
    return failures


def known_failures_text(failures: Mapping[str, str]) -> str:
    """The file, with a case on each line, in order, so that it compares well."""
    content = {"version": VERSION, "failures": dict(sorted(failures.items()))}
    return json.dumps(content, indent=2) + "\n"


def check_version(content: object, version: int, name: str, what: str) -> None:
    """Refuses a stored file that does not say it is of this version."""
    if not isinstance(content, dict) or type(content.get("version")) is not int:
        raise InputError(f"{name}: a {what} is a JSON object with a whole number as its version")
    if content["version"] != version:
        found = show(content["version"])
        raise InputError(f"{name}: this {what} has version {found}; only {version} is known")


def fails_the_run(outcome: "Outcome", known: Mapping[str, str]) -> bool:
    """Whether the outcome fails the run: a failure that is not listed, or a pass that is."""
    fault, listed = outcome.verdict.fault, known.get(outcome.case.id)
    if fault is not None:
        return outcome.failed and fault.kind != listed
    return listed is not None and outcome.verdict.judged
