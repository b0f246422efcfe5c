"""The report as JUnit XML: a test for each op and rule, so that names hold from seed to seed."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from mineproof.base.terminal import printable
from mineproof.conformance.reports.report import JUDGED, Failure, Report
from mineproof.conformance.reports.text import failure_text, headline, remarks, solver_name, verdict


def junit_xml(report: Report) -> str:
    """An interrupted run, or one that judged nothing, holds an error, so it never looks green."""
    blamed: dict[tuple[str, str], list[Failure]] = {test: [] for test in report.counts}
    for failure in report.failures:
        for test in {(case.request.op, case.rule) for case in failure.cases}:
            blamed.setdefault(test, []).append(failure)

    suite = Element("testsuite", name=printable(f"mineproof conform: {solver_name(report)}"))
    for (op, rule), failures in sorted(blamed.items()):
        element = SubElement(suite, "testcase", classname=f"mineproof.{op}", name=printable(rule))
        if failures:
            message, kind = printable(headline(failures[0])), failures[0].kind.value
            details = "\n\n".join(map(failure_text, failures))
            SubElement(element, "failure", message=message, type=kind).text = details
        elif not any(report.counts[op, rule][status] for status in JUDGED):
            SubElement(element, "skipped", message="no case was judged")
    if report.interrupted or not report.judged:
        element = SubElement(suite, "testcase", classname="mineproof", name="the run")
        SubElement(element, "error", message=printable(verdict(report)))
    SubElement(suite, "system-out").text = printable("\n".join([*remarks(report), verdict(report)]))

    tags = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    totals = {name: str(len(suite.findall(f".//{tag}"))) for name, tag in tags.items()}
    suite.attrib.update(totals, time=f"{report.seconds:.3f}")
    root = Element("testsuites", totals)
    root.append(suite)
    indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, encoding="unicode") + "\n"
