"""Taking a player over while their sockets may be writing."""

import time

from django.db import OperationalError, transaction
from psycopg.errors import LockNotAvailable

from game.models import Player, Run
from game.refusals import Unavailable

PATIENCE_SECONDS = 5
PAUSE_SECONDS = 0.02


def seize(*player_ids: int) -> dict[int, Player]:
    """Locks the players that still exist, and their runs, until the transaction ends.

    A socket's commit may lock a run and then its player, or the other way round. So this never waits while it holds a
    lock: it lets go of everything and tries again, and cannot be part of a deadlock.
    """
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        try:
            with transaction.atomic():
                players = Player.objects.select_for_update(nowait=True).in_bulk(player_ids)
                list(Run.objects.select_for_update(nowait=True).filter(player__in=player_ids).values_list("pk"))
                return players
        except OperationalError as error:
            if not isinstance(error.__cause__, LockNotAvailable):
                raise
        time.sleep(PAUSE_SECONDS)
    raise Unavailable
