import pytest
from django.dispatch import Signal

from game.duels import deciding
from tests.duels.ring import Ring
from tests.races.stage import Clock, person


@pytest.fixture
def ring(db, monkeypatch, settings):
    settings.CANFIELD_LIMITS = False
    # The clock leaps, which the watch would take for an outage.
    monkeypatch.setattr(deciding, "before_deciding", Signal())
    time = Clock(monkeypatch)
    # An exact noon, so that no test meets midnight, and whole seconds stay whole.
    time.wall = time.wall // 86_400 * 86_400 + 43_200
    return Ring(time)


@pytest.fixture
def ann(ring):
    return person("Ann")


@pytest.fixture
def bob(ring):
    return person("Bob")


@pytest.fixture
def cy(ring):
    return person("Cy")
