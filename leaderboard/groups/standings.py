"""What a group is playing for: its season, or without one the week."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from django.urls import reverse

from game import days
from game.queries.batches import padded
from leaderboard.groups import seasons
from leaderboard.groups.day import Member
from leaderboard.models import BoardName, Group, Season
from leaderboard.ranking import past_queries
from leaderboard.ranking.past_days import Placings
from leaderboard.standings.periods import Period
from leaderboard.standings.table import PointsTable


class GroupStandings(NamedTuple):
    title: str
    address: str
    table: PointsTable
    season: Season | None = None


def of_season(season: Season) -> GroupStandings:
    return GroupStandings(season.title, season.get_absolute_url(), PointsTable.of_season(season), season)


def around(group: Group, day: date) -> GroupStandings:
    if season := seasons.to_show(group, day):
        return of_season(season)
    week = Period.around(day, "week")
    address = f"{reverse('period', args=[week])}?group={group.key}"
    return GroupStandings(week.title, address, PointsTable.of_period(week, BoardName.FIRST, group))


def beside(group: Group, day: date, placings: Placings) -> GroupStandings:
    """As `around`, for a page that has read that day on the group's own board."""
    found = around(group, day)
    return found._replace(table=replace(found.table, known=placings)) if day == days.today() else found


def without_points(table: PointsTable) -> list[Member]:
    """Those who take part and are not in the table. Banned players count nowhere."""
    names = table.members or {}
    unlisted = set(names).difference(table.sheet.records["player"].tolist())
    players = dict(past_queries.names_of(*padded(unlisted)))
    return sorted((Member(pk, names[pk]) for pk in players), key=lambda member: member.name.casefold())
