"""Turns a group of failed cases into the one example that the report shows, with its proof."""

import time

from mineproof.base.terminal import plural
from mineproof.conformance.contract import Contract
from mineproof.conformance.ops import explained
from mineproof.conformance.protocol.faults import Kind
from mineproof.conformance.reports.failure import Failure
from mineproof.conformance.reports.levels import LevelMet, MissedBoard
from mineproof.conformance.reports.results import Source
from mineproof.conformance.run.replay import replay_command
from mineproof.conformance.run.settings import Settings
from mineproof.conformance.run.tally import Group, Tally
from mineproof.conformance.shrinking.shrink import Example, find_example
from mineproof.conformance.shrinking.trial import Sighting
from mineproof.conformance.solver import Solver
from mineproof.conformance.transport.connection import CheckIn
from mineproof.conformance.transport.session import Exchange
from mineproof_certificates.deduction import LEVELS

SHRINKING_SECONDS = 240.0
"""No more faults are shrunk after this long."""
PROOF_SECONDS = 20.0
HASTY_PROOF_SECONDS = 0.3


class Examples:
    """Makes the examples of one run, which share their time for shrinking."""

    def __init__(self, solver: Solver, settings: Settings, source: Source, tally: Tally) -> None:
        self._solver, self._settings, self._source, self._tally = solver, settings, source, tally
        self._ends_at = time.monotonic() + SHRINKING_SECONDS

    def smallest(self, group: Group, check_in: CheckIn) -> Failure:
        """The smallest example that a fresh process repeats, as far as the settings ask for it."""
        settings, sightings = self._settings, [sighting for _, sighting in group.samples]
        is_real = group.fault.kind != Kind.UNEXPECTED_PASS
        shrink = settings.shrink and time.monotonic() < self._ends_at
        # A fault that showed with nothing sent before it has been seen in a fresh process already.
        confirm = settings.confirm and len(sightings[0].script) > 1 and self._source != "replay"
        if is_real and (shrink or confirm):
            example = find_example(self._solver, sightings, settings.seed, check_in, shrink=shrink)
        else:
            example = Example(0, sightings[0])
        return self._failure(group, example, PROOF_SECONDS)

    def in_haste(self, group: Group) -> Failure:
        """An example that costs no more requests, for a run that was interrupted."""
        return self._failure(group, Example(0, group.samples[0][1]), HASTY_PROOF_SECONDS)

    def level(self, op: str, check_in: CheckIn) -> LevelMet:
        """The level that the solver met, with the smallest board that it misses at the next."""
        shortfall = self._tally.shortfalls.get(op)
        if self._tally.measures[op]["unsound"]:
            return LevelMet(op, None, sound=False)
        if shortfall is None:
            return LevelMet(op, LEVELS[-1])
        (level, fault, request), case = shortfall
        earlier = 0
        if self._settings.shrink and time.monotonic() < self._ends_at:
            terms = self._solver.contract.for_op(op)._replace(complete=True, deduces=level)
            stricter = self._solver._replace(contract=Contract({op: terms}))
            # A player with a memory may miss the board only when it comes to it in play.
            seen = Sighting((case.request,), fault, Exchange(None), (request,))
            example = find_example(stricter, [seen], self._settings.seed, check_in, shrink=True)
            fault, request = example.sighting.fault, example.sighting.sent[-1]
            earlier = len(example.sighting.sent) - 1
        _, board, proof = explained(request, fault, PROOF_SECONDS)
        met = LEVELS[LEVELS.index(level) - 1] if level != LEVELS[0] else None
        reason = f"after {plural(earlier, 'move')}, {fault.reason}" if earlier else fault.reason
        return LevelMet(op, met, missed=MissedBoard(level, reason, request, board, proof))

    def _failure(self, group: Group, example: Example, proof_seconds: float) -> Failure:
        case, original = group.samples[example.origin]
        script, fault, exchange, sent = example.sighting
        reason = fault.reason
        if fault.kind == Kind.UNEXPECTED_PASS:
            script = script[-1:]
        if fault.kind == Kind.UNSUPPORTED:
            share = f"{len(group.cases):,} of the {self._tally.sent(fault.cause):,} {fault.cause}"
            reason = f"{share} cases, which is over a tenth, were {reason}"
        if group.listed_as_milder:
            listed = plural(group.listed_as_milder, "case")
            reason = f"{reason} (the known failures list {listed} with another or a milder fault)"
        if self._source == "replay":
            sent = (*script[:-1], *sent)
        alone = case if example.fails_alone or len(original.script) == 1 else None
        explanation = explained(sent[-1], fault, proof_seconds)
        return Failure(
            case=case.id,
            rule=case.rule,
            kind=fault.kind,
            cause=fault.cause,
            reason=reason,
            request=sent[-1],
            before=sent[:-1],
            script=script,
            reply=exchange.reply,
            expected=explanation.expected,
            board=explanation.board,
            proof=explanation.words,
            stderr=exchange.stderr,
            replay=replay_command(script, alone, self._settings, self._source),
            shrunk=example.shrunk,
            minimal=example.minimal,
            repeats=example.repeats,
            cases=tuple(group.cases),
        )
