"""The JSON API. docs/protocol.md describes it."""

from typing import Any

from django.http import JsonResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game import days
from game.addresses import site_url
from game.models import Player
from game.players.middleware import VisitorRequest
from game.runs.finding import own_run
from leaderboard import day_figures, streaks
from leaderboard.day_result import result_of, winner_of
from leaderboard.models import BoardName
from leaderboard.ranking import comparison
from leaderboard.ranking.board import PAGE_ROWS, Board, Row
from leaderboard.ranking.hint_cost import hint_cost
from leaderboard.ranking.outcomes import outcome_of
from leaderboard.statistics import overview, wins
from leaderboard.views.selection import Selection


@require_safe
@never_cache
def board(request: VisitorRequest, day: str) -> JsonResponse:
    selection = Selection.of(request, day)
    shown = selection.board
    following = reverse("api-leaderboard", args=[shown.day]) + selection.on_page(selection.page + 1).query()
    closed_day = day_figures.of_day(shown.day)
    longest = max(shown.total, shown.homes.total())
    return JsonResponse(
        {
            "date": shown.day,
            "board": shown.name,
            "closed": days.is_closed(shown.day),
            "field": closed_day and closed_day.as_json(),
            "results": [_row(shown, row) for row in shown.rows(selection.skip)],
            "unsolved": [row.as_json() for row in shown.unsolved(selection.skip)],
            "next": site_url(request, following) if selection.page * PAGE_ROWS < longest else None,
            **_standing(shown, request.visitor.player),
        }
    )


@require_safe
@never_cache
def today(request: VisitorRequest) -> JsonResponse:
    player, day = request.visitor.player, days.today()
    day_before = day - streaks.ONE_DAY
    own, own_before, winner = result_of(player, day), result_of(player, day_before), winner_of(day_before)
    reply = {
        "date": day,
        "streak": wins.daily_streak(player, streaks.zone_of(request)).current,
        "result": own and own._asdict(),
        "yesterday": {
            "date": day_before,
            "result": own_before and own_before._asdict(),
            "winner": winner and winner.name,
        },
    }
    return JsonResponse(reply)


@require_safe
@never_cache
def result(request: VisitorRequest, run_key: str) -> JsonResponse:
    """What one of the player's own runs has come to."""
    run = own_run(request.visitor, run_key)
    outcome = outcome_of(run)
    reply: dict[str, Any] = {
        "outcome": outcome,
        "explanation": outcome.explanation,
        "date": run.day,
        "hint_cost": hint_cost(run),
        "personal_best": wins.personal_best(run),
    }
    if run.day:
        best = Board(run.day)
        first = best.by(BoardName.FIRST).row_of(run.player)
        own_best = best.row_of(run.player)
        reply |= _standing(best, run.player) | {
            "is_best": own_best is not None and own_best.run_key == run.key,
            "has_many": best.has_many,
            "many_started": best.many_started,
            "first_solve": first and first.as_json(),
            "daily_streak": wins.daily_streak(run.player, streaks.zone_of(request)).current,
        }
    return JsonResponse(reply)


@require_safe
@never_cache
def own_statistics(request: VisitorRequest) -> JsonResponse:
    return JsonResponse(overview.statistics(request.visitor.player, streaks.zone_of(request)))


@require_safe
@never_cache
def casino(request: VisitorRequest, run_key: str) -> JsonResponse:
    run = own_run(request.visitor, run_key)
    return JsonResponse(overview.casino_account(run))


def _row(board: Board, row: Row) -> dict[str, Any]:
    return row.as_json() | {"replay": board.replay_path(row)}


def _standing(board: Board, player: Player | None) -> dict[str, Any]:
    place = comparison.place_of(board, player)
    progress = None if place else comparison.progress_of(board, player)
    return {
        "total": board.total,
        "started": board.started,
        "played": board.played,
        "solved": board.solved,
        "histogram": [bar._asdict() for bar in comparison.histogram(board)],
        "you": place and _row(board, place.row),
        "around": [_row(board, row) for row in place.nearby] if place else [],
        "faster_than_percent": place and place.faster_than_percent,
        "gap_ms": place and place.gap_ms,
        "progress": progress and progress._asdict(),
    }
