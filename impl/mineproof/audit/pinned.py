"""The Lean definitions that the main theorems speak of, held to their digests.

The kernel checks that a proof fits a claim, and not that the claim is still the one that was meant.
Weaken `NP` or `IsWitness`, and the proofs may well compile. So a change to anything but the
comments and the spacing of these modules fails the audit.
"""

import hashlib
import re

from mineproof.audit import workspace
from mineproof.audit.findings import Finding

DIGESTS = {
    "Mineproof.Codec": "f0db3296ea018e92616fc61b5e10d619",
    "Mineproof.Statement": "ae697477f8f538a037241fb4547ab63a",
    "Mineproof.Complexity.NPComplete": "675058e5f45838be11b7940a5a8a1cb3",
    "Mineproof.Complexity.InferenceAndCounting": "7b757ec2b48743038553a5cbd811e155",
    "Mineproof.Circuit.Circuit": "b8ab5faea8a2b9ab4a493b787de53b63",
    "Mineproof.Reduction.Assignment": "6df690b1626c3c7ba67bc08707551324",
}
COMMENT = re.compile(r"/-.*?-/|--[^\n]*", re.DOTALL)


def digest(source: str) -> str:
    """A hash of the words of a Lean source, without its comments."""
    words = COMMENT.sub(" ", source).split()
    return hashlib.sha256(" ".join(words).encode()).hexdigest()[:32]


def check_pinned() -> list[Finding]:
    """A failed row for each module that has changed, and so none if all is well."""
    findings = []
    for module, pinned in DIGESTS.items():
        found = digest(workspace.source_path(workspace.SOURCES, module).read_text(encoding="utf-8"))
        if found != pinned:
            why = f"the definitions of {module} have the digest {found}, not {pinned}"
            findings.append(Finding("spec", "the definitions are as pinned", "failed", module, why))
    return findings
