"""Writes the command that shows a failure again, and reads what that command is given."""

from collections.abc import Sequence

from mineproof.base.files import name_of, read_text
from mineproof.base.jsontext import decimal, dumps, loads
from mineproof.base.stored import stored_version
from mineproof.conformance.ops import read_request
from mineproof.conformance.protocol.request import Case, Request
from mineproof.conformance.reports.results import REPORT_VERSION, Source
from mineproof.conformance.run.settings import DEFAULT_TIMEOUT, Settings
from mineproof.conformance.transport.commands import WINDOWS, join_command
from mineproof.errors import InputError

RULE = "replay"
LONGEST_INLINE = 4000
"""Characters of JSON. Past this, the command names the case or the run, which a seed fixes."""


def replay_command(
    script: Sequence[Request], alone: Case | None, settings: Settings, source: Source
) -> str:
    """A shell command. It holds the script itself unless that is very long.

    `alone` is a case that is known to fail in this way with no other before it, if there is one.
    """
    requests = [request.to_replay_json() for request in script]
    inline = dumps(requests if len(requests) > 1 else requests[0])
    inline = inline.replace(", ", ",").replace(": ", ":")
    if WINDOWS and "'" not in inline:
        inline = inline.replace('"', "'")  # Windows PowerShell would drop the double quotes.
    if len(inline) <= LONGEST_INLINE or source != "suite":
        words = ["--replay", inline]
    else:
        words = ["--seed", decimal(settings.seed)]
        words += [f"--only={pattern}" for pattern in ([alone.id] if alone else settings.only)]
        if settings.hard:
            words.append("--hard")
        if settings.keep_going and not alone:
            words.append("--keep-going")
        if settings.budget and not alone:
            words += ["--budget", f"{settings.budget:g}"]
    if settings.timeout != DEFAULT_TIMEOUT:
        words += ["--timeout", f"{settings.timeout:g}"]
    return join_command(["mineproof", "conform", *words, *settings.solver_words])


def read_scripts(source: str) -> list[list[Case]]:
    """Cases for one process each, from JSON or from a file of it.

    The JSON is a request, a list of requests to send in order, or a report. On a command line it
    may have single quotes throughout.
    """
    inline = source.lstrip()[:1] in ("{", "[")
    name = "--replay" if inline else name_of(source)
    if inline and '"' not in source:
        source = source.replace("'", '"')
    content = loads(source if inline else read_text(source), name)
    if isinstance(content, dict) and "op" not in content and "version" in content:
        stored_version(content, REPORT_VERSION, name, "report")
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
        isinstance(failure, dict)
        and all(isinstance(failure.get(field, []), list) for field in ("before", "script"))
        for failure in failures
    ):
        raise InputError(f"{name}: a report's failures must be a list of objects with requests")
    return [f.get("script") or [*f.get("before", []), f.get("request")] for f in failures]


def _case(request: object, place: str, name: str) -> Case:
    try:
        return Case(f"{RULE}/{place}", RULE, read_request(request))
    except InputError as error:
        raise InputError(f"{name}: request {place}: {error}") from None
