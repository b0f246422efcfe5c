"""Puts questions to Lean, a batch at a time. `Audit/Driver/` answers them."""

from collections.abc import Sequence
from typing import Any

from mineproof.audit.toolchain import find_lean
from mineproof.audit.workspace import Workspace, workspace
from mineproof.base.jsontext import dumps, loads
from mineproof.base.terminal import shortened
from mineproof.errors import InputError, InternalFault
from mineproof.formats.instance_json import position_to_json
from mineproof_certificates import Board, Claim, Refusal, Undecodable
from mineproof_certificates.certificate import CHECKERS

ANSWERS_WITH_A_TWIN = {"yes", "no", "safe", "mine"}
"""The kinds of certificate that a checker in Lean reads."""


def ask(space: Workspace, module: str, action: str, requests: Sequence[object]) -> list[Any]:
    """Runs an action of a driver module, and returns its reply to each request."""
    space.provide(f"Audit.Driver.{module}")
    lines = "".join(f"{dumps(request)}\n" for request in requests)
    (space.root / "requests.jsonl").write_text(lines, encoding="utf-8")
    source = f"import Audit.Driver.{module}\nopen Mineproof.Driver\n#eval {action}\n"
    done = space.compile("RunDriver", source, options=["-DmaxHeartbeats=0"])
    if done.status != 0:
        raise InternalFault(f"Lean stopped with status {done.status}: {done.output.strip()}")
    replies = (space.root / "replies.jsonl").read_bytes().splitlines()
    if len(replies) != len(requests):
        raise InternalFault(f"Lean answered {len(replies)} of {len(requests)} requests")
    return [loads(reply.decode(), "Lean's reply") for reply in replies]


def check_request(board: Board, certificate: object) -> dict[str, object]:
    """The request that runs the verified checker."""
    given = {"bits": board.bits} if isinstance(board, Undecodable) else position_to_json(board)
    return {"op": "check", "input": given, "certificate": certificate}


def check_in_lean(board: Board, certificate: object) -> None:
    """Returns if the checker that is proved sound in Lean accepts; else raises `Refusal`.

    Raises `InputError` if Lean is missing. The first call compiles the checker.
    """
    _claim_in_lean(board, certificate)


def confirm_in_lean(board: Board, certificate: object, claim: Claim) -> None:
    """As `check_in_lean`, but Lean must also find that the certificate proves this very claim."""
    ours, theirs = claim.to_json(), _claim_in_lean(board, certificate)
    if ours != theirs:
        found = [shortened(dumps(claimed), 200) for claimed in (theirs, ours)]
        reason = f"the checker verified in Lean finds that it proves {found[0]}, not {found[1]}"
        raise Refusal("lean", reason)


def _claim_in_lean(board: Board, certificate: object) -> object:
    answer = certificate.get("answer") if isinstance(certificate, dict) else None
    if isinstance(answer, str) and answer in CHECKERS.keys() - ANSWERS_WITH_A_TWIN:
        raise InputError(f'no checker in Lean reads "{answer}" certificates; leave out --lean')
    with workspace(find_lean()) as space:
        [reply] = ask(space, "Serve", "serve check", [check_request(board, certificate)])
    if reply.get("valid") is not True:
        reason = reply.get("reason") or reply["error"]
        raise Refusal("lean", f"the checker verified in Lean refuses it: {reason}")
    return reply["claim"]
