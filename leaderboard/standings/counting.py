"""Counts standings from the boards, which already follow moderation, merges and deletions."""

from collections.abc import Collection, Mapping
from datetime import date

from game import days
from leaderboard import limits
from leaderboard.figures import Figure
from leaderboard.models import BoardName, Group
from leaderboard.ranking import past_days
from leaderboard.ranking.activity import ActivityTotals, DailyActivity
from leaderboard.ranking.past_days import GroupDays, Placings
from leaderboard.standings import points
from leaderboard.standings.periods import FIRST_SCORING, KINDS, ONE_DAY, Period, Span
from leaderboard.standings.points import Records, Sheet


class SiteStandings(Figure[bytes]):
    """The whole site's week or month, as the records of its Sheet."""

    kind, value_type = "standings", bytes

    def __init__(self, span: Span, activity: DailyActivity) -> None:
        self.span, self.today, totals = span, days.today(), activity.over(span.days)
        self._activity = activity
        # Movements are counted from yesterday.
        expires_at = days.ends_at(self.today) if self.today <= span.last else None
        stamp = f"{span.scoring} {totals.solved} {totals.changes} {totals.cards_home} {expires_at}"
        is_large = totals.size > limits.RESULTS_COUNTED_AT_ONCE
        super().__init__(f"{span.last} {span.first} {span.board}", stamp, is_large, expires_at)

    def count(self) -> bytes:
        span, today = self.span, self.today
        return self._with_today(self.of_days([day for day in span.days if day < today]))

    def latest(self) -> bytes | None:
        """Today's moves change the stamp all the time, so a span that is on has its earlier days stored apart."""
        earlier = [day for day in self.span.days if day < self.today]
        totals = self._activity.over(earlier)
        if self.is_large or self.today > self.span.last or totals.size <= limits.RESULTS_COUNTED_EACH_TIME:
            return super().latest()
        return self._with_today(Sheet.from_bytes(self.span, EarlierDays(self, earlier, totals).stored_or_counted()))

    def of_days(self, of_days: list[date], earlier: Sheet | None = None) -> Sheet:
        """A large period is read a day at a time, which keeps its rows out of memory."""
        by_day: dict[date, Records] = {}
        for some in [[day] for day in of_days] if self.is_large else [of_days]:
            by_day |= _points(self.span, past_days.placings(some, self.span.board))
        return Sheet.count(self.span, by_day, earlier)

    def _with_today(self, earlier: Sheet) -> bytes:
        sheet = self.of_days([self.today], earlier) if self.today <= self.span.last else earlier
        return sheet.records.tobytes()


class EarlierDays(Figure[bytes]):
    """The site's standings without today, in a span that is still on. A request stores them."""

    kind, value_type = "earlier-days", bytes

    def __init__(self, whole: SiteStandings, earlier: list[date], totals: ActivityTotals) -> None:
        span, self._whole, self._earlier = whole.span, whole, earlier
        stamp = f"{span.scoring} {whole.today} {totals.solved} {totals.changes} {totals.cards_home}"
        # The next week or month takes this one's row.
        super().__init__(f"{span.best_days} {span.board}", stamp, is_large=False)

    def count(self) -> bytes:
        return self._whole.of_days(self._earlier).records.tobytes()


def among(group: Group, members: Collection[int], span: Span, known: Placings | None = None) -> Sheet:
    """A group's days are ranked as its own pages show them, unless the span is on Best time throughout.

    A span that is on must be among the present members. If today's placings are `known`, they are not read again.
    """
    if span.scoring == FIRST_SCORING:
        return Sheet.count(span, _points(span, past_days.placings(span.scored_days, span.board, members)))
    today, board, scored_days = days.today(), _fixed_board(span), span.scored_days
    earlier = GroupDays(group, [day for day in scored_days if day < today], board, founders=members)

    def count_earlier() -> Sheet:
        # Whoever has left keeps their place on those days, but has no row.
        by_day = _points(span, earlier.placings())
        return Sheet.count(span, {day: points.only(members, scored) for day, scored in by_day.items()})

    if today > span.last:
        return count_earlier()
    by_day = {today: known or past_days.placings_today(group, board)} if today in scored_days else {}
    return Sheet.count(span, _points(span, by_day), earlier.remembered(span, count_earlier))


def _fixed_board(span: Span) -> str | None:
    return span.board if span.board == BoardName.BEST else None


def to_keep(activity: DailyActivity) -> list[SiteStandings]:
    """From half the size at which requests need them, and for a day after their end, by when they are closed."""
    periods = {Period.around(day, kind) for day in (days.today() - ONE_DAY, days.today()) for kind in KINDS}
    spans = [period.span(board) for period in periods for board in BoardName.values]
    least = limits.RESULTS_COUNTED_AT_ONCE // 2
    return [SiteStandings(span.as_scored(), activity) for span in spans if activity.over(span.days).size > least]


def _points(span: Span, by_day: Mapping[date, Placings]) -> dict[date, Records]:
    return {day: points.of_day(*placings, span.scoring) for day, placings in by_day.items()}
