"""Reads days' points from the boards, which already follow moderation, merges and deletions."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date

from game.models import Run
from leaderboard.models import Entry, Result
from leaderboard.standings import points
from leaderboard.standings.periods import Span
from leaderboard.standings.points import Records

_ORDER = ("time_ms", "moves", "result_id")


def of_site(day: date, board: str) -> Records:
    ranked = Entry.objects.filter(day=day, board=board).order_by(*_ORDER).values_list("player", flat=True)
    hinted = Result.objects.filter(day=day, after_hint=True, status=Result.Status.ACCEPTED, run__player__banned=False)
    return points.of_day(list(ranked), list(hinted.values_list("run__player", flat=True)))


def of_span(span: Span, members: Collection[int] | None) -> dict[date, Records]:
    """In two queries, for a group or a small site."""
    entries = Entry.objects.filter(day__range=(span.first, span.last), board=span.board)
    wins = Run.objects.filter(result__after_hint=True, result__status=Result.Status.ACCEPTED, player__banned=False)
    if members is None:
        wins = wins.filter(result__day__range=(span.first, span.last))
    else:
        # By deal, and sorted here: otherwise SQLite may walk everybody's results of these days.
        wins = wins.filter(player__in=members, deal__in=map(str, span.days))
        entries = entries.filter(player__in=members)
    ranked: dict[date, list[int]] = defaultdict(list)
    hinted: dict[date, list[int]] = defaultdict(list)
    for *_score, day, player in sorted(entries.values_list(*_ORDER, "day", "player")):
        ranked[day].append(player)
    for day, player in wins.values_list("result__day", "player"):
        hinted[day].append(player)
    return {day: points.of_day(ranked[day], hinted[day]) for day in {*ranked, *hinted}}
