"""The audit of a statement, in words."""

import textwrap

from mineproof.audit.verdicts import LanguageVerdict, StatementAudit, TheoremVerdict
from mineproof.base.jsontext import dumps
from mineproof.base.terminal import shortened
from mineproof.errors import InternalFault
from mineproof.formats.bits import board_from_bits
from mineproof.formats.drawing import draw
from mineproof.formats.instance_json import position_to_json
from mineproof.solving import solve
from mineproof.solving.answers import No, Yes
from mineproof.solving.explanation import explain_no
from mineproof_certificates import Undecodable

WIDTH = 96


def statement_text(audit: StatementAudit) -> str:
    """The whole report."""
    language = language_lines(audit.language)
    if audit.language.own_proof:
        language += indent(f"The proof is your `{audit.language.own_proof}`.")
    if audit.language.advice:
        language += wrap(f"It reads its input in a way of its own. {audit.language.advice}", "  ")
    parts = language, theorem_lines(audit.theorem), wrap(audit.assumes), wrap(next_step(audit))
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def next_step(audit: StatementAudit) -> str:
    """What was written, or what could be."""
    if audit.written and audit.verdict == "same":
        return (
            f"{audit.written} proves the theorem from our `minesweeper_npComplete`, and Lean's "
            "kernel checked it. It rests on the stand-ins: their NP and their reductions are our "
            "restatements of upstream's."
        )
    if audit.written:
        return (
            f"{audit.written} has what is left to prove. Replace each `sorry` there, and run the "
            f"audit again with --proof {audit.written}."
        )
    if audit.language.blocked_by:
        return "To finish the proof yourself, add --write Goal.lean."
    return ""


def language_lines(language: LanguageVerdict) -> list[str]:
    """The verdict on the language. A difference is drawn as a board."""
    heading = [f"language: {language.verdict}{short_name(language.name)}"]
    if language.verdict == "same":
        return heading + indent("Lean's kernel checked that it accepts exactly the strings we do.")
    if language.bits is None:
        return heading + wrap(sentence(language.why), "  ")
    theirs, ours = ("accepts", "refuse") if language.statement_accepts else ("refuses", "accept")
    lines = [
        f"bits: {language.bits or '(the empty string)'}",
        f"The statement {theirs} them, and we {ours} them. Lean's kernel checked both answers.",
    ]
    if language.statement_mines:
        lines.append(f"The statement accepts them with the mines {language.statement_mines}.")
    if language.statement_reads:
        lines.append(f"The statement decodes them to: {language.statement_reads}")
    return heading + indent("\n".join([*lines, our_reading(language.bits, ours == "accept")]))


def our_reading(bits: str, accepted: bool) -> str:
    """The board that we decode, with a witness or with the reason that it has none."""
    board = board_from_bits(bits)
    answer = solve(board)
    if isinstance(answer, Yes) != accepted:
        raise InternalFault(f"the solver and Lean disagree on the bits {bits}")
    if isinstance(board, Undecodable):
        return "They do not decode to a board."
    read = f"We decode them to {shortened(dumps(position_to_json(board)), 200)}"
    if isinstance(answer, No):
        return f"{read}:\n{draw(board)}\n{sentence(explain_no(board, answer).words)}"
    mines = answer.mines if isinstance(answer, Yes) else ()
    return f"{read}, and solve it:\n{draw(board, mines=mines, solved=True)}"


def theorem_lines(theorem: TheoremVerdict) -> list[str]:
    """The verdict on the theorem. A different claim need not be a false one."""
    said = {
        "same": "It claims that the statement's language is NP-complete.",
        "differs": f"It is a different claim. To see that, {theorem.why}.",
        "undecided": sentence(theorem.why),
    }[theorem.verdict]
    proof = indent(f"In this file it is {theorem.proof}.") if theorem.proof else []
    return [f"theorem: {theorem.verdict}{short_name(theorem.name)}", *wrap(said, "  "), *proof]


def short_name(name: str | None) -> str:
    """A Lean name without its namespace, in brackets."""
    return f" ({name.rpartition('.')[2]})" if name else ""


def sentence(words: str | None) -> str:
    """Words with a capital and a full stop."""
    return f"{words[0].upper()}{words[1:].rstrip('.')}." if words else ""


def wrap(text: str, margin: str = "") -> list[str]:
    """Running text as lines."""
    lines = textwrap.wrap(text, WIDTH, break_long_words=False, break_on_hyphens=False)
    return [margin + line for line in lines]


def indent(text: str) -> list[str]:
    """Lines that keep their shape, under a heading."""
    return textwrap.indent(text, "  ").splitlines()
