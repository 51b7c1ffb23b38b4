"""The leaderboard page."""

import json
from dataclasses import replace
from datetime import date, timedelta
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
from game.players.middleware import VisitorRequest
from leaderboard import day_figures, streaks
from leaderboard.groups.membership import groups_of
from leaderboard.models import BoardName
from leaderboard.ranking import comparison
from leaderboard.ranking.board import MANY_PLAYERS, Board, Row
from leaderboard.ranking.outcomes import latest_outcome
from leaderboard.statistics import wins
from leaderboard.templatetags.boards import bar_label
from leaderboard.views.selection import Selection

ONE_DAY = timedelta(days=1)
MOST_BAR_LABELS = 5


@require_safe
@never_cache
def leaderboard(request: VisitorRequest, day: str = "") -> HttpResponse:
    selection = _selection(request, day or request.GET.get("day") or "today")
    context = _standings(request, selection)
    context |= _navigation(request, selection, context["solved_days"])
    return render(request, "leaderboard/leaderboard.html", context)


@require_safe
@never_cache
def standings(request: VisitorRequest, day: str) -> JsonResponse:
    """The part of the page that changes while it is open."""
    context = _standings(request, _selection(request, day))
    html, player = render_to_string("leaderboard/_standings.html", context, request), request.visitor.player
    return JsonResponse({"html": html, "player": player and player.pk})


def _selection(request: VisitorRequest, day: str) -> Selection:
    selection = Selection.of(request, day)
    return selection.on_page(min(selection.page, selection.last_page))


def _standings(request: VisitorRequest, selection: Selection) -> dict[str, Any]:
    board, player, page = selection.board, request.visitor.player, selection.page
    place = comparison.place_of(board, player)
    rows = sorted({*selection.rows(), *(place.nearby if place else ())})
    solved_days = wins.solved_days(player)
    bars = comparison.histogram(board) if board.has_many else []
    tallest = max((bar.players for bar in bars), default=1)
    here, figures = reverse("leaderboard-of", args=[board.day]), day_figures.of_day(board.day)
    stops, most_stuck = (figures.stops, figures.most_stuck) if figures else ([], None)
    return {
        "board": board,
        "is_closed": days.is_closed(board.day),
        "is_over": board.day < days.today(),
        "place": place,
        "progress": None if place else comparison.progress_of(board, player),
        "outcome": None if place else latest_outcome(player, board.day),
        "rows": rows,
        "share": place and _result_to_share(request, board, place.row),
        "solved_days": solved_days,
        "challenge": challenge_of(board.day),
        "day_figures": figures,
        "stop_bars": most_stuck and [(stop, _height(stop.players, most_stuck.players)) for stop in stops],
        "label_every": max(-(-len(bars) // MOST_BAR_LABELS), 1),
        "bars": [
            (bar, bar_label(bar), _height(bar.players, tallest), place and bar.holds(place.row.time_ms)) for bar in bars
        ],
        "page": page,
        "last_page": selection.last_page,
        "previous_page": page > 1 and here + selection.on_page(page - 1).query(),
        "next_page": page < selection.last_page and here + selection.on_page(page + 1).query(),
    }


def _navigation(request: VisitorRequest, selection: Selection, solved_days: set[date]) -> dict[str, Any]:
    board, player, today = selection.board, request.visitor.player, days.today()
    here = reverse("leaderboard") if board.day == today else reverse("leaderboard-of", args=[board.day])

    def link(**changes: Any) -> str:
        return here + Selection(replace(board, **changes)).query()

    query = Selection(board).query()
    return {
        "today": today,
        "group": board.group,
        "query": query,
        "earlier": board.day > days.FIRST_DAY and board.day - ONE_DAY,
        "later": board.day < today and board.day + ONE_DAY,
        "boards": [(name, link(name=name)) for name in BoardName],
        "everyone": link(accounts_only=False, group=None),
        "accounts": link(accounts_only=True, group=None),
        "groups": [(group, link(accounts_only=False, group=group)) for group in groups_of(player)],
        "for_script": {
            "day": board.day,
            "standings": reverse("standings", args=[board.day]) + selection.query(),
            "is_default_view": not selection.query(),
            "player": player and player.pk,
            "many_players": MANY_PLAYERS,
            "first_day": days.FIRST_DAY,
            "calendar": {"today": today, "current": board.day, "solved": sorted(solved_days), "query": query},
            "next_deal_in_ms": (days.ends_at(today) - clock.now()) // timedelta(milliseconds=1),
        },
    }


def _result_to_share(request: VisitorRequest, board: Board, row: Row) -> str:
    """A SharedResult, as share.js takes it."""
    streak = wins.daily_streak(request.visitor.player, streaks.zone_of(request)).current
    among = board.group.name if board.group else _("Accounts only") if board.accounts_only else None
    label = ", ".join(map(str, filter(None, [board.name == BoardName.FIRST and BoardName.FIRST.label, among])))
    result = {"date": board.day.isoformat(), "timeMs": row.time_ms, "rank": row.rank, "total": board.total}
    return json.dumps(result | {"streak": streak, "label": label})


def _height(players: int, tallest: int) -> int:
    """In percent. A bar with anyone in it shows."""
    return max(100 * players // tallest, 4) if players else 0
