import pytest

from tests.coach.support import wake_coach


@pytest.fixture
def coached(shared_server):
    """A server whose coach has compiled its solver."""
    wake_coach(shared_server)
    return shared_server
