"""A game id of Mines, from Simon Tatham's puzzle collection: `WIDTHxHEIGHT:X,Y,mHEX`.

`X,Y` is the first click. The digits are a bit for each cell, row by row, and after `m` they are
masked, so that a player who sees the id learns nothing. A URL around the id is never fetched.
"""

import re
from itertools import islice

from mineproof.base import limits
from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof.formats.lines import line_at
from mineproof.formats.sheet import Sheet, cut, revealed
from mineproof.formats.source import Source

GAME_ID = re.compile(
    r"""(?:^|(?<=[\s\#"'`<(])) (?P<width>\d++) (?:x(?P<height>\d++))? (?P<options>[a-z][a-z\d.]*+)?
        (?: (?P<seed>(?:\#|%23)\d++|:r\d++,[ua],[\da-f]*+)
          | :(?:(?P<x>\d++),(?P<y>\d++),)? (?P<mask>[mu]?) (?P<digits>[\da-f]++) )
        (?=$|[\s"'`>)])""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
OPTIONS = re.compile(r"(?:n[\d.]++|a|[XY]\d++)*+", re.IGNORECASE)
"""The count of mines, `a` for a game that may need a guess, and where the first click will be."""


def claims(source: Source) -> bool:
    """An id above a grid is only its title. A time of day, or a labelled row, is no id."""
    text = source.rest.strip() or source.text
    if len(text.split("\n", 3)) > 2 and text is not source.text:
        return False
    found = GAME_ID.search(text) if ":" in text or "#" in text else None
    if found is None or found["seed"]:
        return found is not None and bool((found["height"] and found["options"]) or ":" in found[0])
    return bool(found["height"] or found["x"] or found["mask"])


def read(source: Source) -> Sheet:
    ids = list(islice(filter(_is_id, GAME_ID.finditer(source.text)), 2))
    if len(ids) != 1:
        raise InputError("it must hold one game id, such as 4x4:0,0,u0012")
    [found] = ids
    place = line_at(source.text, found.start())
    if not OPTIONS.fullmatch(found["options"] or ""):
        raise place.error(f"{quoted(found['options'])} is unknown; only grids of squares are read")
    if found["seed"]:
        raise place.error("this id has no mines yet; make the first click, and copy the game id")
    width, height = place.natural(found["width"]), place.natural(found["height"] or found["width"])
    limits.check_grid(height, width)
    cells, digits = width * height, found["digits"]
    if len(digits) != (cells + 3) // 4:
        cause = f"{height} x {width} cells take {(cells + 3) // 4} digits, but {len(digits)} follow"
        raise place.error(cause)
    data = bytes.fromhex(digits if len(digits) % 2 == 0 else digits + "0")
    if found["mask"].lower() == "m":
        data = _unmasked(data, cells)
    bits = f"{int.from_bytes(data):0{8 * len(data)}b}"[:cells]
    start = (place.natural(found["y"]), place.natural(found["x"])) if found["x"] else None
    if start and (start[0] >= height or start[1] >= width):
        raise place.error("the first click is off the board")
    return revealed(cut(bits.replace("1", "F"), width))._replace(start=start)


def _is_id(found: re.Match[str]) -> bool:
    return any(found[part] for part in ("height", "x", "mask"))


def _unmasked(data: bytes, cells: int) -> bytes:
    """Each half was masked with a hash of the other. The bits after the last cell are kept 0."""
    first, second = data[: len(data) // 2], data[len(data) // 2 :]
    second = _xor_with_hash(second, first)
    padding = -cells % 8
    second = second[:-1] + bytes([second[-1] >> padding << padding])
    return _xor_with_hash(first, second) + second


def _xor_with_hash(target: bytes, seed: bytes) -> bytes:
    """The mask is SHA-1 of the seed and `0`, then of the seed and `1`, and so on."""
    import hashlib

    seeded = hashlib.sha1(seed, usedforsecurity=False)
    mask = bytearray()
    while len(mask) < len(target):
        block = seeded.copy()
        block.update(b"%d" % (len(mask) // seeded.digest_size))
        mask += block.digest()
    return bytes(byte ^ masking for byte, masking in zip(target, mask, strict=False))
