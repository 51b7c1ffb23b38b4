import pytest

from tests.races.stage import Clock, Stage


@pytest.fixture
def time(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def stage(db, time, settings):
    settings.CANFIELD_LIMITS = False
    return Stage(time, "Ann", "Bob", "Cy")
