"""Reading a player's runs, as they are and as the stored summary knows them."""

from collections.abc import Iterator
from datetime import date, datetime, tzinfo
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from game import modes
from game.models import Player, Run
from game.models.run import UNSUMMED
from game.runs import journal
from leaderboard import casino
from leaderboard.models import Result

ROWS_PER_QUERY = 500


class Try(NamedTuple):
    id: int
    key: str
    kind: str
    deal: str
    rules: str
    seq: int
    moves: int
    cards_home: int
    elapsed_ms: int
    first_move_at: datetime | None
    won_at: datetime | None
    hinted_at: datetime | None
    summed_for: int
    summed_seq: int | None
    result: int | None
    day: date | None
    own_day: date | None
    # From the journal: the casino's score as it is, and as it was summed.
    score: int
    summed_score: int

    def is_summed(self, player: Player) -> bool:
        return self.summed_for == player.pk and self.summed_seq is None

    def as_summed(self) -> "Try":
        """Without the actions that it has gained since. A won run gains none, so it was not won then."""
        if self.summed_seq is None:
            return self
        began_at = self.first_move_at if self.summed_seq else None
        return self._replace(first_move_at=began_at, won_at=None, result=None, score=self.summed_score)


_COLUMNS = [f"result__{name}" if name in ("day", "own_day") else name for name in Try._fields[:-2]]


def unsummed(player: Player) -> QuerySet[Run]:
    return Run.objects.filter(UNSUMMED, player=player)


def of_deals(player: Player, deals: set[str], zone: tzinfo | None) -> list[Try]:
    return _read(player.runs.filter(deal__in=deals), zone)


def of_all_time(player: Player, zone: tzinfo | None) -> Iterator[Try]:
    last_id = 0
    while tries := _read(player.runs.filter(pk__gt=last_id).order_by("pk")[:ROWS_PER_QUERY], zone):
        yield from tries
        last_id = tries[-1].id


def hidden_runs(player: Player) -> set[int]:
    """The wins that a moderator has hidden. The query starts from the site's few such results."""
    results = Result.objects.exclude(status=Result.Status.ACCEPTED).filter(status=Result.Status.HIDDEN)
    dailies = results.filter(Exists(player.runs.filter(pk=OuterRef("run")))).values_list("run", flat=True)
    return {*dailies, *(run_id for mode in modes.installed.values() for run_id in mode.hidden_runs(player) if run_id)}


def _read(runs: QuerySet[Run], zone: tzinfo | None) -> list[Try]:
    rows = [(Try._make((*row, 0, 0)), tail) for *row, tail in runs.values_list(*_COLUMNS, "journal_tail")]
    codes = journal.action_codes({one.id: (one.seq, tail) for one, tail in rows})
    tries = [_scored(one, codes[one.id]) for one, _tail in rows]
    return _note_own_days(tries, zone) if zone else tries


def _scored(one: Try, codes: bytes) -> Try:
    return one._replace(score=casino.score(codes), summed_score=casino.score(codes[: one.summed_seq]))


def _note_own_days(tries: list[Try], zone: tzinfo) -> list[Try]:
    """For the dailies that have none yet. A page asks for its result as soon as it has won."""
    noted = {
        one.result: one.won_at.astimezone(zone).date() for one in tries if one.result and one.won_at and not one.own_day
    }
    Result.objects.bulk_update([Result(pk=pk, own_day=day) for pk, day in noted.items()], ["own_day"], batch_size=200)
    return [one._replace(own_day=noted[one.result]) if one.result in noted else one for one in tries]
