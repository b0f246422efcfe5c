"""The report as plain text. The verdict comes last, where a terminal leaves it in view."""

import shlex
import textwrap
from collections.abc import Iterator

from mineproof.base.jsontext import decimal, dumps
from mineproof.base.terminal import printable
from mineproof.conformance.protocol.faults import Kind, abridged
from mineproof.conformance.protocol.request import Request
from mineproof.conformance.reports.report import STATUSES, Failure, Report

LABEL_WIDTH = 10
LONGEST_JSON = 400
MOST_EARLIER = 4
STDERR_LINES = 10
MOST_LISTED = 10


def report_text(report: Report) -> str:
    """Each failure, then the figures."""
    failures = (
        f"{number}. {failure_text(failure)}" for number, failure in enumerate(report.failures, 1)
    )
    parts = [*failures, _hard_table(report), _table(report), "\n".join(remarks(report))]
    return printable("\n\n".join(filter(None, [*parts, verdict(report)])))


def failure_text(failure: Failure) -> str:
    """A headline, the board, and a labelled line for each fact."""
    lines = [headline(failure), ""]
    if failure.board:
        lines += [textwrap.indent(failure.board, " " * 3), ""]
    for label, value in facts(failure):
        indented = value.replace("\n", "\n" + " " * (3 + LABEL_WIDTH))
        lines.append(f"   {label:<{LABEL_WIDTH}}{indented}")
    return printable("\n".join(lines))


def headline(failure: Failure) -> str:
    """The kind and the reason, on one line."""
    return f"{failure.kind} in {failure.request.op}: {' '.join(failure.reason.split())}"


def facts(failure: Failure) -> Iterator[tuple[str, str]]:
    """What there is to say of a failure, label by label."""
    if failure.kind == Kind.UNEXPECTED_PASS:
        more = len(failure.cases) - MOST_LISTED
        ids = [case.id for case in failure.cases[:MOST_LISTED]]
        yield "cases", "\n".join(ids + [f"and {more:,} more"] * (more > 0))
        return
    if len(failure.before) > MOST_EARLIER:
        yield "after", f"{len(failure.before):,} earlier requests to the same process, ending with"
    for earlier in failure.before[-MOST_EARLIER:]:
        yield "after", _request(earlier)
    yield "request", _request(failure.request)
    if failure.expected is not None:
        yield "expected", _reply({k: v for k, v in failure.expected.items() if k != "certificate"})
    yield "reply", "none" if failure.reply is None else _reply(failure.reply)
    yield "proof", failure.proof
    if errors := failure.stderr.strip():
        yield "stderr", "\n".join(abridged(line) for line in errors.splitlines()[-STDERR_LINES:])
    yield "case", _origin(failure)
    yield "replay", failure.replay


def remarks(report: Report) -> Iterator[str]:
    """What the table does not say, and above all what was not tested."""
    if any(report.checked.values()):
        witnesses, certificates = (report.checked.get(k, 0) for k in ("witness", "certificate"))
        yield f"Checked and accepted: {witnesses:,} witnesses and {certificates:,} certificates."
    if report.share_found is not None:
        share = int(report.share_found * 1000) / 10  # Never rounded up to 100.
        yield f"infer is not complete: it found {share:g}% of the certain cells."
    if report.left_out:
        terms = "; ".join(f"{term} ({count:,})" for term, count in report.left_out.items())
        yield f"The contract left out {sum(report.left_out.values()):,} named cases: {terms}."
    if idle := [op for op in report.contract.ops if not report.totals(op)]:
        yield f"No case was sent for {', '.join(idle)}."
    if unchecked := report.totals()["unchecked"]:
        yield f"Not checked, as mineproof could not answer in time: {unchecked:,}."
    yield from (f"Note: {note}." for note in report.notes)
    if report.incomplete:
        yield f"The run is incomplete: {report.incomplete}."


def solver_name(report: Report) -> str:
    """As the hello gives it, or else the command."""
    contract = report.contract
    name = f"{contract.name} {contract.version}" if contract.name else shlex.join(report.command)
    return abridged(" ".join(name.split()), 100)


def verdict(report: Report) -> str:
    """The last line."""
    run = f"{_count(report.judged, 'case')} judged in {report.seconds:.0f} s"
    run += f" with seed {abridged(decimal(report.seed))}"
    if report.failures:
        failed = _count(sum(len(failure.cases) for failure in report.failures), "case")
        causes = _count(len(report.failures), "cause")
        return f"FAILED: {solver_name(report)} fails {failed}, for {causes}; {run}."
    if report.passed:
        known = " but for its known failures" if report.failing else ""
        return f"PASSED: {solver_name(report)} conforms{known}; {run}."
    word = "INTERRUPTED" if report.interrupted else "NOTHING JUDGED"
    return f"{word}: there is no verdict on {solver_name(report)}; {run}."


def shown_statuses(report: Report) -> list[str]:
    """The columns of the table of ops."""
    totals = report.totals()
    return [status for status in STATUSES if totals[status] or status in ("passed", "failed")]


def _table(report: Report) -> str:
    statuses = shown_statuses(report)
    rows = [[op, *(f"{report.totals(op)[s]:,}" for s in statuses)] for op in report.contract.ops]
    return _columns([["op", *statuses], *rows]) if rows else ""


def _hard_table(report: Report) -> str:
    rows = [[timing.case, timing.status, f"{timing.seconds:.2f}"] for timing in report.timings]
    return _columns([["hard case", "", "seconds"], *rows]) if rows else ""


def _columns(rows: list[list[str]]) -> str:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, figures, widths)]) for name, *figures in rows
    )


def _origin(failure: Failure) -> str:
    others = len(failure.cases) - 1
    origin = f"{failure.case} (rule {failure.rule})" + f" and {others:,} more" * (others > 0)
    if failure.repeats is None:
        return f"{origin}; not shrunk"
    if not failure.repeats:
        return f"{origin}; a fresh process did not fail again, so the fault comes and goes"
    return f"{origin}; shrunk" + ("" if failure.minimal else " as far as time allowed")


def _request(request: Request) -> str:
    return abridged(dumps(request.to_json()), LONGEST_JSON)


def _reply(reply: object) -> str:
    if isinstance(reply, dict) and type(reply.get("id")) is int and len(reply) > 1:
        reply = {field: value for field, value in reply.items() if field != "id"}
    return abridged(reply, LONGEST_JSON) or "an empty line"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
