"""Making a cup, and next week's."""

from datetime import UTC, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from game import clock, days, groups
from game.cups import announcing, limits
from game.cups.models import Cup, Round
from game.players.visitor import Visitor
from game.realtime.bus import publish_on_commit
from game.refusals import Illegal

# Of the bus: there are rounds without a deck.
MADE = "cup-made"

TOO_MANY_CUPS = _("You have made a great many cups. Try again in an hour.")
BANNED = _("You are banned from cups, but you can watch.")


def make(visitor: Visitor, cup: Cup) -> Cup:
    """Makes its own transaction, after the rates, which may wait for Redis."""
    player = visitor.ensure_player()
    if player.banned:
        raise Illegal(BANNED)
    if player.cups.exclude(due_at=None).count() >= limits.COMING_PER_ORGANISER:
        raise Illegal(_("You have too many cups coming. Call one off first."))
    limits.NEW_CUPS_PER_PLAYER.spend(player.pk, TOO_MANY_CUPS)
    limits.NEW_CUPS_PER_ADDRESS.spend(visitor.address, TOO_MANY_CUPS)
    cup.organiser, cup.first_started_at = player, cup.starts_at
    with transaction.atomic():
        _store(cup)
    return cup


def begins_at(cup: Cup) -> datetime:
    """A live cup's first round has a break before it like any other, so that the pages are ready for it."""
    return cup.starts_at - timedelta(milliseconds=0 if cup.is_open else limits.BREAK_MS)


def repeat(ended: Cup) -> None:
    """Entrants do not carry over, since every round would wait for one who stays away."""
    quiet_weeks = 0 if ended.entries.filter(champion=True).exists() else ended.quiet_weeks + 1
    if not ended.weekly or quiet_weeks >= limits.MOST_QUIET_WEEKS or (ended.organiser and ended.organiser.banned):
        return
    same = ("name", "organiser", "round_count", "minutes", "days", "group_id", "top", "weekly", "zone")
    cup = Cup(**{field: getattr(ended, field) for field in same}, follows=ended, quiet_weeks=quiet_weeks)
    cup.first_started_at, cup.starts_at = ended.first_started_at, _next_start(ended)
    if ended.group_id and ended.season_id:
        cup.season_id = groups.directory.season_on(ended.group_id, days.day_of(cup.starts_at)) or ended.season_id
    _store(cup)


def _next_start(cup: Cup) -> datetime:
    """Counted from the first cup, so that an hour which the clocks skipped once moves no later one."""
    first = cup.first_started_at.astimezone(ZoneInfo(cup.zone))
    starts = ((first + timedelta(weeks=weeks)).astimezone(UTC) for weeks in count(1))
    return next(start for start in starts if start > max(clock.now(), cup.starts_at))


def _store(cup: Cup) -> None:
    cup.due_at = begins_at(cup)
    cup.save()
    Round.objects.bulk_create(Round(cup=cup, number=number) for number in range(1, cup.round_count + 1))
    publish_on_commit(MADE, {})
    announcing.changed(cup)
    announcing.tell_of_new(cup)
