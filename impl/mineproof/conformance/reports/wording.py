"""The sentences that every form of the report shares. Each is one line, whatever a solver wrote."""

from collections import Counter
from collections.abc import Iterator

from mineproof.base.jsontext import decimal
from mineproof.base.terminal import one_line, plural, shortened
from mineproof.conformance.ops import OPS
from mineproof.conformance.reports.results import STATUSES, Results
from mineproof.conformance.transport.commands import join_command

LEFT_OUT = {
    "does not read bits": "boards that come as bits",
    "does not read flags": "boards with flags",
    "does not read safe": "boards with cells that are marked safe",
    "does not read total": "boards with a total of mines",
    "assumes total": "boards with no total of mines",
    "assumes grid": "boards that are empty or ill formed, or that give a cell twice",
    "assumes consistent": "boards that have no solution",
    "assumes zeros-opened": "boards with a hidden cell beside a 0",
    "has a max_side": "boards with a side longer than its max_side",
    "has sizes": "boards of other sizes than those that it takes",
}
"""The boards that each objection of a contract keeps from the solver."""


def verdict(results: Results) -> str:
    """The last line. It says what was run, and all that a pass does not cover."""
    name, narrowing = solver_name(results), _narrowing(results)
    if results.failures:
        failed = plural(sum(len(failure.cases) for failure in results.failures), "case")
        head = f"FAILED: {name} fails {failed}, for {plural(len(results.failures), 'cause')}"
    elif results.passed:
        head = f"PASSED: {name} {'passes what was run' if narrowing else 'conforms'}"
        if results.listed:
            head += f" but for {plural(len(results.listed), 'known failure')}"
    else:
        word = "INTERRUPTED" if results.interrupted else "NOTHING JUDGED"
        head = f"{word}: there is no verdict on {name}"
    run = f"{plural(results.judged, 'case')} judged in {results.seconds:.0f} s"
    run += f" with seed {shortened(decimal(results.seed), 40)}"
    parts = [head, run, narrowing, *_caveats(results, known=not results.passed)]
    return "; ".join(filter(None, parts)) + "."


def excused(results: Results) -> Iterator[str]:
    """The verdict's narrowing and its caveats, as whole sentences."""
    for clause in filter(None, [_narrowing(results), *_caveats(results, known=True)]):
        yield f"In this run, {clause}."


def gaps(results: Results) -> Iterator[str]:
    """Whole sentences on what else was not tested."""
    if results.incomplete:
        yield f"The run is incomplete: {results.incomplete}."
    if idle := [op for op in results.contract.ops if not results.totals(op)]:
        yield f"No case was sent for {', '.join(idle)}."
    yield from _outside_the_contract(results)


def _outside_the_contract(results: Results) -> Iterator[str]:
    """A sentence for each reason why named cases were not sent."""
    unanswered = {term: n for term, n in results.left_out.items() if "does not answer" in term}
    if unanswered:
        ops = ", ".join(op for op in OPS if f"does not answer {op}" in unanswered)
        cases = plural(sum(unanswered.values()), "named case")
        yield f"The contract left out {cases}, of ops that the solver does not answer: {ops}."
    for term, count in results.left_out.items():
        if term not in unanswered:
            boards = f", on {LEFT_OUT[term]}" if term in LEFT_OUT else ""
            yield f"The contract left out {plural(count, 'named case')}{boards} ({term})."


def remarks(results: Results) -> Iterator[str]:
    """Whole sentences on what else there is to know of the run."""
    if any(results.checked.values()):
        evidence = " and ".join(plural(count, what) for what, count in results.checked.items())
        yield f"Checked and accepted: {evidence}."
    if played := results.measures.get("move"):
        yield f"Played {plural(played['moves'], 'move')} in {plural(played['games'], 'game')}."
    if results.coverage.hunted:
        yield f"The budget allowed {plural(results.coverage.hunted, 'further case')}."
    yield from (f"Note: {one_line(note)}." for note in results.notes)


def solver_name(results: Results) -> str:
    """As the hello gives it, or else the command."""
    return results.contract.label(results.command)


def made_by(results: Results) -> str:
    """Which mineproof wrote the report, when, and from what command line."""
    fields = results.provenance
    command = fields["mineproof_command"]
    called = "from Python" if command is None else f"as: {one_line(join_command(command))}"
    return f"mineproof {fields['mineproof_version']} was run on {fields['date']}, {called}"


def shown_statuses(results: Results) -> list[str]:
    """The columns of the table of ops."""
    totals = results.totals()
    return [status for status in STATUSES if totals[status] or status in ("passed", "failed")]


def _narrowing(results: Results) -> str | None:
    coverage = results.coverage
    patterns = " ".join(f"--only {shortened(pattern, 200)!r}" for pattern in coverage.only)
    if coverage.source == "replay":
        return "only the requests of --replay were run, and not the suite"
    if coverage.source == "given":
        selected = f" that {patterns} selects" if patterns else ""
        return f"only the given cases{selected} were run, and not the suite"
    if patterns:
        rest = plural(coverage.not_selected, "other")
        return f"only the cases of {patterns} were run, and not {rest}"
    return None


def _caveats(results: Results, *, known: bool) -> Iterator[str]:
    totals = results.totals()
    if known and totals["known"]:
        yield f"{plural(totals['known'], 'known failure')} did not count"
    if totals["unsolved"]:
        yield f"{plural(totals['unsolved'], 'hard case')} went unsolved"
    if totals["unsupported"]:
        yield f"{plural(totals['unsupported'], 'unsupported case')} went unjudged"
    if totals["unchecked"]:
        yield f"{plural(totals['unchecked'], 'case')} went unchecked, as mineproof ran out of time"
    for op, terms in results.contract.terms.items():
        yield from OPS[op].caveats(results.measures.get(op, Counter()), terms)
