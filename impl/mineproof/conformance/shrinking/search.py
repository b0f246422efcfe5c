"""Hypothesis looks past the point where no single step helps, and shrinks what it finds.

Every number that is drawn stays below 100. Above that, Hypothesis mixes in constants from whichever
modules happen to be loaded, and the same seed would not give the same result.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import reduce
from random import Random
from tempfile import TemporaryDirectory

from hypothesis import HealthCheck, Phase, Verbosity, configuration, find, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample

from mineproof.conformance.shrinking import sketch as edits
from mineproof.conformance.shrinking.passes import Editor
from mineproof.conformance.shrinking.sketch import LISTS, Edit, Item, Sketch
from mineproof.conformance.shrinking.trial import Script, Trial, size

LARGEST_DRAWN = 99
LARGEST_NEW_SIDE = 7
EXAMPLES_FOR_A_CELL = 30
MOST_EXAMPLES = 600


def search(trial: Trial, seed: int) -> None:
    """Tries several edits at once, and other small boards altogether."""
    start = trial.best
    following, fixed = (Editor(trial, range(len(start)), follows) for follows in (True, False))
    sketch = following.sketch()
    cells = max(sketch.sides[0], 1) * max(sketch.sides[1], 1)
    scripts = st.one_of(
        _new_boards(sketch).map(lambda new: following.edited(start, lambda _: new)),
        _several_edits(sketch).map(lambda edit: following.edited(start, edit)),
        _several_edits(fixed.sketch()).map(lambda edit: fixed.edited(start, edit)),
    )
    chosen = settings(
        settings.get_profile("default"),
        max_examples=min(EXAMPLES_FOR_A_CELL * cells, MOST_EXAMPLES),
        phases=[Phase.generate, Phase.shrink],
        database=None,
        deadline=None,
        verbosity=Verbosity.quiet,
        suppress_health_check=list(HealthCheck),
    )

    def smaller_and_fails(script: Script) -> bool:
        return size(script) < size(start) and trial.fails(script)

    # The trial keeps the smallest script that it is shown, so the result is not needed.
    with _no_litter(), suppress(NoSuchExample):
        find(scripts, smaller_and_fails, settings=chosen, random=Random(seed))


@st.composite
def _new_boards(draw: st.DrawFn, like: Sketch) -> Sketch:
    """A sketch that follows its mines, is no larger than `like`, and has no other extras."""
    cells = max(like.sides[0] * like.sides[1], 1)
    rows = draw(st.integers(1, min(cells, LARGEST_NEW_SIDE)))
    widest = min(cells // rows, LARGEST_NEW_SIDE)
    cols = draw(st.integers(max(widest // 2, 1), widest))
    extras = [name for name in ("flags", "safe") if like.lists[name]]
    contents = st.sampled_from(["hidden", "hidden", "mines", "clues", "clues", *extras])
    lists: dict[str, tuple[Item, ...]] = dict.fromkeys(LISTS, ())
    for row in range(rows):
        for col in range(cols):
            content = draw(contents)
            if content != "hidden":
                lists[content] += ((row, col, 0) if content == "clues" else (row, col),)
    lists["mines"] += lists["flags"]
    board = Sketch((rows, cols), lists, None if like.total is None else 0, follows_mines=True)
    return draw(_edits(board))(board) if draw(st.integers(0, 2)) == 2 else board


def _several_edits(sketch: Sketch) -> st.SearchStrategy[Edit]:
    def in_turn(chosen: list[Edit]) -> Edit:
        return lambda start: reduce(lambda edited, edit: edit(edited), chosen, start)

    return st.lists(_edits(sketch), min_size=1, max_size=4).map(in_turn)


@st.composite
def _edits(draw: st.DrawFn, sketch: Sketch) -> Edit:
    def below(limit: int) -> int:
        return draw(st.integers(0, min(max(limit - 1, 0), LARGEST_DRAWN)))

    sort, axis = draw(st.sampled_from(["cut", "drop", "move", "count", "total"])), below(2)
    if sort == "cut":
        line = below(sketch.sides[axis])
        return edits.cut(axis, line, line + 1)
    if sort == "total" and sketch.total is not None:
        return edits.set_total(sketch.total + draw(st.sampled_from([-1, 1, -2])))
    if sort == "count":
        count = below(3) - 1 if sketch.follows_mines else below(10)
        return edits.change("clues", below(len(sketch.lists["clues"])), 2, count)
    name = draw(st.sampled_from([name for name in LISTS if sketch.lists[name]] or LISTS))
    entry = below(len(sketch.lists[name]))
    if sort == "move":
        return edits.change(name, entry, axis, below(sketch.sides[axis]))
    return edits.drop(name, entry, entry + 1)


@contextmanager
def _no_litter() -> Iterator[None]:
    """Hypothesis keeps a cache in the working directory, which is the user's."""
    # Hypothesis has no public way to ask whether the caller has chosen a folder.
    chosen = vars(configuration).get("__hypothesis_home_directory")
    with TemporaryDirectory() as home:
        configuration.set_hypothesis_home_dir(home)
        try:
            yield
        finally:
            configuration.set_hypothesis_home_dir(chosen)
