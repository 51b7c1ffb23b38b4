"""The record for puzzles solved in a row."""

from collections.abc import Collection, Iterator

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from game.puzzles import limits, queries
from game.puzzles.models import Standing
from game.queries.batches import padded
from game.records import Mark, Record, of_players


def longest_among(player_ids: Collection[int] | None) -> int:
    found = queries.longest_streak(*padded(player_ids or ()), of_all=player_ids is None)
    return found[0][0] if found else 0


def _marks(player_ids: Collection[int] | None) -> Iterator[Mark]:
    standings = of_players(Standing.objects.filter(longest_streak__gt=0), player_ids).order_by("-longest_streak")
    return (Mark(*row) for row in standings.values_list("player", "longest_streak")[: limits.STREAKS_RANKED])


def _in_puzzles(count: int) -> str:
    return ngettext("%(count)s puzzle", "%(count)s puzzles", count) % {"count": count}


RECORD = Record(
    "puzzles",
    _("Most puzzles in a row"),
    _("Each solved at the first attempt."),
    _marks,
    _in_puzzles,
    is_stored=True,
)
