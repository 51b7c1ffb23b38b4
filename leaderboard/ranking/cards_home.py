"""How many players got each number of cards home in their furthest try."""

from collections import Counter
from datetime import timedelta

from django.db.models import Count, Exists, OuterRef, Q

from game import clock, days
from leaderboard import limits
from leaderboard.figures import Figure
from leaderboard.ranking.activity import DailyActivity
from leaderboard.ranking.board import Board


class CardsHome(Figure[dict[int, int]]):
    """Of a large day. It changes with every move, which no tally follows, so an open day's expires each minute."""

    kind, value_type = "cards-home", dict[int, int]

    def __init__(self, board: Board, activity: DailyActivity) -> None:
        self.board = board
        next_minute = clock.now().replace(second=0, microsecond=0) + timedelta(minutes=1)
        expires_at = None if days.is_closed(board.day) else next_minute
        key = f"{board.day} {'accounts' if board.accounts_only else 'everyone'}"
        super().__init__(key, str(expires_at or activity[board.day].changes), is_large=True, expires_at=expires_at)

    def count(self) -> dict[int, int]:
        return _count(self.board)


def of(board: Board) -> Counter[int] | None:
    """None for a large day that has not been counted yet."""
    if board.group or board.started <= limits.PLAYERS_COUNTED_AT_ONCE:
        return Counter(_count(board))
    homes = CardsHome(board, DailyActivity.read([board.day])).latest()
    return None if homes is None else Counter(homes)


def to_keep(activity: DailyActivity) -> list[CardsHome]:
    large = [day for day, totals in activity.items() if totals.started > limits.PLAYERS_COUNTED_AT_ONCE]
    return [CardsHome(Board(day, accounts_only=only), activity) for day in large for only in (False, True)]


def _count(board: Board) -> dict[int, int]:
    """The database does all of it, so the interpreter is free for moves meanwhile."""
    is_further = Q(most_home__gt=OuterRef("most_home")) | Q(most_home=OuterRef("most_home"), pk__gt=OuterRef("pk"))
    further = Board(board.day).runs().filter(is_further, player=OuterRef("player"))
    return dict(board.runs().exclude(Exists(further)).values_list("most_home").annotate(Count("pk")))
