import pytest
from playwright.sync_api import expect

from tests.browser.support.line import Line
from tests.browser.support.profiles import DEVICES, PATIENCE_MS, new_profile
from tests.browser.support.table_page import TablePage
from tests.support.programs import require

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def chromium(playwright):
    browser = playwright.chromium.launch(executable_path=require("headless-chromium"), args=["--disable-gpu"])
    yield browser
    browser.close()


@pytest.fixture
def visit(chromium):
    """Makes visitors, each with a profile of their own: visit(server, device="phone", language="nl").

    Motion is reduced unless `reduced_motion="no-preference"` is given, and the service worker, which fetches every file
    again, is blocked unless `service_workers="allow"` is. Other options go to Playwright's context too.
    """
    contexts, faults = [], []

    def new_visitor(server, device="desktop", language="en", **options):
        options.setdefault("service_workers", "block")
        contexts.append(new_profile(chromium, server.url, faults, device, language, **options))
        return TablePage(contexts[-1].new_page(), touch="has_touch" in DEVICES[device])

    yield new_visitor
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def line_to():
    """Lays lines that a test can slow down or break: visit(line_to(server, round_trip_ms=200))."""
    lines = []

    def new_line(server, **options):
        lines.append(Line(server, **options))
        return lines[-1]

    yield new_line
    for line in lines:
        line.close()
