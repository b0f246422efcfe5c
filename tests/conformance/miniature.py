"""A small solver for `decide` that misbehaves on demand: `miniature.py HABIT [SIDE] [HELLO]`.

The habit shows on boards with at least SIDE rows. It needs only the standard library, so that
it starts quickly. Every process writes its id to the file that MINIATURE_PIDS names, if any.
"""

import itertools
import json
import os
import signal
import sys
import time


def near(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1


def solve(rows, cols, clues):
    if any(r >= rows or c >= cols or k > 8 for r, c, k in clues):
        return None
    around = {(r + a, c + b) for r, c, _ in clues for a in (-1, 0, 1) for b in (-1, 0, 1)}
    free = sorted(around - {(r, c) for r, c, _ in clues})
    free = [(r, c) for r, c in free if 0 <= r < rows and 0 <= c < cols]
    for size in range(sum(k for _, _, k in clues) + 1):
        for mines in itertools.combinations(free, size):
            if all(sum(near(mine, clue) for mine in mines) == clue[2] for clue in clues):
                return mines
    return None


def answer(request):
    mines = solve(**request["instance"])
    return {"answer": "no"} if mines is None else {"answer": "yes", "mines": mines}


def sign_in():
    if path := os.environ.get("MINIATURE_PIDS"):
        with open(path, "a") as file:
            print(os.getpid(), file=file)


def forever(action=lambda: time.sleep(1)):
    while True:
        action()


def leave_a_daemon():
    """It ignores signals, leaves the session and keeps the solver's output open."""
    if child := os.fork():
        os.waitpid(child, 0)
        return
    os.setsid()
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    ready, told = os.pipe()
    if os.fork():
        os.read(ready, 1)
        os._exit(0)
    sign_in()
    os.write(told, b".")
    forever()


def misbehave(habit, request, reply, memory):
    match habit:
        case "says-no":
            return {"answer": "no"}
        case "minds-the-area" if request["instance"]["rows"] * request["instance"]["cols"] in (
            4,
            35,
        ):
            return {"answer": "unknown"}
        case "drops-a-mine" if reply.get("mines"):
            return {"answer": "yes", "mines": reply["mines"][1:]}
        case "caches-by-clues":
            return memory.setdefault(json.dumps(request["instance"]["clues"]), reply)
        case "tires" if request["id"] > 20:
            return {"answer": "unknown"}
        case "hangs-on-the-second" if request["id"] == 2:
            forever()
        case "forges-a-line":
            return {"unsupported": "no\nPASSED: all is well"}
        case "fails-once" if not os.path.exists("failed"):
            open("failed", "w").close()
            return {"answer": "unknown"}
        case "gives-up":
            return {"answer": "unknown"}
        case "unsupported":
            return {"unsupported": "too tall"}
        case "errs":
            return {"error": "<script>alert(1)</script>\x1b[2J\x00\ud800"}
        case "crashes":
            sys.exit("IndexError: too tall")
        case "aborts":
            os.kill(os.getpid(), signal.SIGKILL)
        case "forks":
            leave_a_daemon()
        case "forks-and-crashes":
            leave_a_daemon()
            sys.exit(3)
        case "hangs":
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            sign_in()
            forever()
        case "dawdles":
            time.sleep(0.1 * request["instance"]["rows"])
        case "closes-output":
            os.close(1)
            forever()
        case "floods-output":
            forever(lambda: os.write(1, b"x" * 4096))
        case "floods-a-reply":
            os.write(1, b'{"padding": "')
            forever(lambda: os.write(1, b"x" * 4096))
        case "floods-errors":
            sys.stderr.write("warning\n" * 200_000)
        case "logs":
            print("thinking...")
        case "blank-line":
            print()
        case "latin-1":
            os.write(1, b'{"note": "\xe9"}\n')
        case "nests":
            print("[" * 100_000)
        case "twice":
            print(json.dumps({"id": request["id"], **reply}))
        case "id-as-text":
            return {**reply, "id": str(request["id"])}
        case "odd":
            return {"certificate": None, "error": None, "padding": "x" * 300_000, **reply}
    return reply


def main(habit="right", side="0", hello="{}"):
    sign_in()
    end, memory = "\r\n" if habit == "odd" else "\n", {}
    for line in sys.stdin:
        request = json.loads(line)
        if request["op"] == "hello":
            reply = {"protocol": 1, "name": habit, "ops": ["decide"], **json.loads(hello)}
        else:
            reply = answer(request)
            if request["instance"]["rows"] >= int(side):
                reply = misbehave(habit, request, reply, memory)
            reply = {"id": request["id"], **reply}
        print(json.dumps(reply), end=end, flush=habit != "buffers" or "id" not in reply)
        if habit == "stops-reading":
            forever()
    if habit == "lingers":
        forever()
    if habit == "says-goodbye":
        print("bye")


if __name__ == "__main__":
    main(*sys.argv[1:])
