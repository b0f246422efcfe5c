"""Runs CrossHair on `contracts.py`. Only "Confirmed over all paths" counts."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from typing import NamedTuple

from mineproof.audit.findings import Finding
from mineproof.audit.toolchain import run
from mineproof.base.deadline import Progress

CONFIRMED = "Confirmed over all paths"
CPU_SECONDS = 120
"""For one contract. Each needs a few seconds."""
MOST_AT_ONCE = 4
ANY = "numbers of any size"


class Contract(NamedTuple):
    part: str
    claim: str
    bound: str
    function: str


CONTRACTS = (
    Contract("codec", "a block reads back", "up to 24 bits", "block_round_trip"),
    Contract("codec", "a block has one spelling", "up to 14 bits", "block_has_one_spelling"),
    Contract("codec", "a natural reads back", "below 2^8", "natural_round_trip"),
    Contract("codec", "a last 0 is not padding", "up to 7 bits", "last_zero_is_not_padding"),
    Contract("codec", "an instance reads back", "1 clue, numbers below 2", "instance_round_trip"),
    Contract(
        "spec", "neighbours are a king's move apart", ANY, "neighbours_are_a_kings_move_apart"
    ),
    Contract(
        "solver", "Z3's sum for a clue is the spec's", ANY, "encoding_sums_the_specs_neighbours"
    ),
    Contract(
        "verifier",
        "ill formed means what the spec says",
        f"2 clues, 1 flag, {ANY}",
        "defects_are_the_specs",
    ),
    Contract("verifier", "the board's edge is the spec's", ANY, "board_edge_is_the_specs"),
    Contract(
        "verifier",
        "squeezing keeps neighbours and edges",
        f"2 lines, {ANY}",
        "squeezing_keeps_neighbours_and_edges",
    ),
    Contract(
        "verifier",
        "its neighbours are the spec's",
        "sides up to 2^24",
        "keys_differ_by_an_offset_for_neighbours",
    ),
    Contract(
        "verifier",
        "it accepts what the spec does",
        "2 x 2, a 1 or a 2, 2 mines",
        "verifier_is_the_specs",
    ),
)


def unchecked_contracts(why: str) -> list[Finding]:
    """The rows for a run that does not ask CrossHair."""
    return [Finding(part, claim, "not checked", why) for part, claim, _, _ in CONTRACTS]


def check_contracts(progress: Progress) -> list[Finding]:
    """Runs every contract, if CrossHair is installed."""
    if find_spec("crosshair") is None:
        return unchecked_contracts("needs `pip install crosshair-tool`")
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_AT_ONCE))
    try:
        findings = []
        for finding in pool.map(check_contract, CONTRACTS):
            findings.append(finding)
            progress(f"CrossHair has run {len(findings)} of {len(CONTRACTS)} contracts")
        return findings
    finally:
        pool.shutdown(cancel_futures=True)


def check_contract(contract: Contract, seconds: float = CPU_SECONDS) -> Finding:
    """Runs one contract in a process of its own, since CrossHair patches Python's built-ins."""
    part, claim, bound, function = contract
    limits = [f"--per_condition_timeout={seconds}", f"--per_path_timeout={seconds}"]
    limits.append("--max_uninteresting_iterations=1000000")
    command = [sys.executable, "-P", "-m", "crosshair", "check", "--report_all", *limits]
    done = run([*command, f"mineproof.audit.contracts.{function}"])
    said = done.output.strip()
    if ": error: " in said and done.status == 1:
        return Finding(part, claim, "failed", "refuted by CrossHair", said.split(": error: ", 1)[1])
    if done.status == 0 and CONFIRMED in said:
        return Finding(part, claim, "confirmed", bound)
    last_words = said.rpartition("\n")[2].rpartition(": ")[2]
    return Finding(part, claim, "undecided", f"CrossHair says: {last_words or 'nothing'}")
