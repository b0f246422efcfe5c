"""Puts questions to Lean, a batch at a time. `Audit/Driver/` answers them."""

from collections.abc import Sequence
from typing import Any

from mineproof.audit.count_replies import count_difference, numbers_in
from mineproof.audit.toolchain import find_lean
from mineproof.audit.workspace import Workspace, workspace
from mineproof.base.jsontext import dumps, loads
from mineproof.base.terminal import shortened
from mineproof.errors import InputError, InternalFault
from mineproof.formats.instance_json import position_to_json
from mineproof_certificates import Board, Claim, Refusal, TooMuchWork, Undecodable
from mineproof_certificates.certificate import CHECKERS
from mineproof_certificates.count_claims import HasCount

ANSWERS_THAT_COUNT = {"count", "unique"}
"""Their checker has a driver of its own, so that no other kind waits for it to be compiled."""
ANSWERS_WITH_A_TWIN = {"yes", "no", "safe", "mine", *ANSWERS_THAT_COUNT}
"""The kinds of certificate that a checker in Lean reads."""

MOST_MEBIBYTES = 4096
"""For a count. A short plan can ask for any amount, and Lean keeps every table."""
SHORTAGES = {
    "excessive memory consumption": f"it needs over {MOST_MEBIBYTES:,} MiB of memory in Lean",
    "deep recursion": "it needs a deeper stack than Lean has",
}
"""What Lean says when it runs short, and what that means for a certificate."""


def ask(
    space: Workspace, module: str, action: str, requests: Sequence[object], *options: str
) -> list[Any]:
    """Runs an action of a driver module, and returns its reply to each request."""
    space.provide(f"Audit.Driver.{module}")
    lines = "".join(f"{dumps(request)}\n" for request in requests)
    (space.root / "requests.jsonl").write_text(lines, encoding="utf-8")
    source = f"import Audit.Driver.{module}\nopen Mineproof.Driver\n#eval {action}\n"
    done = space.compile("RunDriver", source, options=["-DmaxHeartbeats=0", *options])
    if done.status != 0:
        raise InternalFault(f"Lean stopped with status {done.status}: {done.output.strip()}")
    replies = (space.root / "replies.jsonl").read_bytes().splitlines()
    if len(replies) != len(requests):
        raise InternalFault(f"Lean answered {len(replies)} of {len(requests)} requests")
    return [loads(reply.decode(), "Lean's reply") for reply in replies]


def check_request(
    board: Board, certificate: object, wanted: Sequence[str] = ()
) -> dict[str, object]:
    """The request that runs a verified checker. `wanted` names the numbers of a count to give."""
    given = {"bits": board.bits} if isinstance(board, Undecodable) else position_to_json(board)
    return {"op": "check", "input": given, "certificate": certificate, "wanted": list(wanted)}


def check_in_lean(board: Board, certificate: object) -> None:
    """Returns if the checker that is proved sound in Lean accepts; else raises `Refusal`.

    That is `TooMuchWork` if Lean runs out of room. Raises `InputError` if Lean is missing, or has
    no checker for this kind of certificate. The first call compiles the checker.
    """
    _claim_in_lean(board, certificate)


def confirm_in_lean(board: Board, certificate: object, claim: Claim) -> None:
    """As `check_in_lean`, but Lean must also find that the certificate proves this very claim."""
    ours = claim.to_json()
    if isinstance(claim, HasCount):
        reply = _claim_in_lean(board, certificate, numbers_in(ours))
        found = count_difference(claim.counting.position, reply, ours)
    elif (theirs := _claim_in_lean(board, certificate)) != ours:
        found = f"it proves {shortened(dumps(theirs), 200)}, not {shortened(dumps(ours), 200)}"
    else:
        found = None
    if found:
        raise Refusal("lean", f"the checker verified in Lean finds that {found}")


def _claim_in_lean(board: Board, certificate: object, wanted: Sequence[str] = ()) -> Any:
    given = certificate.get("answer") if isinstance(certificate, dict) else None
    answer = given if isinstance(given, str) else None
    if answer in CHECKERS.keys() - ANSWERS_WITH_A_TWIN:
        raise InputError(f'no checker in Lean reads "{answer}" certificates; leave out --lean')
    reply = _run_checker(check_request(board, certificate, wanted), answer in ANSWERS_THAT_COUNT)
    if reply.get("valid") is not True:
        reason = reply.get("reason") or reply["error"]
        raise Refusal("lean", f"the checker verified in Lean refuses it: {reason}")
    return reply["claim"]


def _run_checker(request: object, counts: bool) -> Any:
    try:
        with workspace(find_lean()) as space:
            if counts:
                limit = f"--memory={MOST_MEBIBYTES}"
                return ask(space, "Counts", "serve checkCounts", [request], limit)[0]
            return ask(space, "Serve", "serve check", [request])[0]
    except InternalFault as fault:
        for complaint, meaning in SHORTAGES.items():
            if complaint in str(fault):
                raise TooMuchWork("too-much-work", f"{meaning}; leave out --lean") from None
        raise
