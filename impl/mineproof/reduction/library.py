"""The gadgets that ship with mineproof, which are the files in `gadgets/`."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof.reduction.gadget import Gadget
from mineproof.reduction.gadget_file import parse_gadget
from mineproof_spec import Cell, MinesweeperInstance, Position

FOLDER = files("mineproof.reduction") / "gadgets"
OPPOSITE = {"north": "south", "south": "north"}


@cache
def library_names() -> tuple[str, ...]:
    """The name of every gadget in the library."""
    return tuple(sorted(f.name[:-5] for f in FOLDER.iterdir() if f.name.endswith(".toml")))


@cache
def library_gadget(name: str) -> Gadget:
    """The gadget of that name."""
    if name not in library_names():
        raise InputError(f"the library has no gadget {quoted(name)}")
    return parse_gadget((FOLDER / f"{name}.toml").read_bytes(), name=name)


@cache
def flipped_gadget(name: str) -> Gadget:
    """The gadget upside down. A mirror keeps neighbours neighbours, so the table still holds."""
    gadget = library_gadget(name)
    rows, cols, clues = gadget.position.instance

    def flipped(ports: Mapping[str, Cell]) -> dict[str, Cell]:
        return {OPPOSITE.get(port, port): (rows - 1 - r, c) for port, (r, c) in ports.items()}

    board = MinesweeperInstance(
        rows, cols, tuple(sorted((rows - 1 - r, c, k) for r, c, k in clues))
    )
    inputs, outputs = flipped(gadget.inputs), flipped(gadget.outputs)
    return Gadget(f"{name}-flipped", Position(board), inputs, outputs, gadget.table)
