"""Answers mineproof's questions as a user would: by trying the options that a refusal prints."""

import re
import shlex

from mineproof.errors import InputError
from mineproof.formats import parse_board

OPTIONS = re.compile(r"(?:--from ([\w-]+) ?)?(?:--legend ((?:'[^']*'|\"'\")+))?")


def offered(message):
    """The keyword arguments for each choice of options in a message."""
    choices = message.partition("pass ")[2]
    return [
        {"format": format or None, "legend": shlex.split(legend)[0] if legend else None}
        for format, legend in OPTIONS.findall(choices)
        if format or legend
    ]


def answers(text, parse=parse_board, **options):
    """What each offered choice reads. The text itself must be refused."""
    try:
        found = parse(text, **options)
    except InputError as error:
        choices = offered(str(error))
    else:
        raise AssertionError(f"it was read without a question, as {found}")
    given = [{name: value for name, value in choice.items() if value} for choice in choices]
    return [parse(text, **options | choice) for choice in given]
