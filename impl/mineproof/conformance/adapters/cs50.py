"""A solution of the Minesweeper project of CS50's course on AI, as a player.

The course asks for the level `subset` on an 8x8 board, and does not tell the player the total.
"""

from typing import Any

from mineproof.conformance.adapters.loop import Adapter
from mineproof.conformance.adapters.results import as_reply
from mineproof.conformance.adapters.user_code import call, load_module, seed_chance
from mineproof.conformance.protocol.request import Json
from mineproof.errors import InputError

METHODS = ("add_knowledge", "make_safe_move", "make_random_move")
CONTRACT = {"ops": ["move"], "deduces": "subset", "sizes": [[8, 8]]}


def cs50_adapter(source: str) -> Adapter:
    """Each game gets a new `MinesweeperAI`. Its safe moves and its `mines` count as claims."""
    player_class = getattr(load_module(source), "MinesweeperAI", None)
    if not isinstance(player_class, type):
        raise InputError(f"{source} has no class called MinesweeperAI")
    for method in METHODS:
        if not hasattr(player_class, method):
            raise InputError(f"{source}: MinesweeperAI has no method called {method}")
    players: dict[int, Any] = {}

    def answer(request: Json) -> Json:
        instance, game = request["instance"], request["game"]
        seed_chance(request)
        if game not in players:
            players.clear()
            players[game] = call(player_class, height=instance["rows"], width=instance["cols"])
        player = players[game]
        for row, col, count in request["new"]:
            call(player.add_knowledge, (row, col), count)
        safe = call(player.make_safe_move)
        cell = call(player.make_random_move) if safe is None else safe
        cells = [] if cell is None else [cell]
        flags = getattr(player, "mines", ())
        return as_reply("move", {"open": cells, "certain": safe is not None, "flags": flags})

    return Adapter({"name": source, **CONTRACT}, answer)
