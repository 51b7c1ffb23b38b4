"""A day as plain text, for a chat. It names no card and no move."""

from collections.abc import Callable
from typing import TypeVar

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.club.models import current_club
from game.replays.templatetags.durations import as_time
from leaderboard.groups import seasons
from leaderboard.groups.day import GroupDay, Member
from leaderboard.groups.standings import GroupStandings, of_season
from leaderboard.models import BoardName, Group
from leaderboard.standings.periods import Period
from leaderboard.standings.table import PointsTable

T = TypeVar("T")

MOST_NAMES = 10
MOST_LEADERS = 5


def write(group: Group | None, day: GroupDay, standings: GroupStandings, ending: str, site: str = "") -> str:
    """Without a group, it is of the whole site. Its name is looked up unless given."""
    site = site or current_club().name
    title = f"{group.name} · {site}" if group and group.name != site else site
    heading = f"{title}\n{date_format(day.day, 'j F Y')} · {day.board_label}"
    return "\n\n".join(filter(None, [heading, _day(day), _standings(standings), ending]))


def next_morning(group: Group | None, day: GroupDay) -> str:
    """For a day that has closed, with the winners of a week or a season that it ended. Today's link follows this."""
    week = Period.around(day.day, "week")
    tables = [
        GroupStandings(week.title, "", PointsTable.of_period(week, day.board if group else BoardName.FIRST, group))
    ]
    if group and (season := seasons.to_show(group, day.day)) and season.last_day >= day.day:
        tables.append(of_season(season))
    winners = [_winners(one) for one in tables if one.table.span.last == day.day]
    ending = "\n".join(filter(None, [*winners, _("Today’s deal is waiting for you.")]))
    return write(group, day, tables[-1], ending)


def _winners(standings: GroupStandings) -> str:
    names = _capped(standings.table.champions, lambda row: row.name)
    if standings.season:
        words = ngettext("Champion of %(period)s: %(names)s", "Champions of %(period)s: %(names)s", len(names))
    else:
        words = ngettext("Winner of %(period)s: %(names)s", "Winners of %(period)s: %(names)s", len(names))
    return f"🏆 {words % {'period': standings.title, 'names': ', '.join(names)}}" if names else ""


def _day(day: GroupDay) -> str:
    lines = _capped(day.ranked, lambda row: f"{row.rank}. {row.name} · {as_time(row.time_ms)}")
    if day.is_closed and not (day.ranked or day.hinted or day.trying):
        lines.append(_("Nobody played."))
    elif not day.ranked and not day.hinted:
        lines.append(_("Nobody solved it.") if day.is_closed else _("Nobody has solved it yet."))
    if day.hinted:
        lines.append(_("With a hint: %(names)s") % {"names": _listed(day.hinted)})
    if day.trying:
        words = _("Not solved: %(names)s") if day.is_closed else _("Still trying: %(names)s")
        lines.append(words % {"names": _listed(day.trying)})
    if day.absent and not day.is_over:
        lines.append(_("Yet to begin: %(names)s") % {"names": _listed(day.absent)})
    return "\n".join(lines)


def _standings(standings: GroupStandings) -> str:
    leaders = [f"{row.rank}. {row.name} · {row.points}" for row in standings.table.rows(count=MOST_LEADERS)]
    words = _("Final points, %(period)s") if standings.table.span.is_final else _("Points so far, %(period)s")
    return "\n".join([words % {"period": standings.title}, *leaders]) if leaders else ""


def _listed(members: list[Member]) -> str:
    return ", ".join(_capped(members, lambda one: f"{one.name} {one.cards_home}/52" if one.cards_home else one.name))


def _capped(items: list[T], written: Callable[[T], str]) -> list[str]:
    if (more := len(items) - MOST_NAMES) > 1:
        return [*map(written, items[:MOST_NAMES]), _("and %(count)d more") % {"count": more}]
    return [*map(written, items)]
