"""Small players that misbehave on demand: `players.py HABIT [HELLO]`.

They use the starter's deduction, which is of the level `single`, and nothing else of mineproof.
"""

import json
import os
import runpy
import sys
import time
from pathlib import Path

STARTERS = Path(__file__).parents[2] / "impl/mineproof/conformance/adapters/starters"


def command(habit="right", **hello):
    return [sys.executable, "-I", "-S", __file__, habit, json.dumps(hello)]


def misbehave(habit, request, reply, memory):
    instance, clues = request["instance"], request["instance"]["clues"]
    shown = {(row, col) for row, col, _ in clues}
    cells = [(r, c) for r in range(instance["rows"]) for c in range(instance["cols"])]
    hidden = [cell for cell in cells if cell not in shown]
    match habit:
        case "always-certain":
            return reply | {"certain": True}
        case "flags-a-guess" if clues and not reply.get("certain"):
            return reply | {"flags": reply["open"]}
        case "first-hidden":
            return {"open": hidden[:1]}
        case "thinks-only-once" if request["new"] != clues:
            return {"open": hidden[:1]}
        case "two-hidden":
            return {"open": hidden[-2:]}
        case "reopens" if len(clues) > 3:
            return {"open": [clues[0][:2]]}
        case "transposes":
            return {"open": [[col, row] for row, col in reply["open"]]}
        case "keeps-flags":
            flags = memory.setdefault((instance["rows"], instance["cols"]), set())
            flags.update(reply.get("flags", ()))
            return reply | {"flags": sorted(flags)}
        case "tires-in-a-game":
            memory[request["game"]] = memory.get(request["game"], 0) + 1
            return {"open": reply["open"][:1] if memory[request["game"]] < 3 else []}
        case "trusts-new":
            seen = memory.setdefault(request["game"], [])
            seen += request["new"]
            assert sorted(seen) == clues and set(request) <= {
                "id",
                "op",
                "game",
                "instance",
                "new",
                "start",
            }
            assert request.get("start") != "opening" or not clues or any(n == 0 for *_, n in clues)
        case "misbehaves-early" if clues:
            if request["game"] == 1:
                os._exit(3)
            if request["game"] == 2:
                time.sleep(99)
            if request["game"] == 3:
                return {"open": [[99, 0]]}
            if request["game"] == 4:
                return {"open": "a1"}
    return reply


def main(habit, hello):
    starter, memory = runpy.run_path(str(STARTERS / "player.py")), {}
    for request in map(json.loads, sys.stdin):
        if request["op"] == "hello":
            reply = starter["HELLO"] | {"name": habit} | json.loads(hello)
        else:
            move = misbehave(habit, request, starter["answer"](request), memory)
            reply = {"id": request["id"], **move}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
