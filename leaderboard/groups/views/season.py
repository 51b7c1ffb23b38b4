"""A season's standings, as a page and as CSV, and setting its terms."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game import days
from game.players.middleware import VisitorRequest
from game.refusals import BadRequest
from leaderboard.groups import seasons, standings
from leaderboard.groups.forms import SeasonForm
from leaderboard.groups.views import access
from leaderboard.http import form_page, paged, posted
from leaderboard.models import Group, Membership, Season
from leaderboard.models.groups import EVERY_WEEKDAY
from leaderboard.ranking.board import PAGE_ROWS
from leaderboard.standings.spreadsheet import csv_response

USUAL_LENGTH = 28


@require_safe
@never_cache
def every(request: VisitorRequest, key: str) -> HttpResponse:
    group = access.member(request, key).group
    return render(request, "groups/seasons.html", {"group": group, "seasons": seasons.with_champions(group)})


@require_safe
@never_cache
def page(request: VisitorRequest, key: str, season_id: int) -> HttpResponse:
    member = access.member(request, key)
    season = seasons.find(member.group, season_id)
    table = standings.of_season(season).table
    wanted = request.GET.get("format", "").strip().lower()
    if wanted == "csv":
        filename = f"{slugify(member.group.name) or 'canfield'}-{season.first_day}"
        return csv_response(request, table, table.sheet.lines(0, table.total), filename)
    if wanted:
        raise BadRequest(_("Write format=csv to get a spreadsheet."))
    paging = paged(request, range(table.total), PAGE_ROWS)
    context = paging | {
        "group": member.group,
        "season": season,
        "table": table,
        "rows": table.rows(paging["rows"].start, PAGE_ROWS),
        "without_points": [] if paging["next_page"] else standings.without_points(table),
        "organises": member.acting_role() != Membership.Role.MEMBER,
    }
    return render(request, "groups/season.html", context)


@form_page
@never_cache
def edit(request: VisitorRequest, key: str, season_id: int | None = None) -> HttpResponse:
    organiser = access.organiser(request, key)
    season = None if season_id is None else seasons.find(organiser.group, season_id)
    if season and request.method != "POST":
        seasons.check_open(season)
    form = SeasonForm(posted(request), initial=_terms_of(season) if season else _proposal(organiser.group))
    if form.is_valid():
        try:
            season = seasons.save(organiser, season_id, **form.cleaned_data)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            messages.success(request, _("The season is saved."))
            return redirect(season)
    return render(request, "groups/season_form.html", {"group": organiser.group, "season": season, "form": form})


@require_POST
def delete(request: VisitorRequest, key: str, season_id: int) -> HttpResponse:
    member = access.member(request, key)
    seasons.delete(member, season_id)
    messages.success(request, _("The season is deleted."))
    return redirect(member.group)


def _terms_of(season: Season) -> dict[str, Any]:
    """Where all days count the number is left empty, so that it follows a change of dates."""
    counted_days = season.counted_days if season.counted_days < season.day_count else None
    return {
        "first_day": season.first_day,
        "last_day": season.last_day,
        "weekdays": list(season.weekdays),
        "board": season.board,
        "counted_days": counted_days,
    }


def _proposal(group: Group) -> dict[str, Any]:
    """Like the last season, as soon as that is over."""
    terms: dict[str, Any]
    first_day, length, terms = days.today(), USUAL_LENGTH, {"weekdays": list(EVERY_WEEKDAY)}
    if last := group.seasons.order_by("first_day").last():
        first_day, length, terms = max(first_day, last.last_day + timedelta(days=1)), last.length, _terms_of(last)
    return terms | {"first_day": first_day, "last_day": first_day + timedelta(days=length - 1)}
