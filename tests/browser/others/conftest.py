import pytest

from tests.browser.others import engines
from tests.browser.others.driven_table import DrivenTable


@pytest.fixture(scope="module", params=[engines.firefox, engines.webkit])
def driver(request):
    with request.param() as started:
        yield started


@pytest.fixture(scope="module")
def site(module_serve):
    return module_serve(DJANGO_SETTINGS_MODULE="tests.browser.others.watched_site")


@pytest.fixture
def line(line_to, site):
    """Its port is new for each test, so the browser starts with empty storage."""
    return line_to(site)


@pytest.fixture
def device():
    return "desktop"


@pytest.fixture
def table(driver, line, device):
    visitor = DrivenTable(driver, line.url, device)
    yield visitor
    try:
        assert visitor.faults() == []
    finally:
        driver.delete_all_cookies()
        driver.get("about:blank")
