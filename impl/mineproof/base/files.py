"""Reads files as people save them, and writes them so that a failure loses nothing."""

import codecs
import errno
import os
import re
import stat
import sys
from contextlib import suppress
from typing import BinaryIO

from mineproof.base import limits
from mineproof.errors import InputError

FilePath = str | os.PathLike[str]

CHUNK_BYTES = 2**20
MARKS = {  # UTF-32 comes first, as its little-endian mark starts with that of UTF-16
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
UNMARKED = {
    re.compile(rb"(?:[\t\n\r -~]\0){2}"): "utf-16-le",
    re.compile(rb"(?:\0[\t\n\r -~]){2}"): "utf-16-be",
}


def name_of(path: FilePath) -> str:
    """What a message calls this input."""
    return "standard input" if path == "-" else os.fspath(path)


def read_bytes(path: FilePath) -> bytes:
    """A whole file, or standard input for `-`. It stops at the limit, even on an endless one."""
    try:
        if path != "-":
            with open(path, "rb") as file:
                return _read_to_limit(file)
        if sys.stdin is None:
            raise InputError("it is closed")
        return _read_to_limit(sys.stdin.buffer)
    except (OSError, ValueError) as error:
        # Of a folder, Windows would say that permission is denied.
        cause = os.strerror(errno.EISDIR) if os.path.isdir(path) else _cause(error)
        raise InputError(f"{name_of(path)}: {cause}") from None


def read_text(path: FilePath) -> str:
    """A whole file as `decode_text` reads it."""
    data = read_bytes(path)
    try:
        return decode_text(data)
    except InputError as error:
        raise InputError(f"{name_of(path)}: {error}") from None


def decode_text(data: bytes | str) -> str:
    """UTF-8, UTF-16, UTF-32 or a Windows code page, with no mark and every line end as `\\n`."""
    check_length(len(data))
    text = (data if isinstance(data, str) else _decode(data)).lstrip("\ufeff")
    if "\0" in text:
        raise InputError("it is binary, not text")
    if "\r" in text:  # Python's csv module writes \r\r\n on Windows unless told otherwise
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text


def is_code_page(data: bytes | str) -> bool:
    """Whether `decode_text` has to guess the code page, and so may garble all but ASCII."""
    if isinstance(data, str) or _encoding(data) != "utf-8":
        return False
    try:
        data.decode()
    except UnicodeDecodeError:
        return True
    return False


def check_length(length: int) -> None:
    """Refuses an input of too many bytes."""
    if length > limits.MAX_INPUT_BYTES:
        raise InputError(f"it is larger than the limit of {limits.MAX_INPUT_BYTES // 2**20} MiB")


def write_text(path: FilePath, text: str) -> None:
    """Writes UTF-8 to a file, or to standard output for `-`. An older file is replaced at once."""
    if path == "-":
        sys.stdout.write(text)
    else:
        write_bytes(path, text.encode(errors="backslashreplace"))


def write_bytes(path: FilePath, data: bytes) -> None:
    """Writes to a file, or to standard output for `-`. An older file is replaced at once."""
    if path == "-":
        sys.stdout.buffer.write(data)
        return
    try:
        is_special = os.path.exists(path) and not os.path.isfile(path)  # a device or a pipe
        if is_special or not os.path.basename(path):
            with open(path, "wb") as file:
                file.write(data)
        else:
            _replace(os.path.realpath(path), data)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot write {os.fspath(path)}: {_cause(error)}") from None


def _replace(path: str, data: bytes) -> None:
    exists = os.path.exists(path)
    if exists and not os.access(path, os.W_OK):
        raise InputError("it is read-only")
    temporary = os.path.join(os.path.dirname(path), f".mineproof-{os.urandom(8).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            if exists:
                os.chmod(temporary, stat.S_IMODE(os.stat(path).st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, path)
    finally:
        with suppress(OSError):
            os.unlink(temporary)


def _read_to_limit(file: BinaryIO) -> bytes:
    chunks, length = [], 0
    while chunk := file.read(CHUNK_BYTES):
        chunks.append(chunk)
        length += len(chunk)
        check_length(length)
        if len(chunk) < CHUNK_BYTES and file.isatty():  # one Ctrl-D is enough
            break
    return b"".join(chunks)


def _encoding(data: bytes) -> str:
    marked = (encoding for mark, encoding in MARKS.items() if data.startswith(mark))
    unmarked = (encoding for start, encoding in UNMARKED.items() if start.match(data))
    return next(marked, None) or next(unmarked, "utf-8")


def _decode(data: bytes) -> str:
    encoding = _encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise InputError(f"byte {error.start}: broken {encoding.upper()} text") from None
        # A reader to which more than ASCII matters asks `is_code_page`.
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
