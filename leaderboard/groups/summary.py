"""A group's day as plain text, to paste into a chat. It names no card and no move."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from game.club.models import current_club
from game.replays.templatetags.durations import as_time
from leaderboard.groups.day import GroupDay, Member
from leaderboard.groups.standings import GroupStandings
from leaderboard.models import Group

MOST_NAMES = 10
MOST_LEADERS = 5


def write(group: Group, day: GroupDay, standings: GroupStandings, link: str) -> str:
    heading = f"{group.name} · {current_club().name}\n{date_format(day.day, 'j F Y')} · {day.board_label}"
    return "\n\n".join(filter(None, [heading, _day(day), _standings(standings), link]))


def _day(day: GroupDay) -> str:
    lines = _capped([f"{row.rank}. {row.name} · {as_time(row.time_ms)}" for row in day.ranked])
    if not day.ranked and not day.hinted:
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
    names = [f"{member.name} {member.cards_home}/52" if member.cards_home else member.name for member in members]
    return ", ".join(_capped(names))


def _capped(items: list[str]) -> list[str]:
    more = len(items) - MOST_NAMES
    return [*items[:MOST_NAMES], _("and %(count)d more") % {"count": more}] if more > 1 else items
