"""The claims that are theorems, and the check that Lean has really proved them."""

from typing import NamedTuple

from mineproof.audit.driver import ask
from mineproof.audit.findings import Finding
from mineproof.audit.workspace import BuildFailed, Workspace

STANDARD_AXIOMS = {"propext", "Classical.choice", "Quot.sound"}


class Theorem(NamedTuple):
    part: str
    claim: str
    name: str
    """In the namespace `Mineproof`."""


THEOREMS = (
    Theorem("codec", "decoding inverts encoding", "LawfulCodec.decode_encode"),
    Theorem("codec", "decoding is not injective", "decode_not_injective"),
    Theorem("spec", "the twin decides the language", "twin_decides_language"),
    Theorem("spec", "the bound k <= 8 follows from feasibility", "eight_is_redundant"),
    Theorem("verifier", "R(x, w) holds only for a YES", "relation_sound"),
    Theorem("verifier", "every YES has a witness within the bound", "short_witness_exists"),
    Theorem("verifier", "R(x, w) runs in polynomial time", "Complexity.relation_isPolyTime"),
    Theorem("verifier", "Lean's verifier is sound", "checkWitness_sound"),
    Theorem("checker", "Lean's refutation checker is sound", "checkRefutation_sound"),
    Theorem("checker", "a YES, NO or cell that Lean accepts is true", "checkJson_sound"),
    Theorem("checker", "each solution is counted once", "Position.each_solution_is_counted_once"),
    Theorem("checker", "Lean's counts and chances are right", "Count.checkCount_sound"),
    Theorem("checker", "Lean's uniqueness checker is sound", "Count.checkUnique_sound"),
    Theorem("checker", "a count that Lean accepts is true", "Count.checkJson_sound"),
    Theorem("reduction", "feasible exactly when satisfiable", "reduce_feasible_iff_satisfiable"),
    Theorem("reduction", "solutions match assignments one to one", "reduce_one_to_one"),
    Theorem("reduction", "it is correct down to bitstrings", "reduceBits_correct"),
    Theorem("reduction", "its output has polynomial length", "length_reduceBits_le"),
    Theorem("reduction", "it runs in polynomial time", "Complexity.reduceBits_isPolyTime"),
    Theorem("reduction", "a circuit's board is well formed", "reduceCircuit_wellFormed"),
    Theorem("reduction", "solutions match a circuit's inputs", "reduceCircuit_one_to_one"),
    Theorem("complexity", "consistency is NP-complete", "Complexity.minesweeper_npComplete"),
    Theorem("complexity", "inference is coNP-complete", "Complexity.inference_coNPComplete"),
    Theorem("complexity", "counting is #P-complete", "Complexity.counting_sharpPComplete"),
    Theorem("complexity", "some language is outside NP", "Complexity.exists_not_inNP"),
)


def unchecked_theorems(why: str) -> list[Finding]:
    """The rows for a run that does not ask Lean."""
    return [Finding(part, claim, "not checked", why) for part, claim, _ in THEOREMS]


def check_theorems(space: Workspace) -> list[Finding]:
    """Builds the proofs, and asks Lean which axioms each theorem rests on."""
    try:
        names = [f"Mineproof.{theorem.name}" for theorem in THEOREMS]
        replies = ask(space, "Axioms", "listAxioms", names)
    except BuildFailed as failure:
        broken = Finding("spec", "the Lean proofs compile", "failed", "Lean refuses", str(failure))
        return [broken, *unchecked_theorems("the proofs do not compile")]
    return [judge(theorem, axioms) for theorem, axioms in zip(THEOREMS, replies, strict=True)]


def judge(theorem: Theorem, axioms: list[str] | None) -> Finding:
    """A theorem counts if it exists and rests on the standard axioms alone. `sorry` is not one."""
    part, claim, name = theorem
    if axioms is None:
        return Finding(part, claim, "failed", name, f"there is no theorem {name}")
    if added := sorted(set(axioms) - STANDARD_AXIOMS):
        return Finding(part, claim, "failed", name, f"{name} rests on {', '.join(added)}")
    return Finding(part, claim, "proved", name)
