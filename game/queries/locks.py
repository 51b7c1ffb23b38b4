"""Row locks, which last until the transaction ends. Take them in this order:

    the account, runs by id, the player, rooms by id, or searches and duels by id, or a group, and then the rows that
    hang on those, ratings last.

A shared commit strings several such changes together, so two workers can still end up waiting for each other. The
writer then gives up its wait and commits the halves apart.
"""

import time
from typing import Any

from django.contrib.auth.models import User
from django.db import OperationalError, connection, transaction
from django.db.models import Q, QuerySet
from psycopg.errors import LockNotAvailable

from game.models import Player, Run
from game.queries.prepared import execute, prepared
from game.refusals import NotFound, Unavailable

PATIENCE_SECONDS = 5
PAUSE_SECONDS = 0.02


def lock_account(user_id: int | None) -> None:
    list(User.objects.select_for_update(no_key=True).filter(pk=user_id or 0).values_list("pk"))


def locked_player(player_id: int) -> Player:
    """The player as stored now. Their other tabs and any moderator wait for this transaction. Raises NotFound."""
    for player in _locked_player(player_id):
        return player
    raise NotFound


@prepared
def locked_runs(run_id: int, player_id: int, deal: str, rules: str) -> QuerySet[Run]:
    """A run, and any other of the player's runs of that game that is not set aside."""
    runs = Run.objects.filter(Q(pk=run_id) | Q(set_aside=False), player=player_id, deal=deal, rules=rules)
    return runs.select_for_update(no_key=True).order_by("pk")


def lock_players_and_runs(*player_ids: int, runs: QuerySet[Run] | None = None) -> dict[int, Player]:
    """The players that still exist.

    If a row is locked, it releases its own locks and retries, so it cannot deadlock with a move.
    """
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        try:
            with transaction.atomic():
                players = Player.objects.select_for_update(nowait=True).in_bulk(player_ids)
                if runs is not None and connection.features.has_select_for_update:
                    list(runs.select_for_update(nowait=True).values_list("pk"))
                return players
        except OperationalError as error:
            if not isinstance(error.__cause__, LockNotAvailable):
                raise
        time.sleep(PAUSE_SECONDS)
    raise Unavailable


def limit_lock_waits(ms: int) -> None:
    if connection.vendor == "postgresql":
        execute(f"SET LOCAL lock_timeout = {ms}")


@prepared
def _locked_player(player_id: int) -> QuerySet[Player]:
    return Player.objects.select_for_update(no_key=True).filter(pk=player_id)


def lock_rows(rows: QuerySet[Any]) -> None:
    """In the order of their ids, so that two transactions cannot deadlock."""
    list(rows.order_by("pk").select_for_update(no_key=True).values_list("pk"))
