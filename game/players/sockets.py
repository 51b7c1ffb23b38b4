"""Closing the sockets of a browser or a player who is no longer who they were."""

from game import clock
from game.models import SocketEnding

IDENTITY_CHANGED = 4001
SIGNED_OUT = 4002


def end_sockets(code: int, *, browser: str | None = None, player_id: int | None = None) -> None:
    """On every worker, once the current transaction commits. The wiring announces the stored order."""
    holder = f"browser:{browser}" if browser else f"player:{player_id}"
    SocketEnding.objects.create(made_at=clock.now(), notice={"code": code, "holders": [holder]})
