"""What players and generators share: the hello, and one reply for each request."""

import json
import sys


class TooHard(Exception):
    """The search reached its limit, which says nothing about the answer."""


class Solver:
    """A subclass names its op, and has a method of that name."""

    op = None

    def contract(self):
        return {"ops": [self.op]}

    def main(self, terms):
        for line in sys.stdin:
            request = json.loads(line)
            reply = self.reply(request)
            print(json.dumps(reply | terms if request["op"] == "hello" else reply), flush=True)

    def reply(self, request):
        if request["op"] == "hello":
            return {"protocol": 1, "name": type(self).__name__, "version": "1", **self.contract()}
        if request["op"] != self.op:
            return {"id": request.get("id"), "error": f"the only op is {self.op}"}
        try:
            return {"id": request.get("id"), **getattr(self, self.op)(request)}
        except TooHard as reason:
            return {"id": request.get("id"), "unsupported": str(reason)}
