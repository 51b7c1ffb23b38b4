import pytest

from canfield_site import wiring
from tests.races.stage import Clock, Stage


@pytest.fixture
def time(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def stage(db, time, settings, monkeypatch):
    monkeypatch.setattr(wiring.outages, "_well_at", None)
    settings.CANFIELD_LIMITS = False
    return Stage(time, "Ann", "Bob", "Cy")
