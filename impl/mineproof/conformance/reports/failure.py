"""One failure of a report: what it holds, its JSON, and its words."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field

from mineproof.base.jsontext import dumps
from mineproof.base.terminal import one_line, plural, printable
from mineproof.conformance.protocol.faults import Kind, abridged
from mineproof.conformance.protocol.request import Case, Json, Request

MOST_IDS = 100
LABEL_WIDTH = 10
LONGEST_JSON = 400
MOST_EARLIER = 4
STDERR_LINES = 10
MOST_LISTED = 10


@dataclass(frozen=True, kw_only=True)
class Failure:
    """One cause, shown by its smallest example."""

    case: str
    """The id of the case that the example was shrunk from."""
    rule: str
    kind: Kind
    cause: str
    """The symptom with nothing of the board in it, which all of `cases` share."""
    reason: str
    request: Request
    before: tuple[Request, ...]
    """What the same process must have been sent first, if the fault is known to depend on that."""
    script: tuple[Request, ...] = field(repr=False)
    """The requests that open the conversations of a replay."""
    reply: object
    """The JSON that came back, the text if it was not JSON, or None."""
    expected: Json | None
    board: str
    """The request's board, drawn."""
    proof: str
    stderr: str
    replay: str
    """A shell command that shows the failure again."""
    shrunk: bool
    minimal: bool
    repeats: bool | None
    """Whether a fresh process did the same again; None if that was not tried."""
    cases: tuple[Case, ...] = field(repr=False)
    """Every case that failed for this cause."""

    def to_json(self) -> Json:
        """The failure as the JSON report holds it. It has a `script` only if that says more."""
        sent = [request.to_json() for request in (*self.before, self.request)]
        script = [request.to_replay_json() for request in self.script]
        *before, request = ({"id": n, **message} for n, message in enumerate(sent, 1))
        fields = vars(self) | {
            "kind": self.kind.value,
            "request": request,
            "before": before,
            "script": script,
            "count": len(self.cases),
            "cases": [case.id for case in self.cases[:MOST_IDS]],
        }
        if script == sent:
            del fields["script"]
        return fields

    def text(self) -> str:
        """The failure as the terminal shows it: a headline, the board, and a line for each fact."""
        lines = [self.headline(), ""]
        if self.board:
            lines += [textwrap.indent(self.board, " " * 3), ""]
        for label, value in self.facts():
            indented = value.replace("\n", "\n" + " " * (3 + LABEL_WIDTH))
            lines.append(f"   {label:<{LABEL_WIDTH}}{indented}")
        return printable("\n".join(lines))

    def headline(self) -> str:
        """The kind and the reason, on one line."""
        return f"{self.kind} in {self.request.op}: {one_line(self.reason)}"

    def facts(self) -> Iterator[tuple[str, str]]:
        """What there is to say of the failure, label by label."""
        if self.kind == Kind.UNEXPECTED_PASS:
            ids = [case.id for case in self.cases[:MOST_LISTED]]
            if len(self.cases) > MOST_LISTED:
                ids.append(f"and {len(self.cases) - MOST_LISTED:,} more")
            yield "cases", "\n".join(ids)
            return
        if len(self.before) > MOST_EARLIER:
            earlier = plural(len(self.before), "earlier request")
            yield "after", f"{earlier} to the same process, ending with"
        for request in self.before[-MOST_EARLIER:]:
            yield "after", _request(request)
        yield "request", _request(self.request)
        if self.expected is not None:
            yield "expected", _reply({k: v for k, v in self.expected.items() if k != "certificate"})
        yield "reply", "none" if self.reply is None else _reply(self.reply)
        yield "proof", self.proof
        if self.expected and self.expected.get("certificate", {}).get("answer") == "count":
            yield "checked", "A count certificate proves the expected reply. --report holds it."
        if self.kind == Kind.HANG:
            yield "advice", "If the solver is only slow, give it longer with --timeout."
        if errors := self.stderr.strip():
            yield "stderr", "\n".join(map(abridged, errors.splitlines()[-STDERR_LINES:]))
        yield "case", self._origin()
        yield "replay", self.replay

    def _origin(self) -> str:
        origin = f"{self.case} (rule {self.rule})"
        if len(self.cases) > 1:
            origin += f" and {len(self.cases) - 1:,} more"
        if self.repeats is False:
            return f"{origin}; a fresh process did not fail again, so the fault comes and goes"
        if not self.shrunk:
            return f"{origin}; not shrunk"
        return f"{origin}; shrunk" if self.minimal else f"{origin}; shrunk as far as time allowed"


def _request(request: Request) -> str:
    return abridged(dumps(request.to_json()), LONGEST_JSON)


def _reply(reply: object) -> str:
    if isinstance(reply, dict) and type(reply.get("id")) is int and len(reply) > 1:
        reply = {name: value for name, value in reply.items() if name != "id"}
    return abridged(reply, LONGEST_JSON) or "an empty line"
