"""Setting a group's seasons, and finding the one to show."""

from copy import copy
from datetime import date, timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, Max, Min
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from game import days
from game.models import Player
from game.queries.locks import lock_rows
from game.refusals import Illegal, NotFound
from leaderboard import limits
from leaderboard.groups.organising import as_organiser
from leaderboard.models import ClosedPeriod, Contestant, Group, Membership, Season
from leaderboard.models.groups import EVERY_WEEKDAY, days_between
from leaderboard.ranking import recording
from leaderboard.standings import closing

# For so long a season's final standings stay on the group's page, unless the next has begun.
AFTERGLOW = timedelta(days=7)


def find(group: Group, season_id: int) -> Season:
    for season in group.all_seasons():
        if season.pk == season_id:
            return season
    raise NotFound(_("This season does not exist any more."))


def to_show(group: Group, day: date) -> Season | None:
    """The season that is on that day, or has only just ended."""
    shown = [season for season in group.all_seasons() if season.first_day <= day <= season.last_day + AFTERGLOW]
    return max(shown, key=lambda season: season.first_day, default=None)


def coming_or_on(group: Group) -> Season | None:
    unfinished = [season for season in group.all_seasons() if season.last_day >= days.today()]
    return min(unfinished, key=lambda season: season.first_day, default=None)


def with_champions(group: Group) -> list[tuple[Season, list[str]]]:
    """The newest first, each with the names that are stored as its winners."""
    found = list(group.seasons.order_by("-first_day"))
    won = Contestant.objects.filter(period__season__in=found, period__winners=F("player")).order_by("id")
    rows = list(won.values_list("period__season", "name", "player__name"))
    return [(season, [name or own for pk, name, own in rows if pk == season.pk]) for season in found]


def check_open(season: Season) -> None:
    if season.has_ended:
        raise Illegal(_("This season is over, so its standings are final. You can only delete it."))


@transaction.atomic
def save(
    organiser: Membership,
    season_id: int | None,
    first_day: date,
    last_day: date,
    board: str,
    counted_days: int,
    weekdays: str = EVERY_WEEKDAY,
) -> Season:
    """Adds a season, or changes one. Raises ValidationError if it does not fit among the others.

    One that is given days in the past is played among the present members.
    """
    is_past = last_day < days.today()
    if is_past:
        # Rows will point at them, and players are locked before a group.
        lock_rows(Player.objects.filter(pk__in=organiser.group.memberships.values("player")))
    terms = {
        "first_day": first_day,
        "last_day": last_day,
        "board": board,
        "counted_days": counted_days,
        "weekdays": weekdays,
    }
    with as_organiser(organiser) as group:
        sent_before = group.seasons.filter(**terms).first()
        if sent_before and season_id in (None, sent_before.pk):
            return sent_before
        season = Season(group=group) if season_id is None else copy(find(group, season_id))
        if season.pk:
            check_open(season)
        others = group.seasons.exclude(pk=season_id or 0)
        if other := others.filter(first_day__lte=last_day, last_day__gte=first_day).first():
            raise ValidationError(
                _("Seasons cannot overlap, and there is one already: %(dates)s."), params={"dates": other.title}
            )
        if others.count() >= limits.SEASONS_PER_GROUP:
            raise ValidationError(
                _("A group has %(most)d seasons at most. Delete an old one first."),
                params={"most": limits.SEASONS_PER_GROUP},
            )
        settled = _settled_boards(group)
        for field, value in terms.items():
            setattr(season, field, value)
        season.save()
        if group.boards_on(settled) != settled:
            raise ValidationError(
                _("The days up to %(day)s have closed on another board. Keep that board, or begin after them."),
                params={"day": date_format(max(settled), "j F Y")},
            )
        # It has one if it was set between the end of its last day and that day's close.
        ClosedPeriod.objects.filter(season=season).delete()
        if is_past:
            closing.close_season(season, among_present_members=True)
            recording.announce([last_day])
        return season


def delete(organiser: Membership, season_id: int) -> None:
    with as_organiser(organiser) as group:
        settled = _settled_boards(group)
        for season in group.seasons.filter(pk=season_id):
            season.delete()
            if group.boards_on(settled) != settled:
                group.kept_boards[season.first_day.isoformat()] = season.board
                group.save(update_fields=["kept_boards"])


def _settled_boards(group: Group) -> dict[date, str]:
    """Of the days whose points are stored in a week or a month. Another board would give them a second winner."""
    stored = group.closed_periods.filter(season=None).aggregate(first=Min("first_day"), last=Max("last_day"))
    return group.boards_on(days_between(**stored)) if stored["first"] else {}
