import pytest

from tests.browser.support.situations import seat


@pytest.fixture
def device():
    """A test of input or layout asks for `BOTH_DEVICES` instead."""
    return "phone"


@pytest.fixture
def table_at(visit, shared_server):
    """A new visitor, at the table in a Situation."""
    return lambda situation, *arguments, **options: seat(
        visit(shared_server, *arguments, **options), shared_server, situation
    )
