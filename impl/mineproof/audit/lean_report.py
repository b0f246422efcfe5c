"""Turns what `#audit_statement` reports into verdicts."""

from collections.abc import Sequence
from typing import Any

from mineproof.audit.imports import OWN_ENCODING
from mineproof.audit.verdicts import LanguageVerdict, TheoremVerdict
from mineproof.base.terminal import plural

Report = dict[str, Any]
"""Lean's lines of JSON, merged so that a later line replaces an earlier one."""

TOYS = "LAB"
"""The three languages of a toy world. The first stands for the statement's."""
DIRECTIONS = {
    "sound": "it accepts no board that we refuse",
    "complete": "it accepts every board that we do",
}


def describe_unusable(report: Report) -> str:
    """Why Lean found nothing to judge."""
    if report["unusable"] == "axioms":
        axioms = axiom_names(report["axioms"])
        return f"the definitions rest on {axioms}, so they define no one language"
    if report["unusable"] == "clash":
        return f"it declares a name that the audit needs: {report['complaint']}"
    if report["unusable"] == "unchecked":
        return "the kernel refuses a theorem of the proof file"
    return (
        "found no `minesweeperDec`, nor one other definition of type `List Bool → Bool`. "
        f"If the file states the problem on a type of its own, add that definition. {OWN_ENCODING}"
    )


def language_of(report: Report, cut_short: str) -> LanguageVerdict:
    """The verdict on the language."""
    name, said = report.get("names", {}).get("language"), report.get("language")
    if said is None:
        return LanguageVerdict("undecided", name, cut_short)
    own = report.get("own_proof")
    advice = OWN_ENCODING if report.get("own_encoding") and said["verdict"] != "same" else None
    if said["verdict"] != "undecided":
        bits, accepted, reading, mines = map(said.get, ("bits", "accepted", "reading", "mines"))
        return LanguageVerdict(
            said["verdict"], name, None, bits, accepted, reading, mines, own, advice=advice
        )
    blocker = said["definition"]
    why = [f"`{blocker}` {said['reason']}" if blocker else cut_short, describe_search(said)]
    why += [f"The audit has proved that {DIRECTIONS[direction]}" for direction in said["proved"]]
    return LanguageVerdict(
        "undecided",
        name,
        ". ".join(why),
        blocked_by=blocker,
        boards_tested=said["boards"],
        boards_agreed=said["agreed"],
        advice=advice,
    )


def describe_search(said: Report) -> str:
    """What came of running the statement."""
    if not said["boards"]:
        return "No board was tested"
    boards = plural(said["boards"], "board")
    tested = f"It seemed to agree with us on {said['agreed']:,} of {boards} tested"
    if not said["suspects"]:
        return tested
    return f"{tested}, and may differ on {said['suspects'][0][0] or 'the empty string'}"


def theorem_of(report: Report, cut_short: str) -> TheoremVerdict:
    """The verdict on the theorem."""
    name, said = report.get("names", {}).get("theorem"), report.get("theorem")
    if report and name is None:
        why = "found no `minesweeper_npComplete`, nor one other theorem about NP"
        return TheoremVerdict("undecided", why=why)
    if said is None:
        return TheoremVerdict("undecided", name, cut_short)
    proof = describe_proof(**report["proof"])
    if said["verdict"] == "differs":
        return TheoremVerdict("differs", name, describe_world(said["world"], said["holds"]), proof)
    if said["verdict"] == "undecided":
        why = "no proof that it is the same claim, and no toy world that parts the two"
        return TheoremVerdict("undecided", name, why, proof)
    return TheoremVerdict("same", name, None, proof)


def axiom_names(axioms: Sequence[str]) -> str:
    """Axioms, as their author knows them."""
    return ", ".join(axioms).replace("sorryAx", "`sorry`")


def describe_proof(wanted: bool, axioms: Sequence[str], given_back: bool) -> str:
    """Whether the file proves its theorem."""
    elsewhere = "; the proof file proves it" if given_back else ""
    if wanted:
        return f"stated, not proved{elsewhere}"
    return f"not proved: it rests on {axiom_names(axioms)}{elsewhere}" if axioms else "proved"


def describe_world(world: dict[str, Any], holds: bool) -> str:
    """A toy world, whose sets are bit masks, in which only one of the two claims holds."""

    def members(mask: int) -> list[str]:
        return [toy for bit, toy in enumerate(TOYS) if mask >> bit & 1]

    classes = [f"{name} = {{{', '.join(members(world[name]))}}}" for name in ("P", "NP", "coNP")]
    reductions = [
        f"{source} to {target}"
        for source, mask in zip(TOYS, world["reduces"], strict=True)
        for target in members(mask)
        if target != source
    ]
    reduce = f"only {' and '.join(reductions)}" if reductions else "none to another"
    stated, complete = ("true", "is not") if holds else ("false", "is")
    return (
        f"take three languages L, A and B, with L the statement's, {', '.join(classes)}; "
        f"each reduces to itself, and {reduce}. There the theorem is {stated}, "
        f"but L {complete} NP-complete"
    )
