"""Writes the command that shows a failure again, and reads what that command is given."""

import shlex
from collections.abc import Sequence

from mineproof.base.files import name_of, read_text
from mineproof.base.jsontext import decimal, dumps, loads
from mineproof.conformance.ops import read_request
from mineproof.conformance.protocol.request import Case, Request
from mineproof.conformance.reports import report
from mineproof.conformance.run.known import check_version
from mineproof.conformance.run.settings import DEFAULT_TIMEOUT, Settings
from mineproof.errors import InputError

RULE = "replay"
LONGEST_INLINE = 4000
"""Characters of JSON. Past this, the command names the case or the run, which a seed fixes."""


def replay_command(script: Sequence[Request], case: Case, settings: Settings) -> str:
    """A shell command. It holds the requests themselves unless they are very long."""
    requests = [request.to_json() for request in script]
    inline = dumps(requests if len(requests) > 1 else requests[0]).replace(", ", ",")
    inline = inline.replace(": ", ":")
    if len(inline) <= LONGEST_INLINE or case.rule == RULE:
        words = ["--replay", inline]
    else:
        only = settings.only if len(script) > 1 else [case.id]
        words = ["--seed", decimal(settings.seed), *(f"--only={pattern}" for pattern in only)]
        words += ["--hard"] * settings.hard
        words += ["--budget", f"{settings.budget:g}"] if settings.budget else []
    if settings.timeout != DEFAULT_TIMEOUT:
        words += ["--timeout", f"{settings.timeout:g}"]
    return shlex.join(["mineproof", "conform", *words, *settings.solver_words])


def read_scripts(source: str) -> list[list[Case]]:
    """Cases for one process each, from JSON or from a file of it.

    The JSON is a request, a list of requests to send in order, or a report.
    """
    inline = source.lstrip()[:1] in ("{", "[")
    name = "--replay" if inline else name_of(source)
    content = loads(source if inline else read_text(source), name)
    if isinstance(content, dict) and "op" not in content and "version" in content:
        check_version(content, report.VERSION, name, "report")
        scripts = _failures(content.get("failures"), name)
    else:
        scripts = [content if isinstance(content, list) else [content]]
    if not any(scripts):
        raise InputError(f"{name}: there is no request to replay")
    return [
        [_case(request, f"{number}/{at}", name) for at, request in enumerate(script, 1)]
        for number, script in enumerate(scripts, 1)
    ]


def _failures(failures: object, name: str) -> list[list[object]]:
    if not isinstance(failures, list) or not all(
        isinstance(failure, dict) and isinstance(failure.get("before", []), list)
        for failure in failures
    ):
        raise InputError(f"{name}: a report's failures must be a list of objects with requests")
    return [[*failure.get("before", []), failure.get("request")] for failure in failures]


def _case(request: object, place: str, name: str) -> Case:
    try:
        return Case(f"{RULE}/{place}", RULE, read_request(request))
    except InputError as error:
        raise InputError(f"{name}: request {place}: {error}") from None
