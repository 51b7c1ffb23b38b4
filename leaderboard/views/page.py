"""The leaderboard page."""

import json
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game import clock, days
from game.dailies.targets import challenge_of
from game.deals import parse_day
from game.players.middleware import VisitorRequest
from leaderboard import day_figures, streaks
from leaderboard.models import BoardName, Group
from leaderboard.ranking import comparison
from leaderboard.ranking.board import MANY_PLAYERS, PAGE_ROWS, Board, Row, Unsolved, played_day
from leaderboard.ranking.entry_queries import Reached
from leaderboard.ranking.outcomes import latest_outcome
from leaderboard.standings import points
from leaderboard.standings.periods import Period
from leaderboard.statistics import wins
from leaderboard.statistics.overview import calendar_marks, played_days
from leaderboard.templatetags.boards import bar_label
from leaderboard.views.selection import Selection, groups_and_asked, query_of

ONE_DAY = timedelta(days=1)
MOST_BAR_LABELS = 5


@require_safe
@never_cache
def leaderboard(request: VisitorRequest, day: str = "") -> HttpResponse:
    began_at = clock.now()
    groups, group = groups_and_asked(request, is_bare=not day)
    selection = _selection(request, day or request.GET.get("day") or "today", group)
    shown = selection.board.day
    # Before any row is read, so that a change in between shows as one.
    as_of = {"stamp": selection.board.stamp, "at": began_at.timestamp()} if shown == days.today() else None
    selection = _within_pages(selection)
    context = _standings(request, selection) | _navigation(request, selection, groups)
    context["for_script"]["as_of"] = as_of
    return render(request, "leaderboard/leaderboard.html", context)


@require_safe
@never_cache
def standings(request: VisitorRequest, day: str) -> JsonResponse:
    """The part of the page that changes while it is open."""
    context = _standings(request, _within_pages(_selection(request, day)))
    html, player = render_to_string("leaderboard/_standings.html", context, request), request.visitor.player
    return JsonResponse({"html": html, "player": player and player.pk})


@require_safe
@never_cache
def calendar(request: VisitorRequest, day: str) -> JsonResponse:
    """How far the player got on each day of that day's month."""
    month = Period.around(parse_day(day), "month")
    return JsonResponse(calendar_marks(played_days(request.visitor.player, month.first, month.last)))


def _selection(request: VisitorRequest, day: str, group: Group | None = None) -> Selection:
    """A group's page has only the group's own board."""
    selection = Selection.of(request, day, group)
    if selection.board.group:
        selection = replace(selection, board=Board.of(selection.board.day, selection.board.group))
    return selection


def _within_pages(selection: Selection) -> Selection:
    return selection.on_page(min(selection.page, _last_page(selection.board)))


def _last_page(board: Board) -> int:
    return max(-(-board.played // PAGE_ROWS), 1)


def _standings(request: VisitorRequest, selection: Selection) -> dict[str, Any]:
    board, page, last_page = selection.board, selection.page, _last_page(selection.board)
    own = _own(request, board)
    place, below = own["place"], own["below"]
    on_page = board.rows(selection.skip)
    unsolved = board.unsolved(max(selection.skip - board.total, 0), PAGE_ROWS - len(on_page))
    here = reverse("leaderboard-of", args=[board.day])
    # By player, since a move between these readings would show its player twice.
    shown = {row.player_id: row for row in (*(place.nearby if place else ()), below, *unsolved, *on_page) if row}
    rows = sorted(shown.values(), key=lambda row: (row.rank, row.player_id))
    return {
        **own,
        **_charts(board, place),
        "board": board,
        "is_closed": days.is_closed(board.day),
        "is_over": board.day < days.today(),
        "rows": [row for row in rows if isinstance(row, Row)],
        "unsolved": [row for row in rows if isinstance(row, Unsolved)],
        "sort_links": None
        if board.group
        else {name: here + Selection(replace(board, name=name)).query() for name in BoardName.values},
        "challenge": challenge_of(board.day),
        "page": page,
        "last_page": last_page,
        "previous_page": page > 1 and here + selection.on_page(page - 1).query(),
        "next_page": page < last_page and here + selection.on_page(page + 1).query(),
    }


def _own(request: VisitorRequest, board: Board) -> dict[str, Any]:
    player = request.visitor.player
    played = played_day(player, board.day)
    below = board.unsolved_row(player, played) if player and played else None
    place = comparison.place_of(board, player) if played and not below else None
    row = place.row if place else below
    return {
        "played": played,
        "place": place,
        "below": below,
        "points": below and points.for_cards(below.home, solved=below.solved),
        "further_than_percent": below and comparison.further_than_percent(board, below.home),
        "outcome": None if row else latest_outcome(player, board.day),
        "share": played and row and _result_to_share(request, board, played, row),
    }


def _charts(board: Board, place: comparison.Place | None) -> dict[str, Any]:
    bars = comparison.histogram(board) if board.has_many else []
    tallest = max((bar.players for bar in bars), default=1)
    figures = None if board.group else day_figures.of_day(board.day)
    stops, most_stuck = (figures.stops, figures.most_stuck) if figures else ([], None)
    return {
        "day_figures": figures,
        "stop_bars": most_stuck and [(stop, _height(stop.players, most_stuck.players)) for stop in stops],
        "label_every": max(-(-len(bars) // MOST_BAR_LABELS), 1),
        "bars": [
            (bar, bar_label(bar), _height(bar.players, tallest), place and bar.holds(place.row.time_ms)) for bar in bars
        ],
    }


def _navigation(request: VisitorRequest, selection: Selection, groups: list[Group]) -> dict[str, Any]:
    board, player, today = selection.board, request.visitor.player, days.today()
    here, query = (
        reverse("leaderboard-of", args=["today" if board.day == today else board.day]),
        Selection(board).query(),
    )
    sorted_by = not board.group and board.name != BoardName.BEST and board.name
    return {
        "today": today,
        "group": board.group,
        "query": query,
        "earlier": board.day > days.FIRST_DAY and board.day - ONE_DAY,
        "later": board.day < today and board.day + ONE_DAY,
        "everyone": here + query_of(board=sorted_by),
        "accounts": here + query_of(board=sorted_by, accounts=1),
        "groups": [(group, here + query_of(group=group.key)) for group in groups],
        "for_script": {
            "day": board.day,
            "standings": reverse("standings", args=[board.day]) + selection.query(),
            "is_default_view": not selection.query(),
            "player": player and player.pk,
            "many_players": MANY_PLAYERS,
            "first_day": days.FIRST_DAY,
            "calendar": {"today": today, "current": board.day, "query": query},
            "next_deal_in_ms": (days.ends_at(today) - clock.now()) // timedelta(milliseconds=1),
        },
    }


def _result_to_share(request: VisitorRequest, board: Board, played: Reached, row: Row | Unsolved) -> str:
    """As share.js takes it."""
    streak = wins.daily_streak(request.visitor.player, streaks.zone_of(request)).current
    among = board.group.name if board.group else _("Accounts only") if board.accounts_only else None
    label = ", ".join(map(str, filter(None, [board.name == BoardName.FIRST and BoardName.FIRST.label, among])))
    time_ms = row.time_ms if isinstance(row, Row) else None
    result = {"solved": played.solved, "home": played.home, "time_ms": time_ms, "rank": row.rank, "of": board.played}
    return json.dumps({"date": board.day.isoformat(), "result": result, "streak": streak, "label": label})


def _height(players: int, tallest: int) -> int:
    """In percent. A bar with anyone in it shows."""
    return max(100 * players // tallest, 4) if players else 0
