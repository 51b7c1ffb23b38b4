"""The records of a group or of the site. A mode adds its own in `Mode.records`."""

from collections.abc import Collection, Iterator, Mapping
from datetime import date
from hashlib import sha256
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, Self

from django.db.models import Count
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from game import days, modes
from game.models import Player
from game.puzzles import streaks
from game.queries.batches import padded
from game.records import Mark, Record, of_players
from game.replays.templatetags.durations import as_time
from leaderboard import limits
from leaderboard.figures import Figure
from leaderboard.groups.membership import club_group
from leaderboard.models import BoardName, Entry, Group, PlayedDay, Result
from leaderboard.ranking import past_queries
from leaderboard.ranking.activity import DailyActivity
from leaderboard.streaks import Chain, DailyWin

PLACES_SHOWN = 3
# Of those who share the first place.
HOLDERS_SHOWN = 10


def _daily_times(player_ids: Collection[int] | None) -> Iterator[Mark]:
    entries = of_players(Entry.objects.filter(board=BoardName.BEST), player_ids)
    return map(Mark._make, entries.values_list("player", "time_ms", "day").iterator())


def _streaks(player_ids: Collection[int] | None) -> Iterator[Mark]:
    """From the same moments as a player's own streak."""
    played = of_players(PlayedDay.objects.all(), player_ids).values_list("player", "began_at", "day", "own_day")
    wins = of_players(Result.objects.exclude(status=Result.Status.HIDDEN), player_ids, "run__player")
    moments = played.union(wins.values_list("run__player", "run__won_at", "day", "own_day"), all=True)
    for player_id, rows in groupby(moments.order_by("player").iterator(), itemgetter(0)):
        yield Mark(player_id, Chain().plus(DailyWin(*row[1:]) for row in rows).longest)


def _in_days(count: int) -> str:
    return ngettext("%(count)s day", "%(count)s days", count) % {"count": count}


OF_DAILIES = [
    Record("daily", _("Fastest daily"), _("The best time on any day’s board."), _daily_times, as_time, True),
    Record("streak", _("Longest streak"), _("Dailies played in a row, solved or not."), _streaks, _in_days),
]


def listed() -> list[Record]:
    return [*OF_DAILIES, *(record for mode in modes.installed.values() for record in mode.records), streaks.RECORD]


def club_members() -> list[int] | None:
    """Whose records are the club's: everybody's, on a site without one."""
    club = club_group()
    return list(club.remember_roster().member_names()) if club else None


class RecordLine(NamedTuple):
    rank: int
    player_id: int
    name: str
    value: str
    day: date | None
    # On the last holder who is shown: how many more there are.
    more: int = 0


class RecordsFigure(Figure[dict[str, list[Mark]]]):
    """For each record, the best mark of each player, the best first. A request stores it, unless it is large."""

    kind, value_type = "records", dict[str, list[Mark]]

    def __init__(self, group: Group | None = None) -> None:
        self.members = group.member_names() if group else None
        self._player_ids = group.memberships.values_list("player", flat=True) if group else None
        is_large = (self.members is None or len(self.members) > limits.MEMBERS_IN_RECORDS_AT_ONCE) and _site_is_large()
        expires_at = days.ends_at(days.today()) if is_large else None
        super().__init__(str(group.pk) if group else "site", "", is_large, expires_at)

    def stamped(self) -> Self:
        """A page needs no stamp for a large one, which follows play and joining only once a day."""
        changes = [record.changes() for record in listed() if record.changes]
        state: object
        if self.is_large:
            set_aside = Result.objects.exclude(status=Result.Status.ACCEPTED).values_list("pk", "status")
            earlier = past_queries.changes_before(days.today())
            state = days.today(), earlier, sorted(set_aside), [change.by_moderators for change in changes]
        else:
            state = past_queries.changes_before(date.max), changes, sorted(self.members or ())
        self.stamp = sha256(repr(state).encode()).hexdigest()
        return self

    def count(self) -> dict[str, list[Mark]]:
        return self._marks(stored=False)

    def _marks(self, *, stored: bool) -> dict[str, list[Mark]]:
        return {record.key: _best(record, self._player_ids) for record in listed() if record.is_stored == stored}

    def lines(self, viewer: Player | None) -> list[tuple[Record, list[RecordLine]]] | None:
        """The first places, and the viewer's own. None until a large one has been counted."""
        marks = self.latest() if self.is_large else self.stamped().stored_or_counted()
        if marks is None:
            return None
        marks = marks | self._marks(stored=True)
        names = dict(past_queries.names_of(*padded({mark.player_id for best in marks.values() for mark in best})))
        if self.members is not None:
            names = {pk: self.members[pk] for pk in names if pk in self.members}
        return [(record, list(_lines(record, marks.get(record.key, []), names, viewer))) for record in listed()]


def to_keep(_activity: DailyActivity) -> list[RecordsFigure]:
    if not _site_is_large():
        return []
    groups = Group.objects.annotate(size=Count("memberships")).filter(size__gt=limits.MEMBERS_IN_RECORDS_AT_ONCE)
    return [RecordsFigure(group).stamped() for group in (None, *groups)]


def _site_is_large() -> bool:
    return bool(past_queries.played_day_after(count=limits.DAYS_IN_RECORDS_AT_ONCE))


def _best(record: Record, player_ids: Collection[int] | None) -> list[Mark]:
    def order(mark: Mark) -> tuple[int, date, int]:
        return mark.value if record.lowest_wins else -mark.value, mark.day or date.max, mark.player_id

    best: dict[int, Mark] = {}
    for mark in record.marks(player_ids):
        best[mark.player_id] = min(mark, best.get(mark.player_id, mark), key=order)
    return sorted(best.values(), key=order)[: limits.PLAYERS_PER_RECORD]


def _lines(record: Record, marks: list[Mark], names: Mapping[int, str], viewer: Player | None) -> Iterator[RecordLine]:
    ranks: dict[int, int] = {}
    standing = [mark for mark in marks if mark.player_id in names]
    holders, own = [mark.player_id for mark in standing if mark.value == standing[0].value], viewer and viewer.pk
    for place, (player_id, value, day) in enumerate(standing, 1):
        rank = ranks.setdefault(value, place)
        if place <= (HOLDERS_SHOWN if rank == 1 else PLACES_SHOWN) or player_id == own:
            more = sum(pk != own for pk in holders[place:]) if place == HOLDERS_SHOWN else 0
            yield RecordLine(rank, player_id, names[player_id], record.written(value), day, more)
