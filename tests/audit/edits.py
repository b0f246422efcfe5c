"""Our own statement, its edits, and the statements written from scratch. All are model-labelled."""

import tomllib
from pathlib import Path
from typing import NamedTuple

DATA = Path(__file__).parent / "data"
FROM_SCRATCH = DATA / "from_scratch"
STATEMENT = (DATA / "Statement.lean").read_text(encoding="utf-8")


class Edit(NamedTuple):
    name: str
    changes: str
    source: str

    @property
    def verdicts(self):
        """The right verdicts on the language and on the theorem."""
        return tuple("differs" if self.changes == p else "same" for p in ("language", "theorem"))


def replaced(text, *replacements):
    for old, new in replacements:
        assert old in text, f"{old!r} is not there to replace"
        text = text.replace(old, new)
    return text


def labelled_in(folder):
    """The statements in a folder, where each file's name says whether it has a slip."""
    changes = {"right": "nothing", "slip": "language"}
    return [
        Edit(file.stem, changes[file.name.split("_")[0]], file.read_text(encoding="utf-8"))
        for file in sorted(folder.glob("*.lean"))
    ]


EDITS = [
    Edit(name, changes, replaced(STATEMENT, *replacements))
    for changes, edits in tomllib.loads((DATA / "edits.toml").read_text(encoding="utf-8")).items()
    for name, replacements in edits.items()
]
