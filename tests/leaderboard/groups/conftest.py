import pytest

from leaderboard.models import Group
from tests.leaderboard.world import client_of, guest


@pytest.fixture
def owner(today):
    return guest("Owner")


@pytest.fixture
def group(owner):
    client_of(owner).post("/groups/", {"name": " Card  club ", "own_name": owner.name})
    return Group.objects.get(name="Card club")
