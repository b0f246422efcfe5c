"""The level of deduction that a solver was seen to meet, whatever its contract promises."""

import textwrap
from typing import NamedTuple

from mineproof.conformance.protocol.request import Json, Request


class MissedBoard(NamedTuple):
    """A board on which the solver falls short of a level."""

    level: str
    reason: str
    request: Request
    board: str
    proof: str


class LevelMet(NamedTuple):
    """How much one op deduced, on the cases that were run."""

    op: str
    meets: str | None
    sound: bool = True
    """A solver that names a cell falsely meets no level."""
    missed: MissedBoard | None = None
    """The smallest board that it misses at the next level."""

    def to_json(self) -> Json:
        """The level as the JSON report holds it."""
        missed = self.missed and self.missed._asdict() | {"request": self.missed.request.to_json()}
        return {"meets": self.meets, "sound": self.sound, "misses": missed}

    def headline(self) -> str:
        """The level, and what the solver misses at the next."""
        if not self.sound:
            return f"{self.op} meets no level of deduction, as it makes false claims."
        met = f"meets the level {self.meets}" if self.meets else "meets no level of deduction"
        if self.missed is None:
            return f"{self.op} {met}."
        return f"{self.op} {met}. It falls short of {self.missed.level} here: {self.missed.reason}."

    def text(self) -> str:
        """The headline, with the board and its proof."""
        details = [self.missed.board, self.missed.proof] if self.missed else []
        return "\n\n".join([self.headline(), *(textwrap.indent(part, "   ") for part in details)])
