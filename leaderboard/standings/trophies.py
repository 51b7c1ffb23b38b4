"""Who won the weeks and months that are over, on First solve, on the site and in groups."""

from contextlib import suppress
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import IntegrityError, transaction

from game import days
from game.models import Player
from game.players import recent
from leaderboard import limits
from leaderboard.models import Group, Winners
from leaderboard.standings import crowds
from leaderboard.standings.activity import Activity
from leaderboard.standings.points import Sheet
from leaderboard.standings.seasons import KINDS, Period
from leaderboard.standings.table import Table

# What a count costs before its first win, in wins.
COST_OF_A_COUNT = 300


class Trophy(NamedTuple):
    period: Period
    group: Group | None

    @property
    def key(self) -> str:
        return f"{self.period} {self.group.key}" if self.group else str(self.period)


def trophies_of(player: Player, viewer: Player | None) -> list[Trophy]:
    """The newest first. Only a group's members see what was won in it, since the player joined.

    It looks into the recent periods, and the older ones that the player is known to have won.
    """
    held = Winners.objects.filter(players=player).values_list("key", flat=True)
    today = days.today()
    periods = {Period.around(today - timedelta(days=back), kind) for back in range(recent.COUNTED) for kind in KINDS}
    periods |= {Period.named(key.split()[0]) for key in held[: recent.COUNTED]}
    periods = {period for period in periods if days.is_closed(period.last)}
    activity = Activity.read({day for period in periods for day in period.season().days})
    viewers_groups = viewer.memberships.values_list("group", flat=True) if viewer else []
    shared = player.memberships.filter(group__in=viewers_groups).select_related("group").order_by("id")
    at_stake = [
        Trophy(period, group)
        for period in sorted(periods & activity.periods(), key=lambda period: (period.last, period.kind), reverse=True)
        for group in (None, *(one.group for one in shared if days.day_of(one.joined_at) <= period.last))
    ]
    _renew(at_stake, activity)
    won = set(held.filter(key__in=[trophy.key for trophy in at_stake]))
    return [trophy for trophy in at_stake if trophy.key in won]


def export(player: Player, **_: Any) -> dict[str, Any]:
    trophies = trophies_of(player, player)
    return {"trophies": [{"period": str(period), "group": group and group.name} for period, group in trophies]}


def _renew(trophies: list[Trophy], activity: Activity) -> None:
    """Counts again what has changed. What does not fit keeps its former winners until the next request."""
    stamps = dict(Winners.objects.filter(key__in=[trophy.key for trophy in trophies]).values_list("key", "stamp"))
    groups = {trophy.group for trophy in trophies if trophy.group}
    members = {group: sorted(group.memberships.values_list("player", flat=True)) for group in groups}
    allowance, renewed = limits.WINS_COUNTED_FOR_TROPHIES, {}
    for trophy in trophies:
        season, among = trophy.period.season(), members[trophy.group] if trophy.group else None
        stamp = activity.stamp(season.days, among)
        if allowance <= 0 or stamps.get(trophy.key) == stamp:
            continue
        wins = activity.wins(season)
        if among is None and wins > limits.WINS_COUNTED_AT_ONCE:
            kept = crowds.load(season)
            if kept is None or kept.stamp != activity.stamp_of_sheet(season, days.today()):
                continue
            sheet = Sheet(kept.records)
        else:
            allowance -= COST_OF_A_COUNT + (wins if among is None else min(wins, len(among) * len(season.days)))
            sheet = Table(season, None if among is None else dict.fromkeys(among, "")).sheet
        is_contested = trophy.group is None or len(sheet) > 1
        renewed[Winners(key=trophy.key, group=trophy.group, stamp=stamp)] = sheet.leaders() if is_contested else []
    if renewed:
        _store(renewed)


def _store(renewed: dict[Winners, list[int]]) -> None:
    link = Winners.players.through
    with suppress(IntegrityError), transaction.atomic():  # A group or a winner was deleted meanwhile.
        Winners.objects.bulk_create(renewed, update_conflicts=True, unique_fields=["key"], update_fields=["stamp"])
        link.objects.filter(winners__in=renewed).delete()
        link.objects.bulk_create(link(winners=won, player_id=pk) for won, players in renewed.items() for pk in players)
