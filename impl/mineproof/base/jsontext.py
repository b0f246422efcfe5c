"""JSON and decimal text, with numbers of any length.

Python refuses to print or parse an integer past 4,300 digits. That setting belongs to the whole
process, so it is left alone, and long numbers are converted by halves.
"""

import gc
import json
import math
import re
from collections import Counter
from collections.abc import Callable
from functools import cache

from mineproof.base import limits
from mineproof.base.terminal import quoted
from mineproof.errors import InputError
from mineproof_certificates.digits import decimal as decimal

SHORT_DIGITS = 600
"""Python converts this many digits under every setting."""
MAX_DIGITS = math.ceil(limits.MAX_NUMBER_BITS * math.log10(2))
WHOLE_FLOAT = re.compile(r"-?\d+\.0+")
ENCODER = json.JSONEncoder(check_circular=False)  # The check takes a third of the time.
STRING_OR_CONSTANT = re.compile(r'"(?:[^"\\]++|\\.)*+"|(NaN|-?Infinity)')


def parse_decimal(text: str) -> int:
    """The number that a string of the digits 0 to 9 spells, however long it is."""
    if not (text.isascii() and text.isdigit()):
        raise InputError(f"{quoted(text)} is not a whole number from 0")
    if len(text) <= SHORT_DIGITS:
        return int(text)
    half = len(text) // 2
    scale: int = 10**half
    return parse_decimal(text[:-half]) * scale + parse_decimal(text[-half:])


def parse_natural(text: str) -> int:
    """A size, a coordinate or a total: as `parse_decimal`, within the limit on one number."""
    text = text.strip()
    if len(text) > MAX_DIGITS and text.isdigit():
        raise limits.number_too_long("a number")
    number = parse_decimal(text)
    limits.check_number(number, "a number")
    return number


class collector_paused:
    """Parsing makes no cycles, yet the search for them takes half its time on a large file."""

    def __enter__(self) -> None:
        self._was_enabled = gc.isenabled()
        gc.disable()

    def __exit__(self, *_: object) -> None:
        if self._was_enabled:
            gc.enable()


def loads(text: str, name: str, *, allow_nan: bool = False) -> object:
    """Parses JSON. A repeated key is refused, and so are NaN and Infinity unless allowed."""
    try:
        return parse(text, allow_nan=allow_nan)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def parse(text: str, *, allow_nan: bool = False, whole_floats: bool = False) -> object:
    """As `loads`, for a caller that names the file itself. `whole_floats` reads `4.0` as 4."""
    _check_size(text)
    try:
        with collector_paused():
            try:
                return _decoder(int, allow_nan, whole_floats).decode(text)
            except (json.JSONDecodeError, InputError):
                raise
            except ValueError:  # a long number; the hook is too slow to use on every file
                return _decoder(_long_integer, allow_nan, whole_floats).decode(text)
    except _ConstantFound:
        found = next(token for token in STRING_OR_CONSTANT.finditer(text) if token[1])
        refusal = json.JSONDecodeError(f"it has no {found[1]}", text, found.start())
        raise InputError(_complaint(refusal)) from None
    except json.JSONDecodeError as error:
        raise InputError(_complaint(error)) from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None


class _ConstantFound(Exception):
    """The text has NaN or Infinity, which JSON does not."""


def _refuse_constant(_: str) -> float:
    raise _ConstantFound


@cache
def _decoder(
    parse_int: Callable[[str], int], allow_nan: bool, whole_floats: bool
) -> json.JSONDecoder:
    return json.JSONDecoder(
        parse_int=parse_int,
        parse_float=_whole_or_float if whole_floats else None,
        parse_constant=float if allow_nan else _refuse_constant,
        object_pairs_hook=_unique_keys,
    )


def dumps(value: object) -> str:
    """JSON on one line, in ASCII."""
    try:
        return ENCODER.encode(value)
    except ValueError:  # a long number
        return _dump_long(value)


def _dump_long(value: object) -> str:
    if isinstance(value, dict):
        fields = (f"{json.dumps(str(key))}: {_dump_long(item)}" for key, item in value.items())
        return "{" + ", ".join(fields) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_dump_long, value)) + "]"
    return decimal(value) if type(value) is int else json.dumps(value)


def _check_size(text: str) -> None:
    """Counts punctuation, which bounds the memory that parsing takes before any is taken."""
    if len(text) <= 2 * limits.MAX_JSON_LISTS:
        return
    if text.count("[") + text.count("{") > limits.MAX_JSON_LISTS:
        raise InputError(f"the JSON has more than the limit of {limits.MAX_JSON_LISTS:,} lists")
    if text.count(",") > limits.MAX_JSON_VALUES:
        raise InputError(f"the JSON has more than the limit of {limits.MAX_JSON_VALUES:,} values")


def _long_integer(text: str) -> int:
    return -parse_natural(text[1:]) if text[0] == "-" else parse_natural(text)


def _whole_or_float(text: str) -> int | float:
    """From 2^53 on, whatever wrote a float may have rounded it, so it is left as one."""
    number = float(text)
    return int(number) if WHOLE_FLOAT.fullmatch(text) and abs(number) < 2**53 else number


def _unique_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"the field {quoted(key)} is given twice")
    return fields


def _complaint(error: json.JSONDecodeError) -> str:
    if not error.doc.strip():
        return "it is empty, where JSON is expected"
    place = f"line {error.lineno}, column {error.colno}"
    if error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated"):
        return f"{place}: the JSON is cut off"
    cause = error.msg.removesuffix(" at")
    return f"{place}: not valid JSON ({cause[0].lower()}{cause[1:]})"
