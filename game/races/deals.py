"""What the play socket needs to know about races."""

from game.deals import Deal
from game.models import Player
from game.refusals import NotFound


def race_deal(key: str, player: Player | None) -> Deal:
    """The deal for a racer's first run or restart. Runs inside that transaction, and may raise a Refusal."""
    raise NotFound


def race_is_running(key: str) -> bool:
    return False
