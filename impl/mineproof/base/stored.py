"""What the reports and lists that mineproof stores have in common."""

from collections.abc import Sequence
from datetime import UTC, datetime

from mineproof.base.jsontext import decimal
from mineproof.base.terminal import shortened
from mineproof.errors import InputError


def stored_version(content: object, newest: int, name: str, what: str) -> int:
    """The version of a stored file, which must be from 1 to `newest`."""
    if not isinstance(content, dict) or type(version := content.get("version")) is not int:
        raise InputError(f"{name}: a {what} is a JSON object with a whole number as its version")
    if not 1 <= version <= newest:
        found = shortened(decimal(version), 40)
        raise InputError(f"{name}: this {what} has version {found}; the newest known is {newest}")
    return version


def provenance(command_line: Sequence[str] | None) -> dict[str, object]:
    """The fields of a report that say which mineproof wrote it, how it was called, and when."""
    from importlib.metadata import version

    return {
        "mineproof_version": version("mineproof"),
        "mineproof_command": None if command_line is None else list(command_line),
        "date": datetime.now(UTC).isoformat(timespec="seconds"),
    }
