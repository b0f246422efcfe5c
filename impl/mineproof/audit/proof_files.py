"""The Lean files that the audit writes: a goal to finish, and the proof of a user's theorem.

Both import the statement as `AuditedStatement`, so the statement itself is never changed.
"""

import textwrap
from collections.abc import Sequence

from mineproof.audit.lean_report import Report

MODULE = "AuditedStatement"
TACTICS = "Audit.Statement.Tactics"
GIVEN_BACK = "Audit.Statement.GivenBack"
HEADER = f"import {MODULE}\nimport {TACTICS}\n"
OPENING = "set_option Elab.async false\nopen Mineproof.Audit\n"

GOAL_INTRODUCTION = """/-!
# What is left to prove

Replace each `sorry`, and have the kernel check the result:

    mineproof audit --statement STATEMENT.lean --proof THIS_FILE.lean

`audit_language` puts the statement in normal form, and splits the goal into `sound` (we accept each
board that it accepts) and `complete` (the converse). It proves the directions that are named after
it. Often one lemma is all that it lacks. Mark that `@[audit_normal]`, to rewrite what blocks the
audit to plain lists and arithmetic, and then try `audit_language sound complete`.

Any other proof of the same theorem will do. These are in scope, and Lean's errors show the goals:

* `Solves.accepted`: to show `Accepted`, say which cells are mined;
* `Accepted.stores`: from `Accepted`, a list of the mines, under keys of your choice;
* `around_eq_terms`, `around_eq_countP`, `total_eq_window`: a count, as a count of a clue's window;
* `total`, `oneIf`, `branch`, `nth`: a sum, a 0 or 1, an `if`, and an item of a list;
* `audit_normalize` and `audit_finish`: the audit's own rewriting, and its closing tactic.
-/
"""

THEOREM_INTRODUCTION = """/-!
# The statement's theorem, proved

This rests on the stand-ins. Its `NP`, its reductions and its codec are mineproof's restatements of
upstream's, in `Mineproof.Complexity`, and no kernel has compared those with upstream's own.
`npComplete_of_same` is our `minesweeper_npComplete`, for any language that is ours. To check:

    mineproof audit --statement STATEMENT.lean --proof THIS_FILE.lean
-/
"""


def goal_file(report: Report, is_language_open: bool) -> str | None:
    """A file with a `sorry` for each thing that Lean left undecided, if there is any."""
    goals = []
    if is_language_open and (language := report.get("term")):
        said = report.get("language", {})
        goals.append(sameness(language, said.get("proved", []), said.get("goals", [])))
        goals += [difference(language, *suspect) for suspect in said.get("suspects", [])[:1]]
    if claim := report.get("claim", {}).get("goal"):
        goals.append(f"theorem same_claim :\n{indented(claim)} := by\n  sorry\n")
    return "\n".join([HEADER, GOAL_INTRODUCTION, OPENING, *goals]) if goals else None


def sameness(
    language: str,
    proved: Sequence[str],
    goals: Sequence[Sequence[str]],
    name: str = "is_our_language",
) -> str:
    """The theorem that a language is ours. `goals` has the name and text of each open goal."""
    lines = [f"theorem {name} : ∀ x, {language} x = Mineproof.accepts x := by"]
    if proved or goals:
        lines.append(" ".join(["  audit_language", *proved]))
    else:
        lines.append("  sorry")
    for direction, goal in goals:
        lines += [f"  case {direction} =>", textwrap.indent(goal, "    -- ", bool), "    sorry"]
    return "\n".join(lines) + "\n"


def difference(language: str, bits: str, accepted: bool) -> str:
    """The theorem that would show a suspected difference."""
    string = ", ".join("true" if bit == "1" else "false" for bit in bits)
    return (
        "/-- The languages seem to differ on this string. If they do, prove this instead. -/\n"
        f"theorem differs : {language} [{string}] = {str(accepted).lower()} := by\n  sorry\n"
    )


def theorem_file(report: Report, own_proof: str | None) -> str:
    """A file that proves the statement's claim. It continues the user's own proof, if any."""
    imports = f"import {GIVEN_BACK}\n"
    if own_proof is None:
        parts = [HEADER + imports, THEOREM_INTRODUCTION, OPENING]
    else:
        parts = [f"import {TACTICS}\n{imports}{own_proof}", THEOREM_INTRODUCTION, OPENING]
    if not (same := report["own_proof"]):
        same = "proved_by_audit"
        parts.append(sameness(report["term"], ["sound", "complete"], [], same))
    complete = f"(npComplete_of_same {same})"
    if same_claim := report["claim"]["proof"]:
        proof = f"exact ({same_claim} _).2 {complete}"
    else:
        proof = f"audit_claim {same} {complete}"
    parts.append(f"theorem given_back :\n{indented(report['claim']['text'])} := by\n  {proof}\n")
    return "\n".join(parts)


def indented(term: str) -> str:
    """Lean's own print of a term, moved right as a whole."""
    return textwrap.indent(term, "    ")
