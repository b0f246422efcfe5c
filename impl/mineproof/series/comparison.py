"""Whether two players really differ, from their reports on the same games."""

import textwrap
from collections.abc import Iterator
from itertools import zip_longest
from statistics import fmean
from typing import Any, NamedTuple

from mineproof.base.jsontext import dumps
from mineproof.base.stored import stored_version
from mineproof.base.terminal import one_line, plural, printable, shortened
from mineproof.conformance.protocol.request import Json
from mineproof.errors import InputError
from mineproof.formats.drawing import draw
from mineproof.formats.instance_json import natural, position_to_json
from mineproof.games.rules import Size, check_size
from mineproof.series.estimates import paired_interval
from mineproof.series.stored import VERSION, unpacked
from mineproof_certificates.refusal import show_cell
from mineproof_spec import Position

MUST_AGREE = ("rows", "cols", "total", "seed", "start", "weighted")
PARTINGS_LISTED, PARTINGS_SHOWN = 20, 3


class StoredSeries(NamedTuple):
    """A report of `play`, read back."""

    name: str
    fields: Json
    size: Size
    games: list[Json]


class Parting(NamedTuple):
    """The first position of a game at which two players do not guess alike."""

    game: int
    position: Position
    guesses: list[Json | None]
    """Each player's `cell` and `risk`, or None for one that made no guess at this position."""
    weights: list[float]


class Comparison:
    """Two series, paired by game. A difference is the second player's figure less the first's."""

    def __init__(self, first: StoredSeries, second: StoredSeries) -> None:
        for field in MUST_AGREE:
            if (one := first.fields.get(field)) != (other := second.fields.get(field)):
                values = " and ".join(shortened(dumps(value), 40) for value in (one, other))
                names = f"{first.name} and {second.name}"
                raise InputError(f"{names} cannot be compared: they differ in {field} ({values})")
        self.sides = first, second
        self.pairs = list(zip(first.games, second.games, strict=False))
        if not self.pairs:
            raise InputError(f"{second.name if first.games else first.name} has no finished game")
        self.differences = [b["weight"] - a["weight"] for a, b in self.pairs]
        self.rates = [fmean(pair[side]["weight"] for pair in self.pairs) for side in (0, 1)]
        self.interval = paired_interval(self.differences)
        parted = [n for n, (a, b) in enumerate(self.pairs) if a["guesses"] != b["guesses"]]
        self.games_parted = len(parted)
        parted.sort(key=lambda number: -abs(self.differences[number]))
        self.partings = list(map(self._parting, parted[:PARTINGS_LISTED]))

    @property
    def differ(self) -> bool:
        """Whether the interval leaves out 0."""
        return not self.interval[0] <= 0 <= self.interval[1]

    def to_json(self) -> Json:
        """The comparison for a program."""
        return {
            "kind": "play",
            "games": len(self.pairs),
            "players": [side.fields.get("player") for side in self.sides],
            "win_rates": self.rates,
            "difference": fmean(self.differences),
            "interval": self.interval,
            "differ": self.differ,
            "games_parted": self.games_parted,
            "partings": [
                parting._asdict() | {"position": position_to_json(parting.position)}
                for parting in self.partings
            ],
        }

    def text(self) -> str:
        """The comparison for a person. The verdict comes last."""
        parts = [*map(_parting_text, self.partings[:PARTINGS_SHOWN]), "\n".join(self._figures())]
        return printable("\n\n".join(parts))

    def _figures(self) -> Iterator[str]:
        games = plural(len(self.pairs), "game")
        for letter, side, rate in zip("AB", self.sides, self.rates, strict=True):
            player = shortened(one_line(f"{side.fields.get('player')} ({side.name})"), 200)
            yield f"{letter}: {player} wins {rate:.2%}"
            if more := len(side.games) - len(self.pairs):
                yield f"   Its last {plural(more, 'game')} had no partner, and did not count."
        yield f"Their first clicks or guesses part in {self.games_parted:,} of {games}."
        mean, low, high = (100 * value for value in (fmean(self.differences), *self.interval))
        yield f"B less A: {mean:+.2f} points (95% interval {low:+.2f} to {high:+.2f})"
        if self.differ:
            yield f"{'B' if mean > 0 else 'A'} is the better player on these boards."
        else:
            yield "These games show no real difference."

    def _parting(self, number: int) -> Parting:
        """Of two guesses at different positions, the one with fewer clues came first."""
        games = self.pairs[number]
        pair = next(p for p in zip_longest(*(game["guesses"] for game in games)) if p[0] != p[1])
        positions = [
            guess and _position(guess, side, number)
            for guess, side in zip(pair, self.sides, strict=True)
        ]
        earliest = min(filter(None, positions), key=lambda position: len(position.instance.clues))
        guesses = [
            {"cell": guess[:2], "risk": guess[2]} if position == earliest else None
            for guess, position in zip(pair, positions, strict=True)
        ]
        return Parting(number, earliest, guesses, [game["weight"] for game in games])


def read_series(content: Json, name: str) -> StoredSeries:
    """Checks the shape of a stored report of `play`."""
    if not isinstance(content.get("each_game"), list):
        raise InputError(f"{name}: it does not list its games; write it with `play --report`")
    stored_version(content, VERSION, name, "report")
    size = Size(*(natural(content.get(f), f"{name}: {f}") for f in ("rows", "cols", "total")))
    check_size(size)
    for number, game in enumerate(content["each_game"]):
        if not _is_game(game):
            raise InputError(f"{name}: each_game[{number}] must have a weight and its guesses")
    return StoredSeries(name, content, size, content["each_game"])


def _is_game(game: object) -> bool:
    match game:
        case {"weight": int(weight) | float(weight), "guesses": list(guesses)}:
            return 0 <= weight <= 1 and all(map(_is_guess, guesses))
    return False


def _is_guess(guess: object) -> bool:
    match guess:
        case [int(), int(), int(risk) | float(risk), str()]:
            return 0 <= risk <= 1
    return False


def _position(guess: list[Any], series: StoredSeries, number: int) -> Position:
    try:
        return unpacked(guess[3], series.size)
    except ValueError:
        raise InputError(f"{series.name}: a position of each_game[{number}] is damaged") from None


def _parting_text(parting: Parting) -> str:
    choices = []
    for letter, guess, weight in zip("AB", parting.guesses, parting.weights, strict=True):
        choice = "makes no guess here"
        if guess is not None:
            choice = f"opens {show_cell(guess['cell'])} at a risk of {guess['risk']:.1%}"
        ending = {0.0: "loses", 1.0: "wins"}.get(weight, f"ends with the weight {weight:.3f}")
        choices.append(f"{letter} {choice}, and {ending}.")
    head = f"In game {parting.game}, {' '.join(choices)}"
    if not parting.position.instance.clues:
        return f"{head} That is the first click."
    return f"{head}\n\n{textwrap.indent(draw(parting.position), '  ')}"
