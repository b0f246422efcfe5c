"""Runs an adapter, from a command line that this package made: `HELLO KIND ARGUMENT...`."""

import json
import sys
from importlib import import_module

from mineproof.conformance import adapters
from mineproof.conformance.adapters.loop import Adapter, claim_streams, converse
from mineproof.conformance.protocol.request import Json
from mineproof.errors import InputError


def load(hello: Json, kind: str, *words: str) -> Adapter:
    """Imports only the adapter that is asked for, since it starts again after every crash."""
    if kind == "function":
        from mineproof.conformance.adapters.function import function_adapter

        return function_adapter(words[0], hello.get("ops"))
    if kind == "cs50":
        from mineproof.conformance.adapters.cs50 import cs50_adapter

        return cs50_adapter(words[0])
    if kind == "one-shot":
        from mineproof.conformance.adapters.one_shot import one_shot_adapter

        return one_shot_adapter(words[1:], board_format=words[0])
    if kind == "dimacs":
        from mineproof.conformance.adapters.dimacs import dimacs_adapter

        return dimacs_adapter(words)
    module, factory = adapters.SOLVERS[words[0]].factory.split(":")
    adapter: Adapter = getattr(import_module(f"{adapters.__name__}.{module}"), factory)()
    return adapter


def main(hello_text: str, *words: str) -> int:
    """Answers requests until they end. An adapter that cannot load says why and exits with 2."""
    requests, replies = claim_streams()
    hello = json.loads(hello_text)
    try:
        adapter = load(hello, *words)
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    converse(adapter.with_hello(hello), requests, replies)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
