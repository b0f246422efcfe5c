"""Grades a reduction: `reduce`, and the maps `forward` and `backward` between witnesses."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from mineproof.base.deadline import Deadline
from mineproof.base.terminal import shortened
from mineproof.teaching.exercises.graders import instances
from mineproof.teaching.exercises.graders.problems import Formula, Plan, Source, Target, Witness
from mineproof.teaching.exercises.graders.trials import (
    Fault,
    call_text,
    dice_for,
    python_text,
    run_trial,
)
from mineproof.teaching.exercises.marks import Grading, Mark
from mineproof.teaching.exercises.running.growth import SHORT
from mineproof.teaching.exercises.running.program import Failure, Program, TooSlow

BOARD_PARTS = ("soundness", "completeness", "witnesses")
CNF_PARTS = (*BOARD_PARTS, "vast")
EASY_LENGTH = 100
"""The result for a hard instance is solved only if it has no more clauses or rooms than this."""
OPEN_SIZE = 25
"""From this size on, a hard YES has many solutions, and no honest result for it is tiny."""
LONGEST_WITNESS = 200


class Task(NamedTuple):
    """One of the two exercises."""

    parts: tuple[str, ...]
    read: Callable[[object], Target]


TO_CNF, TO_BOARD = Task(CNF_PARTS, Formula.read), Task(BOARD_PARTS, Plan.read)


class Reducing(NamedTuple):
    task: Task
    source: Source
    has_solution: bool
    witnesses: list[Witness]
    """Those of the source that are sent through the maps."""
    size: int = SHORT
    vast: bool = False

    @property
    def parts(self) -> tuple[str, ...]:
        if self.size != SHORT:
            return self.task.parts
        return self._costing(*self._at_stake())

    def faults(self, program: Program) -> Iterator[Fault]:
        arguments = self.source.arguments()
        try:
            target = self.task.read(program.call("reduce", arguments, self.size))
            found = self._solve(target, program.grading.timeout)
        except Failure as failure:
            # What is not quick is no reduction, so it earns no mark.
            slow = isinstance(failure, TooSlow)
            parts = self.task.parts if slow else self._at_stake()
            yield self._fault(parts, f"reduce {failure}", None, *failure.lines, slow=slow)
            return
        source, made = self.source.noun, f"your {target.noun}"
        if self.has_solution and self.size >= max(OPEN_SIZE, 4 * target.length()):
            reason = f"reduce must translate the {source}, but {made} is too short to hold it"
            yield self._fault(self.task.parts, reason, target, slow=True)
        elif found and not self.has_solution:
            reason = f"the {source} has no solution, but {made} has one"
            yield self._fault(self._at_stake(), reason, target, *_sample(target, found[0]))
        elif found == [] and self.has_solution:
            reason = f"the {source} has a solution, but {made} has none"
            lines = [line for w in self.witnesses[:1] for line in _sample(self.source, w)]
            yield self._fault(self._at_stake(), reason, target, *lines)
        elif self.has_solution:
            yield from self._faults_of_maps(program, target, found or [])

    def smaller(self) -> Iterator["Reducing"]:
        if self.size == SHORT:
            yield from (_solved(self.task, each, self.vast) for each in self.source.smaller())

    def _solve(self, target: Target, seconds: float) -> list[Witness] | None:
        """Some witnesses of the student's result, or `None` if it is too hard to look for them."""
        if self.size != SHORT and target.length() > EASY_LENGTH:
            return None
        return _some_witnesses(target, Deadline(seconds))

    def _faults_of_maps(
        self, program: Program, target: Target, found: list[Witness]
    ) -> Iterator[Fault]:
        """`backward` goes first, when `forward` has had no chance to leave it a witness."""
        source = self.source
        calls: list[tuple[str, dict[str, object]]] = []
        images: list[Witness] = []

        def carry(
            name: str, witness: Witness, start: Source | Target, end: Source | Target
        ) -> Witness:
            arguments = source.arguments() | {start.witness_name: witness}
            calls.append((name, arguments))
            try:
                image = end.read_witness(program.call(name, arguments))
                images.append(image)
                if (objection := end.objection(image)) is not None:
                    raise Failure(f"gave no solution of the {end.noun}: {objection}")
            except Failure as failure:
                raise type(failure)(f"{name} {failure}", *failure.lines) from None
            return image

        try:
            for witness in found:
                del calls[:], images[:]
                carry("backward", witness, target, source)
            for witness in self.witnesses:
                del calls[:], images[:]
                back = carry("backward", carry("forward", witness, source, target), target, source)
                if source.essence(back) != source.essence(witness):
                    raise Failure("backward does not give back the solution that forward was given")
        except Failure as failure:
            lines, slow = [*_shown(calls, images), *failure.lines], isinstance(failure, TooSlow)
            yield self._fault(("witnesses",), str(failure), target, *lines, slow=slow)

    def _at_stake(self) -> tuple[str, ...]:
        return ("completeness", "witnesses") if self.has_solution else ("soundness",)

    def _costing(self, *parts: str) -> tuple[str, ...]:
        """Whatever goes wrong on a vast board costs the mark for those alone."""
        return ("vast",) if self.vast else parts

    def _fault(
        self,
        parts: tuple[str, ...],
        reason: str,
        target: Target | None,
        *more: str,
        slow: bool = False,
    ) -> Fault:
        lines = [*self.source.picture(), f"call:   {call_text('reduce', self.source.arguments())}"]
        if target is not None:
            lines.append(f"got:    {target.text()}")
        return Fault(self._costing(*parts), reason, [*lines, *more], slow)


def grade_to_cnf(path: Path, grading: Grading) -> list[Mark]:
    """From boards to formulas."""
    return run_trial(path, CNF_PARTS, _cnf_cases(grading.seed), grading)


def grade_to_board(path: Path, grading: Grading) -> list[Mark]:
    """From formulas to boards of rooms."""
    return run_trial(path, BOARD_PARTS, _board_cases(grading.seed), grading)


@cache
def _cnf_cases(seed: str) -> list[Reducing]:
    dice = dice_for(seed, "to_cnf")
    return [
        *(_solved(TO_CNF, board) for board in instances.small_boards(dice)),
        *(Reducing(TO_CNF, *hard) for hard in instances.hard_boards(dice)),
        *(_solved(TO_CNF, board, vast=True) for board in instances.vast_boards(dice)),
    ]


@cache
def _board_cases(seed: str) -> list[Reducing]:
    dice = dice_for(seed, "to_board")
    return [
        *(_solved(TO_BOARD, formula) for formula in instances.small_formulas(dice)),
        *(Reducing(TO_BOARD, *hard) for hard in instances.hard_formulas(dice)),
    ]


def _solved(task: Task, source: Source, vast: bool = False) -> Reducing:
    witnesses = _some_witnesses(source, Deadline(None))
    return Reducing(task, source, bool(witnesses), witnesses, vast=vast)


def _some_witnesses(problem: Source | Target, deadline: Deadline) -> list[Witness]:
    """A formula that allows too much usually does so with few variables true, or with many."""
    dice = Random(0)
    witnesses: list[Witness] = []
    for guess in (lambda: False), (lambda: True), (lambda: dice.random() < 0.5):
        if (witness := problem.solve(deadline, guess)) is None:
            break
        if witness not in witnesses:
            witnesses.append(witness)
    return witnesses


def _sample(problem: Source | Target, witness: Witness) -> list[str]:
    """The mines of a plan are too many to read."""
    label = f"{problem.witness_name}:"
    return [] if isinstance(problem, Plan) else [f"{label:<8}{_short(witness)}"]


def _shown(calls: list[tuple[str, dict[str, object]]], images: list[Witness]) -> Iterator[str]:
    for place, call in enumerate(calls):
        yield f"call:   {shortened(call_text(*call), LONGEST_WITNESS)}"
        if place < len(images):
            yield f"got:    {_short(images[place])}"


def _short(witness: Witness) -> str:
    return shortened(python_text(witness), LONGEST_WITNESS)
