"""Joins the leaderboard to races and replays, which may not import it."""

from typing import Any

from django.dispatch import receiver

from game.models import Player
from game.races import history
from game.races.merging import hand_over
from game.replays import access
from leaderboard.ranking.outcomes import ranks_publicly
from leaderboard.signals import exporting, players_merging

access.public_if(ranks_publicly)


@receiver(players_merging)
def _hand_over_races(guest: Player, account: Player, **_: Any) -> None:
    hand_over(guest, account)


@receiver(exporting)
def _export_races(player: Player, **_: Any) -> dict[str, Any]:
    return {"races": history.races_of(player)}
