import pytest

from game import clock, days
from game.models import DailyDeal
from tests.leaderboard.world import DECK
from tests.races.stage import Clock


@pytest.fixture
def time(db, monkeypatch, settings):
    """A clock that the test moves, from six in the morning. The day's deal is number 13."""
    settings.CANFIELD_LIMITS = False
    stopped = Clock(monkeypatch)
    stopped.wall = clock.now().replace(hour=6, microsecond=0).timestamp()
    DailyDeal.objects.create(day=days.today(), deck=DECK, solution="D")
    return stopped
