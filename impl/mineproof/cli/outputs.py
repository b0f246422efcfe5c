"""Checks where a command will write, before it does any work."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress

from mineproof.base.files import FilePath
from mineproof.errors import InputError


def check_outputs(
    outputs: Mapping[str, str | None], inputs: Iterable[FilePath | None] = ()
) -> None:
    """Refuses an output that would replace an input or another output, or cannot be written.

    `outputs` gives the path for each option, or `None` if the option was not used. An input that
    names no file, such as a typed expression or a word of a command, is passed over.
    """
    read = {_identity(path) for path in inputs if path and path != "-" and os.path.isfile(path)}
    written: dict[object, str] = {}
    for option, path in outputs.items():
        if path is None:
            continue
        if path != "-":
            _check_place(path)
            if os.path.exists(path) and not os.path.isfile(path):
                continue  # A device or a pipe, such as /dev/null, holds nothing to lose.
        identity = path if path == "-" else _identity(path)
        if identity in read:
            raise InputError(f"{path}: this is an input, and would be overwritten by {option}")
        if identity in written:
            raise InputError(f"{path}: {written[identity]} and {option} cannot both go there")
        written[identity] = option


def _check_place(path: str) -> None:
    if not path or "\0" in path:
        raise InputError(f"cannot write {path!r}: that is not the name of a file")
    if os.path.isdir(path):
        raise InputError(f"cannot write {path}: it is a folder")
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise InputError(f"cannot write {path}: its folder does not exist")


def _identity(path: FilePath) -> object:
    """Equal for all the names of one file, through links too, even before the file exists."""
    with suppress(OSError):
        if (status := os.stat(path)).st_ino:  # Some network drives give every file the number 0.
            return status.st_dev, status.st_ino
    return os.path.normcase(os.path.realpath(path))
