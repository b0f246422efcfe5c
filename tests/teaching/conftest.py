"""Each test that takes `browser` runs in Chromium and in Firefox, and fails on any script error."""

import pytest

from tests.teaching.browser import chromium, firefox


@pytest.fixture(scope="package", params=[chromium, pytest.param(firefox, marks=pytest.mark.slow)])
def running(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as browser:
        yield browser


@pytest.fixture
def browser(running):
    yield running
    assert running.complaints() == []
