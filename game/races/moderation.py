"""What a moderator's decision does to races. Places, points and the rooms' scores follow in the same transaction."""

from typing import Any

from game.contests.models import Status
from game.models import Player
from game.races import lifecycle, rooms
from game.races.models import Race, Racer


def set_status(racer: Racer, status: str) -> None:
    with rooms.changing_results(Race.objects.filter(pk=racer.race_id)) as races:
        Racer.objects.filter(pk=racer.pk).update(status=status)
        for race in races:
            lifecycle.rescore(race)


def hide_all(banned: Player) -> int:
    """Nothing is rescored, since a banned player's results count for nothing already."""
    with rooms.changing_results(Race.objects.filter(racers__player=banned)):
        return banned.racers.update(status=Status.HIDDEN)


def follow_ban(player: Player) -> None:
    with rooms.changing_results(Race.objects.filter(racers__player=player)) as races:
        for race in races:
            lifecycle.rescore(race)


def withheld_from(player: Player) -> list[dict[str, Any]]:
    """For a player's download of their data: the results that have no place."""
    return [
        {"deal": racer.race.deal, "status": racer.status, "time_ms": racer.time_ms, "cards_home": racer.cards_home}
        for racer in player.racers.exclude(status=Status.ACCEPTED).select_related("race").order_by("-race_id")
    ]
