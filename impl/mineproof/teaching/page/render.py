"""Fills the template, with its styles and scripts inlined so that the page is one file."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

PACKAGE = "mineproof.teaching.page"
STYLES = ("page.css", "panels.css", "board.css", "diagram.css")
VIEWS = ("formula", "witness", "verifier", "bits", "answer", "chances")
SCRIPTS = (
    *("verifier.js", "words.js", "elements.js", "attempt.js"),
    *("board.js", "viewport.js", "diagram.js"),
    *(f"view-{view}.js" for view in VIEWS),
    "main.js",
)


def render(**values: object) -> str:
    """The page. Its policy lets the browser run this very script, and fetch nothing."""
    environment = Environment(
        loader=PackageLoader(PACKAGE, "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["grouped"] = _grouped
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    style, script = _joined(STYLES), '"use strict";\n' + _joined(SCRIPTS)
    policy = (
        f"default-src 'none'; img-src data:; style-src {_hash(style)}; script-src {_hash(script)}"
    )
    template = environment.get_template("page.html.jinja")
    return template.render(values, style=style, script=script, policy=policy)


def _grouped(n: int) -> str:
    """As the scripts write numbers: commas are kept for cells."""
    return f"{n:,}".replace(",", "\N{NARROW NO-BREAK SPACE}") if n > 9999 else str(n)


def _joined(names: tuple[str, ...]) -> str:
    return "\n".join((files(PACKAGE) / "assets" / name).read_text("utf-8") for name in names)


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
