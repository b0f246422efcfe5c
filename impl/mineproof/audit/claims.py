"""`mineproof audit`: gathers the evidence for every claim, and lays it out as a table."""

import textwrap
from collections import Counter
from collections.abc import Callable

from mineproof.audit import side_by_side, symbolic, theorems
from mineproof.audit.driver import ask
from mineproof.audit.findings import Audit, Evidence, Finding
from mineproof.audit.pinned import check_pinned
from mineproof.audit.side_by_side import COMPARISONS, Case, Comparison, compare, stored_cases
from mineproof.audit.toolchain import LeanMissing, find_lean
from mineproof.audit.workspace import Workspace, workspace
from mineproof.base.deadline import Progress

PARTS = ("codec", "spec", "solver", "verifier", "checker", "reduction", "complexity")
WORDS: dict[Evidence, str] = {
    "proved": "proved in Lean",
    "confirmed": "confirmed by CrossHair",
    "tested": "tested",
    "not checked": "not checked",
    "undecided": "NOT CONFIRMED",
    "failed": "FAILED",
}
LEFT_OUT = "left out by --quick"
CHANGED = "the definitions have changed"
UPSTREAM = "the twin answers as upstream did"


def audit(
    *,
    seed: int = 0,
    quick: bool = False,
    note: Callable[[str], None] | None = None,
    progress: Progress | None = None,
) -> Audit:
    """Holds Python to Lean, or to Lean's stored answers if Lean is missing.

    `quick` leaves out the proofs and CrossHair.
    """
    progress = progress or (lambda _: None)
    changed = check_pinned()
    try:
        lean = find_lean()
    except LeanMissing as missing:
        if note:
            note(f"using the stored Lean vectors: {missing}")
        version, findings = None, theorems.unchecked_theorems("needs Lean")
        tested = compare_all(stored_cases(), "stored Lean vectors", progress)
        tested.append(Finding("spec", UPSTREAM, "not checked", "needs Lean"))
    else:
        with workspace(lean, progress) as space:
            version, tested = lean.version, beside_lean(space, seed)
            if changed or quick:
                findings = theorems.unchecked_theorems(CHANGED if changed else LEFT_OUT)
            else:
                findings = theorems.check_theorems(space)
    findings += (
        symbolic.unchecked_contracts(LEFT_OUT) if quick else symbolic.check_contracts(progress)
    )
    rows = sorted([*changed, *findings, *tested], key=lambda row: PARTS.index(row.part))
    return Audit(tuple(rows), seed, version)


def beside_lean(space: Workspace, seed: int) -> list[Finding]:
    """Compares Python with Lean on fresh inputs, and Lean with upstream's stored answers."""
    space.progress("generating inputs")
    stored, requests = stored_cases(), side_by_side.generated_requests(seed)
    space.progress("running the Lean definitions")
    replies = ask(
        space, "Definitions", "serve answer", requests + [case.request for case in stored]
    )
    fresh = list(map(Case, requests, replies))
    twin = {
        case.request["bits"]: said for case, said in zip(stored, replies[len(fresh) :], strict=True)
    }
    against_upstream = Comparison("spec", UPSTREAM, "judge", lambda request: twin[request["bits"]])
    return [
        *compare_all(fresh, "cases", space.progress),
        compare(against_upstream, stored, "stored Lean vectors", ("upstream", "the twin")),
    ]


def compare_all(cases: list[Case], source: str, progress: Progress) -> list[Finding]:
    """Every comparison, on the cases of its kind."""
    findings = []
    for comparison in COMPARISONS:
        if any(case.request["op"] == comparison.op for case in cases):
            progress(f"testing that {comparison.claim}")
        findings.append(compare(comparison, cases, source))
    return findings


def audit_text(found: Audit) -> str:
    """The table, then each counterexample, then the verdict."""
    rows = [("part", "claim", "evidence")]
    rows += [(f.part, f.claim, f"{WORDS[f.evidence]}: {f.detail}") for f in found.findings]
    first, second = (max(len(row[column]) for row in rows) for column in (0, 1))
    blocks = ["\n".join(f"{a:{first}}  {b:{second}}  {c}" for a, b, c in rows)]
    blocks += [
        f"FAILED, {finding.part}: {finding.claim}\n{textwrap.indent(finding.counterexample, '  ')}"
        for finding in found.findings
        if finding.counterexample
    ]
    counts = Counter(finding.evidence for finding in found.findings)
    tally = ", ".join(f"{counts[kind]} {kind}" for kind in WORDS if kind in counts)
    against = f"Lean {found.lean}, seed {found.seed}" if found.lean else "no Lean; stored vectors"
    return "\n\n".join([*blocks, f"{found.verdict}: {tally} ({against})"])
