"""Reads a refutation's steps, and prices them before any is checked."""

from typing import Any, NamedTuple

from mineproof_certificates import shapes
from mineproof_certificates.facts import Fact, linear_fact
from mineproof_certificates.refusal import Refusal, TooMuchWork

Hint = int | list[list[int]]
"""A fact's number, or a sum of facts as `[number, factor]` pairs."""

WEIGHT_BITS = 128
FREE_WORK = 10_000_000
WORK_PER_ITEM = 64


class Step(NamedTuple):
    """A claim, its denial, and the hints that take the denial to a conflict."""

    claim: Fact
    denial: Fact
    hints: list[Hint]


def read_refutation(
    certificate: dict[str, Any], keys: list[int], sizes: list[int]
) -> tuple[list[int], list[Step]]:
    """Reads `settle` and `steps`. Cell `n` is `keys[n - 1]`; fact `n` has `sizes[n - 1]` cells.

    Work is the number of terms that checking will visit. A few hints at a long fact are cheap to
    write and dear to check, so the work must stay in step with the size of the input.
    """
    settle = shapes.integers(certificate.get("settle", []), "settle")
    if settle and not 1 <= min(settle) <= max(settle) <= len(sizes):
        raise Refusal("unknown-fact", "settle cites a fact that the board does not give")
    sizes, read = [0, *sizes], []
    work, items = sum(map(sizes.__getitem__, settle)), len(sizes) + len(settle)
    for index, step in enumerate(shapes.array(certificate.get("steps"), "steps")):
        try:
            if type(step) is not dict:
                raise Refusal("malformed", "a step must be an object")
            literals, weights, bound = read_claim(step, keys)
            hints = shapes.array(step.get("by"), "by")
            numbers = cited(hints)
            if numbers and not 0 <= min(numbers) <= max(numbers) < len(sizes):
                raise Refusal("unknown-fact", "a hint cites a fact that does not come before it")
        except Refusal as refusal:
            raise Refusal(refusal.code, f"steps[{index}]: {refusal}") from None
        most = len(literals) if weights is None else sum(weights)
        claim, denial = (literals, weights, bound, most), (literals, weights, 0, bound - 1)
        read.append(Step(claim, denial, hints))
        sizes[0] = len(literals)
        sizes.append(len(literals))
        work += sum(map(sizes.__getitem__, numbers))
        items += len(literals) + len(numbers)
    if work > (allowed := FREE_WORK + WORK_PER_ITEM * items):
        reason = f"the steps ask for {work} units of work; the limit at their size is {allowed}"
        raise TooMuchWork("too-much-work", reason)
    return settle, read


def read_claim(step: dict[str, Any], keys: list[int]) -> tuple[list[int], list[int] | None, int]:
    """A claim as literals, their weights, and the least that they are said to add up to."""
    if ("clause" in step) == ("sum" in step):
        raise Refusal("malformed", "a step must have either a clause or a sum")
    if "clause" in step:
        clause = shapes.integers(step["clause"], "clause")
        check_cell_numbers(list(map(abs, clause)), len(keys))
        return [keys[n - 1] if n > 0 else -keys[-n - 1] for n in clause], None, 1
    terms = shapes.pairs(step["sum"], "sum")
    bound = shapes.integer(step.get("at_least"), "at_least")
    check_cell_numbers([n for n, _ in terms], len(keys))
    check_weights([bound, *(weight for _, weight in terms)])
    literals, weights, bound, _ = linear_fact({keys[n - 1]: w for n, w in terms}, bound, bound)
    return literals, weights, bound


def cited(hints: list[Any]) -> list[int]:
    """The numbers of the facts that the hints use."""
    numbers = [hint for hint in hints if type(hint) is int]
    if len(numbers) < len(hints):
        what = "a hint that is not a fact's number"
        sums = [shapes.array(hint, what) for hint in hints if type(hint) is not int]
        parts = shapes.pairs([part for each in sums for part in each], what)
        check_weights([factor for _, factor in parts])
        numbers += [number for number, _ in parts]
    return numbers


def check_cell_numbers(numbers: list[int], count: int) -> None:
    """A claim speaks of listed cells, and of each once."""
    if numbers and not 1 <= min(numbers) <= max(numbers) <= count:
        raise Refusal("unknown-cell", f"cell numbers run from 1 to {count}")
    if len(set(numbers)) < len(numbers):
        raise Refusal("cell-repeated", "the claim names a cell twice")


def check_weights(weights: list[int]) -> None:
    """Small weights keep each unit of work small."""
    if max(map(int.bit_length, weights), default=0) > WEIGHT_BITS:
        raise Refusal("weight-too-large", f"a weight or bound has more than {WEIGHT_BITS} bits")
