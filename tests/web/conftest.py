"""Fixtures for the tests that drive a real browser."""

import pytest

from tests.harness.browsers import DEVICES, Tab, chromium, free_port


@pytest.fixture(scope="module")
def browser():
    """Provide one Chromium for all the tests in one file."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_tab(browser):
    """Provide a function that opens a tab. The test fails if any tab has had a script error.

    A tab shares the cookies of the tab `beside`, if one is given. `prepare` is called with its context first.
    """
    tabs = []

    def start(url, device="phone", beside=None, prepare=None, **options):
        context = beside.context if beside else browser.new_context(**DEVICES[device], **options)
        if prepare:
            prepare(context)
        tab = Tab(context, url)
        tabs.append(tab)
        return tab

    yield start
    for tab in tabs:
        tab.context.close()
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture
def host(start_host):
    """Provide a host process whose web port stays the same across restarts."""
    return start_host("--web", str(free_port()))
