"""A cup's places, points and champions. All of it follows from the plays of the rounds that have ended."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from django.db.models import Model

from game.contests.outages import outages_since
from game.contests.racing import result_of
from game.contests.ranking import RacerResult, placings
from game.cups.models import Cup, CupEntry, Heat, Play

M = TypeVar("M", bound=Model)


class Total(NamedTuple):
    points: int = 0
    cards_home: int = 0
    # Of the wins. One that an outage held up counts from the outage's start, as it does in its round.
    time_ms: int = 0
    has_played: bool = False

    def plus(self, points: int, result: RacerResult) -> "Total":
        if not result.counts or result.progress.run_id is None:
            return self._replace(points=self.points + points)
        time_ms = result.merit[1] if result.won else 0
        return Total(self.points + points, self.cards_home + result.progress.cards_home, self.time_ms + time_ms, True)

    @property
    def merit(self) -> tuple[int, ...]:
        """Lower is better."""
        return -self.points, -self.cards_home, self.time_ms


def score(cup: Cup) -> None:
    """The cup is locked. Banned and removed players count nowhere."""
    totals = _score_rounds(cup)
    entries = list(cup.entries.all())
    counted = cup.entries.filter(removed=False, player__banned=False).values_list("player", flat=True)
    merits = {player_id: totals[player_id].merit for player_id in counted}
    ranks = {merit: rank for rank, merit in reversed(list(enumerate(sorted(merits.values()), 1)))}
    changed = []
    for entry in entries:
        total, rank = totals[entry.player_id], ranks.get(merits.get(entry.player_id, ()))
        standing = rank, total.points, cup.has_ended and rank == 1 and total.has_played
        if standing != (entry.rank, entry.points, entry.champion):
            entry.rank, entry.points, entry.champion = standing
            changed.append(entry)
    save_all(CupEntry, changed, ["rank", "points", "champion"])


def save_all(model: type[M], rows: Sequence[M], fields: Sequence[str]) -> None:
    """As `bulk_update`, which spends a millisecond a row on its CASE expressions while moves wait."""
    model._default_manager.bulk_create(rows, update_conflicts=True, update_fields=fields, unique_fields=["pk"])


def _score_rounds(cup: Cup) -> dict[int, Total]:
    outages = outages_since(cup.starts_at)
    # An outage from before the cards came out held up no move.
    gaps = {
        heat.pk: [gap for gap in heat.gaps(outages) if gap.from_ms > 0]
        for heat in (Heat.objects.filter(round__cup=cup) if outages else ())
    }
    by_round: dict[int, list[Play]] = defaultdict(list)
    for play in Play.objects.filter(round__cup=cup, round__ended=True, player__banned=False):
        by_round[play.round_id].append(play)
    totals: dict[int, Total] = defaultdict(Total)
    changed = []
    for plays in by_round.values():
        results = {play.pk: result_of(play.stored_progress, play.status, gaps.get(play.heat_id, ())) for play in plays}
        placed = placings(results)
        for play in plays:
            result, (place, points) = results[play.pk], placed[play.pk]
            totals[play.player_id] = totals[play.player_id].plus(points, result)
            if (placing := (place if result.counts else None, points)) != (play.place, play.points):
                play.place, play.points = placing
                changed.append(play)
    save_all(Play, changed, ["place", "points"])
    return totals
