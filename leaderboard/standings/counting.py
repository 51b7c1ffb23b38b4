"""Counts standings from the boards, which already follow moderation, merges and deletions."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date

from game import days
from game.models import Run
from leaderboard import limits
from leaderboard.figures import Figure
from leaderboard.models import BoardName, Entry, Result
from leaderboard.ranking.activity import DailyActivity
from leaderboard.standings import points
from leaderboard.standings.periods import KINDS, ONE_DAY, Period, Span
from leaderboard.standings.points import Records, Sheet

_ORDER = ("time_ms", "moves", "result_id")


class SiteStandings(Figure[bytes]):
    """The whole site's week or month, as the records of its Sheet."""

    kind, value_type = "standings", bytes

    def __init__(self, span: Span, activity: DailyActivity) -> None:
        self.span, self.today, totals = span, days.today(), activity.over(span.days)
        # Movements are counted from yesterday.
        expires_at = days.ends_at(self.today) if self.today <= span.last else None
        stamp = f"{points.SCORING} {totals.solved} {totals.changes} {expires_at}"
        is_large = totals.solved > limits.WINS_COUNTED_AT_ONCE
        super().__init__(f"{span.last} {span.first} {span.board}", stamp, is_large, expires_at)

    def count(self) -> bytes:
        span = self.span
        by_day = {day: _of_day(day, span.board) for day in span.days} if self.is_large else _of_span(span, None)
        return Sheet.count(span, by_day, self.today).records.tobytes()


def among(members: Collection[int], span: Span) -> Sheet:
    return Sheet.count(span, _of_span(span, members), days.today())


def to_keep(activity: DailyActivity) -> list[SiteStandings]:
    """From half the size at which requests need them, and for a day after their end, by when they are closed."""
    periods = {Period.around(day, kind) for day in (days.today() - ONE_DAY, days.today()) for kind in KINDS}
    spans = [period.span(board) for period in periods for board in BoardName.values]
    least = limits.WINS_COUNTED_AT_ONCE // 2
    return [SiteStandings(span, activity) for span in spans if activity.over(span.days).solved > least]


def _of_day(day: date, board: str) -> Records:
    """Of the whole site. A large period is read a day at a time, which keeps its rows out of memory."""
    ranked = Entry.objects.filter(day=day, board=board).order_by(*_ORDER).values_list("player", flat=True)
    hinted = Result.objects.filter(day=day, after_hint=True, status=Result.Status.ACCEPTED, run__player__banned=False)
    return points.of_day(list(ranked), list(hinted.values_list("run__player", flat=True)))


def _of_span(span: Span, members: Collection[int] | None) -> dict[date, Records]:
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
