"""Starts a solver for the first time, and reads its contract."""

from collections.abc import Sequence

from mineproof.conformance.contract import Contract
from mineproof.conformance.protocol.faults import Kind
from mineproof.conformance.transport.commands import require_runnable
from mineproof.conformance.transport.session import Exchange, Session
from mineproof.errors import InputError

STDERR_LINES = 12
PROTOCOL_ADVICE = """A solver reads a line of JSON, and answers at once with a line of JSON.
`mineproof serve --starter python` prints one that works. For a solver that does not speak the
protocol, see --function, --one-shot and --dimacs."""


def greet(command: Sequence[str], timeout: float, timeout_option: str = "--timeout") -> Contract:
    """The solver's contract, or `InputError` with all that is known of why there is none."""
    require_runnable(command)
    with Session(command) as session:
        hello = session.greet(timeout)
    if hello.fault is not None:
        lines = [f"the hello failed: {hello.fault.reason}"]
        if hello.fault.kind == Kind.HANG:
            lines.append(f"If the solver is slow to start, give it longer with {timeout_option}.")
        raise InputError("\n".join([*lines, _last_errors(hello) or PROTOCOL_ADVICE]))
    try:
        return Contract.from_hello(hello.reply)
    except InputError as error:
        raise InputError(f"the hello failed: {error}") from None


def _last_errors(hello: Exchange) -> str:
    lines = hello.stderr.strip().splitlines()[-STDERR_LINES:]
    return "\n  ".join(["Its standard error ends:", *lines]) if lines else ""
