"""All past dailies, a month to a page."""

import calendar
from datetime import date, timedelta
from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from game import days, deals
from game.dailies.targets import Challenge, challenges_of
from game.limits import Rate
from game.models import Player
from game.players.middleware import VisitorRequest
from game.queries.batches import padded
from game.refusals import BadRequest
from leaderboard.medals import MEDAL_NAMES, medals_of
from leaderboard.models import PlayedDay
from leaderboard.ranking import past_days
from leaderboard.ranking.past_days import Winner
from leaderboard.statistics import queries
from leaderboard.statistics.overview import played_days
from leaderboard.views.selection import groups_and_asked, query_of

PAGES_PER_ADDRESS = Rate("archive", "300/minute")
NO_SUCH_MONTH = _("That is not a month. Write it as year-month, like 2026-12.")


class Tried(NamedTuple):
    best_ms: int | None
    on_the_day_ms: int | None
    most_home: int


class Day(NamedTuple):
    day: date
    challenge: Challenge | None
    own: Tried | None
    played: PlayedDay | None
    medal: str | None
    winner: Winner | None
    is_closed: bool

    @property
    def medal_name(self) -> str:
        return str(MEDAL_NAMES.get(self.medal or "", ""))


@require_safe
def archive(request: VisitorRequest, month: str | None = None) -> HttpResponse:
    PAGES_PER_ADDRESS.spend(request.visitor.address)
    today, player = days.today(), request.visitor.player
    first = _first_day(month, request) or today.replace(day=1)
    last = min(first.replace(day=calendar.monthrange(first.year, first.month)[1]), today)
    shown = [last - timedelta(days=back) for back in range(last.day)]
    tried, medals = _tried(player, shown), medals_of(player, first, last)
    groups, group = groups_and_asked(request, is_bare=not month)
    challenges, winners = challenges_of(shown), past_days.winners(shown, group and group.remember_roster())
    played, here = played_days(player, first, last), reverse("archive-of", args=[f"{first:%Y-%m}"])
    context = {
        "group": group,
        "query": query_of(group=group and group.key),
        "everyone": here,
        "groups": [(own_group, here + query_of(group=own_group.key)) for own_group in groups],
        "month": first,
        "days": [
            Day(
                day,
                challenges.get(day),
                tried.get(day),
                played.get(day),
                medals.get(day),
                winners.get(day),
                days.is_closed(day),
            )
            for day in shown
        ],
        "earlier": first - timedelta(days=1) if first > days.FIRST_DAY else None,
        "later": last + timedelta(days=1) if last < today else None,
        "months": tuple(first.replace(month=number) for number in range(1, 13)),
        "years": range(today.year, days.FIRST_DAY.year - 1, -1),
    }
    return render(request, "leaderboard/archive.html", context)


def _first_day(month: str | None, request: VisitorRequest) -> date | None:
    """A month that is still to come gives this one."""
    if month is None and "year" in request.GET:
        month = f"{request.GET['year']}-{request.GET.get('month', 1)}"
    if month is None:
        return None
    try:
        first = deals.parse_date(f"{month.strip()}-01")
    except BadRequest:
        raise BadRequest(NO_SUCH_MONTH) from None
    return deals.parse_day(min(first, days.today().replace(day=1)).isoformat())


def _tried(player: Player | None, shown: list[date]) -> dict[date, Tried]:
    if player is None:
        return {}
    rows = queries.dailies_tried(player.pk, *padded([day.isoformat() for day in shown]))
    return {date.fromisoformat(deal): Tried(*figures) for deal, *figures in rows}
