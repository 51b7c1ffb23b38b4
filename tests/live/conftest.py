from tests.leaderboard.conftest import today  # noqa: F401
