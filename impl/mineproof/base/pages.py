"""Fills in the template of a report page."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from mineproof.base.terminal import printable


def render_page(package: str, template: str, **values: object) -> str:
    """The page, in which every value is escaped, so that a solver's words stay text."""
    environment = Environment(
        loader=PackageLoader(package, "."),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(template).render(**values) + "\n"
