"""The conformance suite inside a user's own tests.

    def test_my_solver(assert_conforms):
        assert_conforms(["./my-solver"])

pytest loads this for every project in the environment, so mineproof is imported only when used.
"""

from __future__ import annotations

from collections.abc import Callable
from inspect import getfile
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from mineproof.conformance.reports.report import Report


def pytest_addoption(parser: pytest.Parser) -> None:
    """Adds `--mineproof-seed`."""
    parser.getgroup("mineproof").addoption(
        "--mineproof-seed", type=int, metavar="N", help="the seed for every assert_conforms"
    )


@pytest.fixture
def assert_conforms(pytestconfig: pytest.Config) -> Callable[..., Report]:
    """Tests a solver, and fails with its shrunk counterexamples; else returns the report.

    It takes a command, or a top-level `function` or its `"FILE.py:NAME"` with the fields of its
    `hello`, and the options of `mineproof.conformance.conform`.
    """

    def check(
        command: Any = None,
        *,
        function: str | Callable[..., object] | None = None,
        hello: dict[str, object] | None = None,
        **options: Any,
    ) -> Report:
        from mineproof.conformance import adapters, conform
        from mineproof.conformance.contract import refuse_unknown_fields
        from mineproof.errors import InputError

        __tracebackhide__ = True
        if (command is None) == (function is None) or (hello and function is None):
            raise TypeError("assert_conforms takes a command, or else a function and its hello")
        if (seed := pytestconfig.getoption("mineproof_seed")) is not None:
            options["seed"] = seed
        if callable(function):
            module = function.__module__
            function = f"{module if '.' in module else getfile(function)}:{function.__qualname__}"
        try:
            refuse_unknown_fields(hello or {}, "hello")
            solver = command if function is None else adapters.function_command(function, hello)
            report = conform(solver, **options)
        except InputError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        if not report.passed:
            pytest.fail(report.text(), pytrace=False)
        return report

    return check
