"""Runs Python and Lean on the same inputs. Agreement is evidence, and never a proof."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.resources import files
from itertools import product
from random import Random
from typing import Any, NamedTuple

import mineproof_certificates as certificates
import mineproof_spec as spec
from mineproof import families, reduction, solving
from mineproof.analysis import certify_cell, count
from mineproof.audit import inputs
from mineproof.audit.driver import check_request
from mineproof.audit.findings import Finding
from mineproof.base.jsontext import dumps
from mineproof.base.terminal import shortened
from mineproof.formats import bits as fast_codec
from mineproof.formats.instance_json import position_from_json, position_to_json
from mineproof.reduction.circuit import Output
from mineproof.reduction.signals import Signal
from mineproof_spec import Position, game, language
from mineproof_spec.instance import near_cells

Json = dict[str, Any]
SHOWN = 400
"""How much of an input or an answer a counterexample shows."""


class Case(NamedTuple):
    """A request, and Lean's reply."""

    request: Json
    reply: Json


class Comparison(NamedTuple):
    """`python` takes a request of this `op`, and gives some of the fields of Lean's reply."""

    part: str
    claim: str
    op: str
    python: Callable[[Json], Json]


def instance_fields(
    bits: str, board: spec.MinesweeperInstance | None, encode: Callable[[Any], str]
) -> Json:
    """What a codec says of a string, as Lean would put it."""
    if board is None:
        return {"instance": None}
    encoded = encode(board)
    return {"instance": as_lists(board), "encoded": encoded, "canonical": encoded == bits}


def as_lists(board: spec.MinesweeperInstance) -> list[object]:
    return [board.rows, board.cols, [list(clue) for clue in board.clues]]


def accepts(check: Callable[..., object], *arguments: object) -> bool:
    try:
        check(*arguments)
    except certificates.Refusal:
        return False
    return True


def spec_codec(request: Json) -> Json:
    board = spec.bit_decode(spec.from_text(request["bits"]))
    return instance_fields(request["bits"], board, lambda i: spec.to_text(spec.bit_encode(i)))


def packed_codec(request: Json) -> Json:
    return instance_fields(request["bits"], fast_codec.decode(request["bits"]), fast_codec.encode)


def spec_language(request: Json) -> Json:
    bits = spec.from_text(request["bits"])
    said = {"accept": spec.minesweeper_dec(bits)}
    if (board := spec.bit_decode(bits)) is not None:
        said |= {
            "well_formed": spec.well_formed(board),
            "feasible": spec.minesweeper_feasible(board),
        }
    return said


def solver(engine: str) -> Callable[[Json], Json]:
    def decide(request: Json) -> Json:
        answer = solving.solve(fast_codec.board_from_bits(request["bits"]), engine=engine)
        return {"accept": {solving.Yes: True, solving.No: False}.get(type(answer), "unknown")}

    return decide


def spec_witness(request: Json) -> Json:
    position, mines = position_from_json(request["position"]), list(map(tuple, request["mines"]))
    return {"valid": game.well_formed(position) and game.is_witness(position, mines)}


def verifier(request: Json) -> Json:
    position = position_from_json(request["position"])
    return {"valid": accepts(certificates.verify_witness, position, request["mines"])}


def spec_relation(request: Json) -> Json:
    x, w = spec.from_text(request["x"]), spec.from_text(request["w"])
    return {"holds": spec.relation(x, w), "bound": spec.witness_bound(len(x))}


def counter(request: Json) -> Json:
    """Lean's count leaves out the hidden cells that touch no clue, each of which doubles ours."""
    board = spec.bit_decode(spec.from_text(request["bits"]))
    if board is None or not spec.well_formed(board):
        return {"count": 0}
    far = board.rows * board.cols - len({clue[:2] for clue in board.clues}) - len(near_cells(board))
    total = count(Position(board))
    return {"count": total / 2**far if isinstance(total, int) else "unknown"}


def checker(request: Json) -> Json:
    given = request["input"]
    board = (
        certificates.Undecodable(given["bits"]) if "bits" in given else position_from_json(given)
    )
    try:
        claim = certificates.proved_claim(board, request["certificate"])
    except certificates.Refusal:
        return {"valid": False}
    return {"valid": True, "claim": claim.to_json()}


def reducer(request: Json) -> Json:
    formula = reduction.Formula(request["variables"], tuple(map(tuple, request["clauses"])))
    return {"instance": as_lists(reduction.reduce_formula(formula).instance)}


def circuit_reducer(request: Json) -> Json:
    signals = [Signal(f"x{number}", "input") for number in range(request["inputs"])]
    signals += [Signal("", operation, tuple(operands)) for operation, operands in request["gates"]]
    circuit = reduction.Circuit(tuple(signals), tuple(Output("", *o) for o in request["outputs"]))
    reduced = reduction.reduce_circuit(circuit)
    return {
        "instance": as_lists(reduced.instance),
        "cells": [list(cell) for cell in reduced.cells],
        "satisfied": [circuit.satisfied_by(values) for values in request["assignments"]],
    }


def circuit_request(circuit: reduction.Circuit, assignments: Iterable[Sequence[bool]]) -> Json:
    """Asks for the circuit's board, and whether each of these assignments satisfies it."""
    return {
        "op": "wire",
        "inputs": len(circuit.inputs),
        "gates": [
            [gate.operation, gate.operands] for gate in circuit.signals[len(circuit.inputs) :]
        ],
        "outputs": [[output.signal, output.wanted] for output in circuit.outputs],
        "assignments": list(assignments),
    }


COMPARISONS = (
    Comparison("codec", "the spec's codec is Lean's", "judge", spec_codec),
    Comparison("codec", "the fast codec is Lean's", "judge", packed_codec),
    Comparison("spec", "the spec's language is Lean's", "judge", spec_language),
    Comparison("spec", "the spec's witnesses are Lean's", "verify", spec_witness),
    Comparison("spec", "the spec's R(x, w) and bound are Lean's", "relate", spec_relation),
    Comparison("solver", "the default engine answers as Lean does", "judge", solver("auto")),
    Comparison("solver", "the Z3 engine answers as Lean does", "judge", solver("z3")),
    Comparison("verifier", "it accepts Lean's witnesses, and no others", "verify", verifier),
    Comparison("checker", "it accepts what Lean's checker does", "check", checker),
    Comparison("reduction", "it builds Lean's board, clue for clue", "reduce", reducer),
    Comparison("reduction", "so it does for a circuit", "wire", circuit_reducer),
    Comparison("complexity", "the count is the one that is #P-complete", "count", counter),
)


def compare(
    comparison: Comparison,
    cases: Iterable[Case],
    source: str,
    sides: tuple[str, str] = ("Lean", "Python"),
) -> Finding:
    """One row. A failure shows the shortest case on which the two sides part."""
    part, claim, op, python = comparison
    mine = [case for case in cases if case.request["op"] == op]
    if not mine:
        return Finding(part, claim, "not checked", "needs Lean")
    faults = [fault for case in mine if (fault := disagreement(python, case, sides))]
    if faults:
        count = f"{len(faults):,} of {len(mine):,} {source}"
        return Finding(part, claim, "failed", count, min(faults, key=len))
    return Finding(part, claim, "tested", f"{len(mine):,} {source}")


def disagreement(python: Callable[[Json], Json], case: Case, sides: tuple[str, str]) -> str | None:
    """The input and both answers, if they differ. A crash is an answer too."""
    try:
        ours = python(case.request)
    except Exception as error:
        ours = {"error": f"{type(error).__name__}: {error}"}
    theirs = {field: case.reply[field] for field in ours if field in case.reply}
    if theirs and all(ours[field] == value for field, value in theirs.items()):
        return None
    shown = {"input": case.request, sides[0]: theirs or case.reply, sides[1]: ours}
    return "\n".join(f"{side}: {shortened(dumps(value), SHOWN)}" for side, value in shown.items())


def stored_cases() -> list[Case]:
    """Strings, with what upstream's own definitions said of them in Lean 4.33."""
    lines = (files(__package__) / "data" / "lean-vectors.jsonl").read_text("utf-8").splitlines()
    return [Case({"op": "judge", "bits": v["bits"]}, v) for v in map(json.loads, lines)]


def generated_requests(seed: int) -> list[Json]:
    """Fresh inputs for every comparison."""
    random = Random(seed)
    strings = inputs.bitstrings(600, random)
    requests: list[Json] = [{"op": "judge", "bits": bits} for bits in strings]
    tries = [inputs.position_and_mines(random) for _ in range(600)]
    for position, mines in tries:
        requests.append({"op": "verify", "position": position_to_json(position), "mines": mines})
        x, w = inputs.spelling(position.instance, random), language.encode_witness(mines)
        w = inputs.damaged(w, random) if random.random() < 0.2 else w
        requests.append({"op": "relate", "x": spec.to_text(x), "w": spec.to_text(w)})
    for formula in (inputs.formula(random) for _ in range(40)):
        requests.append(
            {"op": "reduce", "variables": formula.variables, "clauses": formula.clauses}
        )
    boards: list[certificates.Board] = [position for position, _ in tries[:150]]
    boards += [certificates.Undecodable(bits) for bits in ("", "1", "001")]
    boards += [
        Position(families.bump(families.puzzle(6, 0.3, 0.7, n), n)) for n in range(seed, seed + 40)
    ]
    boards += [Position(families.walled(11, "knight5", 0.5, seed + n, change=1)) for n in range(4)]
    requests += certificate_requests(boards, random)
    for circuit in (inputs.circuit(random) for _ in range(40)):
        requests.append(
            circuit_request(circuit, product((False, True), repeat=len(circuit.inputs)))
        )
    return requests + [{"op": "count", "bits": bits} for bits in strings if inputs.is_tiny(bits)]


def certificate_requests(boards: Sequence[certificates.Board], random: Random) -> Iterator[Json]:
    """The solver's certificates: as they are, mutated, and offered for another board."""
    for board in boards:
        for certificate in certificates_of(board, random):
            yield check_request(board, certificate)
            yield check_request(random.choice(boards), certificate)
            if isinstance(board, Position):
                nearly = board._replace(instance=inputs.spoiled(board.instance, random))
                yield check_request(nearly, certificate)
            for _ in range(12 if "steps" in certificate else 2):
                yield check_request(board, inputs.mutated(certificate, random))


def certificates_of(board: certificates.Board, random: Random) -> list[Json]:
    """The certificate of the board's answer, and of a certain cell if one is hit on."""
    try:
        answers: list[object] = [solving.solve(board)]
        if isinstance(answers[0], solving.Yes) and answers[0].mines:
            row, col = random.choice(answers[0].mines)
            answers.append(certify_cell(board, random.choice([(row, col), (row, max(col - 1, 0))])))
    except Exception:  # a faulty solver shows in its own rows, and must not hide the others
        return []
    found = (getattr(answer, "certificate", None) for answer in answers)
    return [json.loads(dumps(certificate)) for certificate in found if certificate]
