"""The report as plain text. The verdict comes last, where a terminal leaves it in view."""

from mineproof.base.terminal import columns, printable
from mineproof.conformance.reports import wording
from mineproof.conformance.reports.results import Results


def report_text(results: Results) -> str:
    """Each failure, then the figures. The verdict itself names what was narrowed or excused."""
    failures = [f"{n}. {failure.text()}" for n, failure in enumerate(results.failures, 1)]
    remarks = [*wording.remarks(results), *wording.gaps(results)]
    levels = [level.text() for level in results.levels]
    parts = [*failures, *levels, _hard_table(results), _table(results), "\n".join(remarks)]
    return printable("\n\n".join(filter(None, [*parts, wording.verdict(results)])))


def _table(results: Results) -> str:
    statuses = wording.shown_statuses(results)
    rows = [[op, *(f"{results.totals(op)[s]:,}" for s in statuses)] for op in results.contract.ops]
    return columns([["op", *statuses], *rows]) if rows else ""


def _hard_table(results: Results) -> str:
    rows = [[timing.case, timing.status, f"{timing.seconds:.2f}"] for timing in results.timings]
    return columns([["hard case", "", "seconds"], *rows]) if rows else ""
