import secrets

import pytest
from django.contrib.auth.models import User
from django.test import Client

from game import days
from game.limits import rates
from tests.leaderboard.world import PASSWORD
from tests.support.dates import NOON
from tests.support.stopped_clock import stop_clock


@pytest.fixture(autouse=True)
def no_limits(settings):
    settings.CANFIELD_LIMITS = False


@pytest.fixture
def limits(settings, no_limits):
    settings.CANFIELD_LIMITS = True
    rates._in_process.storage.reset()


@pytest.fixture
def today(db, monkeypatch):
    """Stops the clock."""
    stop_clock(monkeypatch, NOON)
    return days.today()


@pytest.fixture
def operator(db):
    client = Client()
    client.force_login(User.objects.create_superuser(secrets.token_hex(4), password=PASSWORD))
    return client
