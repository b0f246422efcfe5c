"""Known-failures files: the cases that a solver is expected to fail, and how.

A list hides nothing new. A listed case that fails in another way, fails worse, or passes, fails the
run. Version 1 gives only the kind of each failure. Version 2 adds its symptoms, a digest of its
request, and the runs that the list was made with.
"""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mineproof.base.files import FilePath, name_of, read_text
from mineproof.base.jsontext import dumps, loads
from mineproof.base.stored import stored_version
from mineproof.base.terminal import quoted
from mineproof.conformance.protocol.faults import Kind, abridged
from mineproof.conformance.protocol.request import Case, Json
from mineproof.conformance.reports.results import ListedFailure, Results
from mineproof.conformance.run.batches import END_OF_INPUT, Outcome
from mineproof.errors import InputError

VERSION = 2
KINDS = tuple(kind.value for kind in Kind if kind not in (Kind.UNSUPPORTED, Kind.UNEXPECTED_PASS))
OPTIONAL_CASES = ("/hard-", "+")
"""These mark the ids of the cases that only `--hard` or `--budget` sends."""


class Origin(NamedTuple):
    """A run that a list was made with."""

    seed: int
    contract: Json
    only: list[str]
    hard: bool

    @classmethod
    def of(cls, results: Results) -> "Origin":
        """The origin that a list made from this run would have."""
        coverage = results.coverage
        return cls(results.seed, results.contract.to_json(), list(coverage.only), coverage.hard)


@dataclass(frozen=True)
class KnownFailures:
    """What a known-failures file holds."""

    entries: Mapping[str, ListedFailure] = field(default_factory=dict)
    made_with: tuple[Origin, ...] = ()

    def entry_for(self, case: Case) -> ListedFailure | None:
        """An entry that was made for another request under the same id says nothing of this one."""
        entry = self.entries.get(case.id)
        return entry if entry and entry.request in (None, request_digest(case)) else None

    def fails_the_run(self, outcome: Outcome) -> bool:
        """Whether the outcome is a failure that is not listed as it is, or a listed pass."""
        fault, entry = outcome.verdict.fault, self.entry_for(outcome.case)
        if fault is None:
            return entry is not None and outcome.verdict.judged
        return outcome.failed and not (entry and entry.covers(fault))

    def differences(self, run: Origin) -> Iterator[str]:
        """How a run is unlike those that the list was made with."""
        if any(entry.symptoms is None for entry in self.entries.values()):
            yield (
                "some known failures are listed without a symptom, so a worse fault of the same "
                "kind would pass; --write-known-failures renews the list"
            )
        if not self.made_with:
            return
        made, first = "the known failures were listed", self.made_with[0]
        if all(origin.seed != run.seed for origin in self.made_with):
            yield f"{made} with seed {abridged(first.seed)}, and this run has {abridged(run.seed)}"
        if not any(_same_contract(origin.contract, run.contract) for origin in self.made_with):
            yield f"{made} under another contract: {abridged(first.contract, 400)}"
        patterns = {pattern for origin in self.made_with for pattern in origin.only}
        if all(o.only for o in self.made_with) and not (run.only and patterns.issuperset(run.only)):
            only = " ".join(f"--only {quoted(pattern)}" for pattern in sorted(patterns))
            yield f"{made} with {only}, and not other cases"
        if run.hard and not any(origin.hard for origin in self.made_with):
            yield f"{made} without --hard"

    def updated(self, results: Results) -> "KnownFailures":
        """The list after a run. It keeps the entries of the cases that this run left out.

        A whole run with another seed or contract starts the list again.
        """
        run = Origin.of(results)
        alike = [o for o in self.made_with if o.seed == run.seed and o.contract == run.contract]
        kept = {case: entry for case, entry in self.entries.items() if case in results.not_judged}
        if not run.only:
            optional = [case for case in kept if any(mark in case for mark in OPTIONAL_CASES)]
            kept = {case: kept[case] for case in optional if alike or not self.made_with}
        earlier = self.made_with if run.only else alike if kept else []
        origins = (*(origin for origin in earlier if origin != run), run)
        return KnownFailures(kept | dict(results.listed), origins)

    def text(self) -> str:
        """The file, with a case on each line and in order, so that it compares well."""
        entries = sorted(self.entries.items())
        details = {
            case: {"symptoms": entry.symptoms, "request": entry.request}
            for case, entry in entries
            if entry.symptoms is not None
        }
        origins = ",\n".join(f"    {dumps(origin._asdict())}" for origin in self.made_with)
        return (
            f'{{\n  "version": {VERSION},\n'
            f'  "failures": {_lines({case: entry.kind for case, entry in entries})},\n'
            f'  "details": {_lines(details)},\n'
            f'  "made_with": [\n{origins}\n  ]\n}}\n'
        )


def listing_of(outcome: Outcome) -> ListedFailure:
    """The entry that would list a failed outcome."""
    fault = outcome.verdict.fault
    assert fault is not None
    return ListedFailure(fault.kind.value, fault.symptoms, request_digest(outcome.case))


def request_digest(case: Case) -> str | None:
    """Tells requests apart. The end of input comes after whichever request happens to be last."""
    if case.id == END_OF_INPUT:
        return None
    return hashlib.sha256(dumps(case.request.to_replay_json()).encode()).hexdigest()[:12]


def read_known_failures(path: FilePath) -> KnownFailures:
    """Reads a file of version 1 or 2."""
    name = name_of(path)
    content: Any = loads(read_text(path), name)
    stored_version(content, VERSION, name, "known-failures file")
    failures, details = content.get("failures"), content.get("details", {})
    if not isinstance(failures, dict):
        raise InputError(f"{name}: failures must be an object that gives a kind for each case id")
    if not isinstance(details, dict):
        raise InputError(f"{name}: details must be an object, with an object for each case id")
    entries = {case: _entry(case, kind, details.get(case), name) for case, kind in failures.items()}
    origins = content.get("made_with", [])
    if not isinstance(origins, list) or not all(map(_is_origin, origins)):
        raise InputError(f"{name}: made_with must list runs, each with {', '.join(Origin._fields)}")
    return KnownFailures(entries, tuple(Origin(*map(o.get, Origin._fields)) for o in origins))


def _entry(case: str, kind: object, details: object, name: str) -> ListedFailure:
    if kind not in KINDS:
        raise InputError(f"{name}: the kind of {quoted(case)} must be one of {', '.join(KINDS)}")
    match details:
        case None:
            return ListedFailure(str(kind))
        case {"symptoms": dict(symptoms), "request": str() | None as request} if all(
            type(extent) in (int, float) for extent in symptoms.values()
        ):
            return ListedFailure(str(kind), symptoms, request)
    wanted = "a number for each of its symptoms, and a request"
    raise InputError(f"{name}: the details of {quoted(case)} must have {wanted}")


def _is_origin(value: object) -> bool:
    match value:
        case {"seed": int(), "contract": dict(contract), "only": list(only), "hard": bool()}:
            has_terms = all(isinstance(terms, dict) for terms in contract.values())
            return has_terms and all(isinstance(pattern, str) for pattern in only)
    return False


def _same_contract(stored: Json, current: Json) -> bool:
    """A later release may know more terms than the one that wrote the list."""
    return stored.keys() == current.keys() and all(
        current[op].get(term) == value for op in stored for term, value in stored[op].items()
    )


def _lines(fields: Mapping[str, object]) -> str:
    lines = ",\n".join(f"    {dumps(name)}: {dumps(value)}" for name, value in fields.items())
    return f"{{\n{lines}\n  }}" if fields else "{}"
