"""The report as JUnit XML: a test for each op and rule, so that names hold from seed to seed."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from mineproof.base.terminal import printable
from mineproof.conformance.reports import wording
from mineproof.conformance.reports.failure import Failure
from mineproof.conformance.reports.results import JUDGED, Results

TOTALS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def junit_xml(results: Results) -> str:
    """A run with no verdict holds an error, and one that excuses anything holds a skipped test."""
    name = f"mineproof conform: {wording.solver_name(results)}"
    suite = Element("testsuite", name=printable(name))
    _add_properties(suite, results)
    _add_rules(suite, results)
    if excused := " ".join(wording.excused(results)):
        SubElement(_add_test(suite, "the rest"), "skipped", message=printable(excused))
    if not (results.passed or results.failures) or results.interrupted:
        SubElement(
            _add_test(suite, "the run"), "error", message=printable(wording.verdict(results))
        )
    lines = [*wording.remarks(results), *wording.gaps(results), wording.verdict(results)]
    SubElement(suite, "system-out").text = printable("\n".join(lines))

    totals = {name: str(len(suite.findall(f".//{tag}"))) for name, tag in TOTALS.items()}
    totals["time"] = f"{results.seconds:.3f}"
    suite.attrib.update(totals, timestamp=results.provenance["date"])
    root = Element("testsuites", {name: n for name, n in totals.items() if name != "skipped"})
    root.append(suite)
    indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, encoding="unicode") + "\n"


def _add_properties(suite: Element, results: Results) -> None:
    properties = SubElement(suite, "properties")
    facts = [("run", wording.made_by(results)), ("verdict", wording.verdict(results))]
    for name, value in *facts, *(("only", pattern) for pattern in results.coverage.only):
        SubElement(properties, "property", name=name, value=printable(value))


def _add_rules(suite: Element, results: Results) -> None:
    blamed: dict[tuple[str, str], list[Failure]] = {test: [] for test in results.counts}
    for failure in results.failures:
        for test in {(case.request.op, case.rule) for case in failure.cases}:
            blamed.setdefault(test, []).append(failure)
    for (op, rule), failures in sorted(blamed.items()):
        element = _add_test(
            suite, rule, f"mineproof.{op}", results.solver_seconds.get((op, rule), 0)
        )
        if failures:
            message, kind = printable(failures[0].headline()), failures[0].kind.value
            details = "\n\n".join(failure.text() for failure in failures)
            SubElement(element, "failure", message=message, type=kind).text = details
        elif not any(results.counts[op, rule][status] for status in JUDGED):
            SubElement(element, "skipped", message="no case was judged")


def _add_test(suite: Element, name: str, group: str = "mineproof", seconds: float = 0) -> Element:
    return SubElement(
        suite, "testcase", classname=group, name=printable(name), time=f"{seconds:.3f}"
    )
