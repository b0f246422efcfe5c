"""The cases with their answers, as JSON Lines."""

from collections.abc import Iterator, Sequence

from mineproof.base.deadline import Progress
from mineproof.base.jsontext import dumps
from mineproof.conformance.cases import CORPUS_VERSION, corpus, default_cases
from mineproof.conformance.contract import Contract
from mineproof.conformance.ops import expected_reply
from mineproof.conformance.protocol.request import PROTOCOL
from mineproof.conformance.protocol.terms import READS


def export_lines(
    ops: Sequence[str], seed: int | None = None, progress: Progress | None = None
) -> Iterator[str]:
    """The corpus; or with a seed, all that a solver which reads every extra is sent."""
    contract = Contract.from_hello({"protocol": PROTOCOL, "ops": list(ops), "reads": list(READS)})
    for case in corpus() if seed is None else default_cases(contract, seed):
        if case.request.op in ops:
            if progress:
                progress(case.id)
            head = {"version": CORPUS_VERSION, "id": case.id, "rule": case.rule}
            body = {"request": case.request.to_json(), "expected": expected_reply(case.request)}
            yield dumps(head | body) + "\n"
