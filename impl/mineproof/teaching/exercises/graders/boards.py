"""Draws claims for the verifiers: true ones, and false ones that break a single rule."""

from collections.abc import Iterable, Iterator
from random import Random

from mineproof.base.geometry import cells_of
from mineproof.teaching.exercises.graders.claims import Claim
from mineproof_spec import Cell, Clue, is_neighbour

SMALL_SIDE = 40
WIDTHS = (31, 32, 53, 63, 64, 100, 128, 1024)
"""Where the number types end that a coordinate might be squeezed into."""
STRIDES = (10, 16, 32, 100, 256, 1000, 2**16, 10**6, 10**9, 2**31, 2**32, 2**61 - 1, 2**64, 2**100)
"""What a row is often multiplied by, to make one key of a cell."""


def true_claim(dice: Random, rows: int, cols: int, most: int, least: int = 0) -> Claim:
    """A witness with so many mines and so many clues, as far as they fit, in no order."""
    cells = cells_of(rows, cols)
    dice.shuffle(cells)
    mines = cells[: dice.randint(least, min(most, len(cells) - 1))]
    shown = cells[len(mines) :][: dice.randint(max(least, 1), most)]
    return Claim(rows, cols, [(r, c, 0) for r, c in shown], mines).recounted()


def small_claims(dice: Random) -> list[Claim]:
    """Claims on boards of up to `SMALL_SIDE` cells a side, the shortest first."""
    claims = [*_extremes(), *(_any_claim(dice) for _ in range(200))]
    for side, most, count in (3, 4, 14), (5, 9, 14), (13, 20, 2):
        for _ in range(count):
            rows, cols = (dice.randint(side // 3, side) for _ in "rc")
            claims += _variants(dice, true_claim(dice, rows, cols, most))
    for side in 12, SMALL_SIDE:
        claims += _variants(dice, true_claim(dice, side, side - 1, most=60, least=40))
    claims += _colliding_keys(stride for stride in STRIDES if stride < SMALL_SIDE)
    return _shortest_first(dice, claims)


def vast_claims(dice: Random) -> list[Claim]:
    """Claims with short lists, on boards with a side of at least 2^31."""
    claims = list(_colliding_keys(STRIDES, rows=2**100))
    claims += (stretched(dice, claim, dice.choice(WIDTHS)) for claim in _extremes())
    for width in WIDTHS:
        claims += (stretched(dice, _any_claim(dice), width) for _ in range(12))
        patch = true_claim(dice, dice.randint(2, 4), dice.randint(2, 4), 5)
        claims += _variants(dice, stretched(dice, patch, width))
        claims += _far_twins(dice, 2**width)
    claims += _variants(dice, stretched(dice, true_claim(dice, 5, 6, most=12, least=10), 100))
    # A grid with a side past 2^63 fails at once, where a smaller one would first fill the memory.
    claims = _shortest_first(dice, claims)
    claims.sort(key=lambda claim: any(2**15 < side < 2**63 for side in claim[:2]))
    return [Claim(2**100, 2**100, [], []), *claims]


def long_claims(dice: Random, length: int) -> list[Claim]:
    """Claims with so many clues and so many mines, on vast boards: packed, and then scattered.

    A false one goes wrong only at the end, so that a verifier has to do all its work.
    """
    side = int((2 * length) ** 0.5) + 1
    claims = []
    for rows in side, 4 * side:
        cells = dice.sample(cells_of(rows, side), 2 * length)
        claim = Claim(rows, side, [(r, c, 0) for r, c in cells[:length]], cells[length:])
        for row in range(rows, 0, -side):
            claim = claim.lowered(row, dice.getrandbits(100))
        claim = stretched(dice, claim, 100).recounted()
        *clues, (r, c, k) = claim.clues
        claims += [claim, claim._replace(clues=[*clues, (r, c, abs(k - 1))])]
    dice.shuffle(claims)
    return claims


def stretched(dice: Random, claim: Claim, width: int) -> Claim:
    """The claim on a vast board, in a corner or across the line where `width` bits run out."""
    for axis in range(2):
        if axis == 0 or dice.random() < 0.7:
            if dice.random() < 0.7:
                claim = claim.lowered(0, 2**width + dice.choice((-2, -1, 0, dice.getrandbits(9))))
            if claim.rows < 2**31 or dice.random() < 0.3:
                claim = claim.lowered(claim.rows, 2**width)
        claim = claim.transposed()
    return claim.transposed() if dice.random() < 0.5 else claim


def _shortest_first(dice: Random, claims: list[Claim]) -> list[Claim]:
    claims = list({repr(claim): claim for claim in claims}.values())
    dice.shuffle(claims)
    return sorted(claims, key=lambda claim: len(claim.clues) + len(claim.mines))


def _extremes() -> Iterator[Claim]:
    """Boards with no cells, and a clue with each number of mines around it."""
    for rows, cols in (0, 0), (0, 3), (3, 0), (1, 1):
        yield Claim(rows, cols, [], [])
        yield Claim(rows, cols, [(0, 0, 0)], [])
        yield Claim(rows, cols, [], [(0, 0)])
    ring = [cell for cell in cells_of(3, 3) if cell != (1, 1)]
    for count in range(9):
        yield from (Claim(3, 3, [(1, 1, k)], ring[:count]) for k in (count, count + 1))
        yield Claim(3, 3, [(1, 1, abs(count - 1))], ring[8 - count :])
    yield Claim(3, 3, [(1, 1, 9)], cells_of(3, 3))


def _any_claim(dice: Random) -> Claim:
    """A few clues and mines, thrown on a tiny board with no regard for each other."""
    rows, cols = dice.randint(1, 4), dice.randint(1, 4)
    cells = cells_of(rows, cols)
    clues = [(r, c, dice.randint(0, 2)) for r, c in dice.choices(cells, k=dice.randint(1, 2))]
    claim = Claim(rows, cols, clues, dice.sample(cells, min(dice.randint(0, 3), len(cells))))
    return claim.recounted() if dice.random() < 0.4 else claim


def _variants(dice: Random, claim: Claim) -> Iterator[Claim]:
    """A true claim in other orders, and with one thing changed.

    Where it can be done, the clues are made to agree, so that no other rule gives the change away.
    """
    rows, cols, clues, mines = claim
    r, c, k = dice.choice(clues)
    others = [clue for clue in clues if clue[:2] != (r, c)]

    def with_clue(row: int, col: int, count: int, rest: list[Clue] = clues) -> Claim:
        place = dice.choice((0, len(rest), dice.randint(0, len(rest))))
        return claim._replace(clues=[*rest[:place], (row, col, count), *rest[place:]])

    def with_mine(cell: Cell, rest: list[Cell] = mines) -> Claim:
        place = dice.choice((0, len(rest), dice.randint(0, len(rest))))
        return claim._replace(mines=[*rest[:place], cell, *rest[place:]])

    yield from (claim, claim.transposed(), Claim(rows, cols, sorted(clues), sorted(mines)))
    yield from (claim._replace(clues=[]), claim._replace(mines=[]))
    yield from (with_clue(r, c, count) for count in (k, k + 1, abs(k - 1)))
    yield from (with_clue(r, c, count, others) for count in (k + 1, abs(k - 1), k + 256))
    beyond = dice.randint(1, 9)
    for cell in (rows, c), (r, cols), (rows + beyond, c), (r, cols + beyond), (rows, cols):
        yield with_mine(cell).recounted()
        yield with_clue(*cell, 0).recounted()
    yield claim._replace(clues=[*clues, (r, c, k), (r, c, k + 1)])
    yield claim._replace(mines=[*mines, (rows, c)]).recounted()
    yield with_mine((r, c)).recounted()
    yield with_mine((r, c)).recounted(
        lambda m, row, col: m == (row, col) or is_neighbour(m, row, col)
    )
    yield with_mine((dice.randrange(rows), dice.randrange(cols)))
    yield claim._replace(mines=[(col, row) for row, col in mines])
    if mines:
        (row, col), *rest = mines
        yield from (with_mine((row, col)), with_mine((row, col)).recounted())
        yield claim._replace(mines=[*mines, mines[-1]]).recounted()
        yield from (claim._replace(mines=rest), with_mine((abs(row - 1), col + cols), rest))
        yield with_mine((row, col + dice.choice((1, 2))), rest)
    yield from _miscounted(claim)


def _miscounted(claim: Claim) -> Iterator[Claim]:
    """The claim with the clues that a wrong idea of a neighbour would give."""
    rows, cols = claim.rows, claim.cols
    flat = {down * cols + across for down in (-1, 0, 1) for across in (-1, 0, 1)} - {0}
    yield claim.recounted(lambda m, r, c: abs(m[0] - r) + abs(m[1] - c) == 1)
    yield claim.recounted(lambda m, r, c: (m[0] - r) * cols + m[1] - c in flat)
    yield claim.recounted(lambda m, r, c: (m[0] - r + 1) % rows < 3 and (m[1] - c + 1) % cols < 3)


def _colliding_keys(strides: Iterable[int], rows: int = 12) -> Iterator[Claim]:
    """Two cells that `row * stride + col` confuses, and two that their joined digits do."""
    pairs = [(stride + 1, (0, stride), (1, 0)) for stride in strides] + [(12, (1, 11), (11, 1))]
    for cols, first, second in pairs:
        for claim in (
            Claim(rows, cols, [], [first, second]),
            Claim(rows, cols, [(second[0], second[1] + 1, 1)], [first]),
        ):
            yield from (claim, claim.transposed())


def _far_twins(dice: Random, gap: int) -> Iterator[Claim]:
    """Cells that a short number confuses, because they lie `gap` apart or close together."""
    row, side = dice.randint(0, 3), 2 * gap + dice.randint(9, 99)
    col = dice.choice((1, gap + 1))
    for clues, mines in (
        ([], [(row, 1), (row, gap + 1)]),
        ([], [(row, gap), (row, gap + 1)]),
        ([(row, 0, 1)], [(row, gap + 1)]),
        ([(row, 1, 0)], [(row, gap + 1)]),
        ([(row, gap, 0)], [(row, gap + 1)]),
        ([(row, gap + 1, 1)], [(row, gap + 3)]),
        ([(row, gap + 1, 0)], [(row, gap + 3), (row, 1)]),
        ([(row, col, gap + 1)], [(row, col + 1)]),
        ([], [(row, side)]),
        ([], [(row, side - 1)]),
    ):
        claim = Claim(dice.choice((4, side)), side, clues, mines)
        yield from (claim, claim.transposed())
