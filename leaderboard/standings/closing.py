"""Storing the weeks, months and seasons that have closed: first who took part, and then their points and winners.

It does not matter how late that happens, since a group knows who its members were. A stored period is counted again,
among the same members, when its days' boards change. Only moderation, a merge or a deletion does that.
"""

import asyncio
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q

from game import clock, days
from game.models import Player
from game.realtime.services import Services
from leaderboard import models
from leaderboard.models import BoardName, ClosedPeriod, Contestant, Group, Membership, PastMembership
from leaderboard.ranking.activity import DailyActivity
from leaderboard.standings import counting
from leaderboard.standings.periods import KINDS, Period, Span
from leaderboard.standings.points import Sheet

# Counting shares the interpreter with moves.
REST_SECONDS = 0.02


class PeriodCount(NamedTuple):
    period: ClosedPeriod
    changes: int
    contestants: dict[int, bool]
    sheet: Sheet
    winners: list[int]


def unstored_periods() -> list[tuple[Period, Group | None]]:
    """The closed weeks and months in which anyone played, of the site and of the groups that existed. Newest first."""
    played = [
        day for day, totals in DailyActivity.read().items() if totals.solved or totals.changes or totals.cards_home
    ]
    periods = {Period.around(day, kind) for day in played for kind in KINDS}
    closed = [period for period in periods if days.is_closed(period.last)]
    stored = set(ClosedPeriod.objects.filter(season=None).values_list("name", "group"))
    backdated = Q()
    for stays in (Membership, PastMembership):
        backdated |= Q(pk__in=stays.objects.filter(backdated=True).values("group"))
    groups = Group.objects.annotate(is_backdated=backdated)
    found: list[tuple[Period, Group | None]] = []
    for period in sorted(closed, key=lambda period: period.last, reverse=True):
        name, ends_at = str(period), days.ends_at(period.last)
        existing = [group for group in groups if group.is_backdated or group.created_at < ends_at]
        found += [(period, group) for group in (None, *existing) if (name, group and group.pk) not in stored]
    return found


def unstored_seasons() -> list[models.Season]:
    past = models.Season.objects.filter(closed_period=None, last_day__lt=days.today())
    return [season for season in past if season.has_ended]


@transaction.atomic
def close_period(period: Period, group: Group | None) -> None:
    """Safe to repeat."""
    if group and not Group.objects.select_for_update().filter(pk=group.pk):
        return
    stays = group.roster.stays(period.last) if group else []
    in_time = {stay.player_id for stay in stays if stay.joined_at < days.ends_at(period.last)}
    for board in BoardName.values:
        stored, is_new = ClosedPeriod.objects.get_or_create(
            group=group, name=str(period), board=board, defaults=_terms(period.span(board))
        )
        if is_new:
            _enter(stored, {stay.player_id: stay.name for stay in stays}, in_time)


@transaction.atomic
def close_season(season: models.Season, *, among_present_members: bool = False) -> None:
    """Safe to repeat. It leaves a season that was changed or deleted since it was read."""
    for group in Group.objects.select_for_update().filter(pk=season.group_id):
        for current in group.seasons.filter(pk=season.pk, last_day=season.last_day, closed_period=None):
            stored = ClosedPeriod.objects.create(group=group, season=current, **_terms(Span.set_as(current)))
            names = {
                stay.player_id: stay.name
                for stay in group.roster.stays(None if among_present_members else season.last_day)
            }
            _enter(stored, names, set(names))


def _terms(span: Span) -> dict[str, object]:
    dates = {"first_day": span.first, "last_day": span.last}
    return {**dates, "board": span.board, "best_days": span.best_days, "scoring": span.as_scored().scoring}


def _enter(stored: ClosedPeriod, names: dict[int, str], can_win: set[int]) -> None:
    Contestant.objects.bulk_create(
        Contestant(period=stored, player_id=pk, name=name, can_win=pk in can_win) for pk, name in names.items()
    )


def outdated() -> list[int]:
    """The stored periods to count, newest first."""
    activity = DailyActivity.read()
    states = ClosedPeriod.objects.values_list("last_day", "first_day", "changes").distinct().order_by("-last_day")
    found: list[int] = []
    for last, first, changes in states:
        if days.is_closed(last) and changes != activity.over(day for day in activity if first <= day <= last).changes:
            alike = ClosedPeriod.objects.filter(first_day=first, last_day=last, changes=changes)
            found += alike.values_list("pk", flat=True)
    return found


def count(period_id: int) -> PeriodCount | None:
    """It only reads. None if the period is gone."""
    period = ClosedPeriod.objects.defer("points").filter(pk=period_id).first()
    if period is None:
        return None
    span, contestants = Span.stored_as(period), _contestants(period)
    activity = DailyActivity.read(span.days)
    if period.group:
        sheet = counting.among(period.group, contestants, span)
    else:
        sheet = Sheet.from_bytes(span, counting.SiteStandings(span, activity).count())
    winners = sheet.leaders()
    if period.group_id:
        winners = [pk for pk in winners if contestants[pk]] if len(sheet) > 1 else []
    return PeriodCount(period, activity.over(span.days).changes, contestants, sheet, winners)


@transaction.atomic
def store(counted: PeriodCount) -> bool:
    """False if what was counted has changed since."""
    period = counted.period
    row = ClosedPeriod.objects.filter(pk=period.pk)
    if not row.select_for_update().values_list("pk"):
        return False
    its_days = Span.stored_as(period).days
    changes = DailyActivity.read(its_days).over(its_days).changes
    if (changes, _contestants(period)) != (counted.changes, counted.contestants):
        return False
    row.update(changes=changes, points=counted.sheet.records.tobytes())
    period.winners.set(Player.objects.filter(pk__in=counted.winners))
    return True


def _contestants(period: ClosedPeriod) -> dict[int, bool]:
    return dict(period.contestants.values_list("player", "can_win"))


async def catch_up(services: Services) -> bool:
    """False if something is left for later."""
    for period, group in await services.read(unstored_periods):
        await services.write(close_period, period, group)
    for season in await services.read(unstored_seasons):
        await services.write(close_season, season)
    is_done = True
    for period_id in await services.read(outdated):
        counted = await services.read(count, period_id)
        is_done &= counted is not None and await services.write(store, counted)
        await asyncio.sleep(REST_SECONDS)
    return is_done


async def keep_closed(services: Services) -> datetime:
    closes_at = next_close()
    return closes_at if await catch_up(services) else clock.now()


def next_close() -> datetime:
    return days.closes_at(days.earliest_open())
