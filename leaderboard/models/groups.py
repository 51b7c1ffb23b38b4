import secrets
from collections.abc import Collection, Iterable, Mapping
from copy import copy
from datetime import date, timedelta
from functools import lru_cache
from typing import Any, Self, TypeVar

from django.db import models, transaction
from django.urls import reverse
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from game import clock, days
from game.models import Player
from leaderboard.models.results import BoardName
from leaderboard.models.roster import Roster, Stay

M = TypeVar("M", bound=models.Model)

EVERY_WEEKDAY = "1234567"
ROSTERS_REMEMBERED = 128


def new_group_key() -> str:
    return secrets.token_hex(5)


def new_invitation() -> str:
    return secrets.token_hex(12)


def new_stamp() -> str:
    return secrets.token_hex(8)


class RosterRows(models.QuerySet[M]):
    """Of a table that rosters are read from. Its changes in bulk send no signals, so they renew the stamps here."""

    @transaction.atomic(savepoint=False)
    def update(self, **values: Any) -> int:
        _renew_rosters(self.values_list("group", flat=True))
        return super().update(**values)

    @transaction.atomic(savepoint=False)
    def bulk_create(self, objs: Iterable[Any], *args: Any, **options: Any) -> list[Any]:
        rows = list(objs)
        _renew_rosters(row.group_id for row in rows)
        return super().bulk_create(rows, *args, **options)


class Group(models.Model):
    """Friends with boards of their own, or the members of a club's site."""

    key = models.CharField(max_length=10, unique=True, default=new_group_key, editable=False)
    invitation = models.CharField(max_length=24, unique=True, default=new_invitation, editable=False)
    name = models.CharField(_("name"), max_length=64)
    note = models.TextField(_("note"), blank=True, default="")
    closed = models.BooleanField(_("closed to new members"), default=False)
    # The site's own. It bears the site's name, is never deleted, and on a closed site says who may come in.
    is_club = models.BooleanField(default=False, editable=False)
    # Of deleted seasons, by first day. Weeks that closed were counted on those boards, so their days keep them.
    kept_boards = models.JSONField(default=dict, editable=False)
    created_at = models.DateTimeField(default=clock.now, editable=False)
    # Changes with its memberships, its members' names and its seasons, so that each process reads those only once.
    roster_stamp = models.CharField(max_length=16, default=new_stamp, editable=False)

    _remembered: Roster | None = None

    class Meta:
        constraints = [models.UniqueConstraint(fields=["is_club"], condition=models.Q(is_club=True), name="one_club")]
        verbose_name = _("group of players")
        verbose_name_plural = _("groups of players")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.key])

    def invitation_address(self) -> str:
        return reverse("accept-invitation" if self.is_club else "join-group", args=[self.invitation])

    def owner(self) -> "Membership | None":
        """The first by role and then by joining. A banned player comes last."""
        return self.memberships.order_by("player__banned", "role", "id").first()

    def remember_roster(self) -> Self:
        """For the length of one reading of a group that was just read. Its roster then usually takes no query."""
        self._remembered = _roster(self, self.roster_stamp)
        return self

    @property
    def roster(self) -> Roster:
        if self._remembered:
            return self._remembered
        return _roster(self, Group.objects.filter(pk=self.pk).values_list("roster_stamp", flat=True).first() or "")

    def all_seasons(self) -> "list[Season]":
        return list(self.roster.seasons)

    def board_on(self, day: date) -> str:
        return self.boards_on([day])[day]

    def boards_on(self, of_days: Iterable[date]) -> dict[date, str]:
        """Its one board on each day: the latest season's that had begun, and before any, First solve."""
        since = {date.min: str(BoardName.FIRST)}
        since |= {date.fromisoformat(first): board for first, board in self.kept_boards.items()}
        since |= {season.first_day: season.board for season in self.all_seasons()}
        return {day: since[max(first for first in since if first <= day)] for day in of_days}

    def member_names(self, day: date | None = None) -> Mapping[int, str]:
        """What each member of that day, or of today, is called here, by their player's id. No two are alike."""
        return self.roster.names(day)


class Membership(models.Model):
    """Who owns a group is worked out from these rows, so that it has an owner whoever goes: see `Group.owner`."""

    class Role(models.IntegerChoices):
        OWNER = 0, _("owner")
        ORGANISER = 1, _("organiser")
        MEMBER = 2, _("member")

    group = models.ForeignKey(Group, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    role = models.SmallIntegerField(choices=Role, default=Role.MEMBER)
    # Empty for a member who goes by their player's name.
    name = models.CharField(_("name in the group"), max_length=64, blank=True, default="")
    joined_at = models.DateTimeField(default=clock.now)
    # Also counts for the days before joining. So do those who joined while the site kept no past memberships.
    backdated = models.BooleanField(default=False)
    # The key of the race room that this member last opened for the group.
    room = models.CharField(max_length=16, blank=True, default="")

    objects = RosterRows.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "player"], name="one_membership_a_player")]

    def __str__(self) -> str:
        return f"player {self.player_id} in group {self.group_id}"

    def acting_role(self) -> "Membership.Role":
        return self.role_under(None if self.group.is_club else self.group.owner())

    def role_under(self, owner: "Membership | None") -> "Membership.Role":
        """The club belongs to the site's operators, and passes to nobody else."""
        if self.player.is_operator if self.group.is_club else self == owner:
            return self.Role.OWNER
        return self.Role.MEMBER if self.player.banned else self.Role(max(self.role, self.Role.ORGANISER))


class PastMembership(models.Model):
    """A Membership that has ended. It still counts for the days that ended while it lasted."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="past_memberships")
    player = models.ForeignKey(Player, models.CASCADE, related_name="past_memberships")
    name = models.CharField(max_length=64, blank=True, default="")
    joined_at = models.DateTimeField()
    backdated = models.BooleanField(default=False)
    left_at = models.DateTimeField(default=clock.now)

    objects = RosterRows.as_manager()

    def __str__(self) -> str:
        return f"player {self.player_id}, formerly in group {self.group_id}"


class Removal(models.Model):
    """A player whom no invitation lets back in."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="removals", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="removals")
    # As the group knew them.
    name = models.CharField(max_length=80)
    removed_at = models.DateTimeField(default=clock.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "player"], name="one_removal_a_player")]

    def __str__(self) -> str:
        return f"player {self.player_id} out of group {self.group_id}"


class ShutOutSignOn(models.Model):
    """The single sign-on of someone who deleted their account while shut out. Coming back then takes approval."""

    digest = models.CharField(max_length=64, primary_key=True, help_text="SHA-256 of the issuer and the subject")

    def __str__(self) -> str:
        return self.digest


class Applicant(models.Model):
    """Someone who took the club's invitation, and waits for an organiser's approval."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="application")
    name = models.CharField(max_length=64)
    asked_at = models.DateTimeField(default=clock.now)

    def __str__(self) -> str:
        return f"player {self.player_id} at the door"


class Season(models.Model):
    """A span of days that a group plays for points. A group's seasons do not overlap."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="seasons")
    first_day = models.DateField()
    last_day = models.DateField()
    board = models.CharField(max_length=5, choices=BoardName, default=BoardName.FIRST)
    counted_days = models.PositiveSmallIntegerField()
    # Those that are played for points, from 1 for Monday to 7 for Sunday.
    weekdays = models.CharField(max_length=7, default=EVERY_WEEKDAY)

    objects = RosterRows.as_manager()

    def __str__(self) -> str:
        return f"{self.first_day} to {self.last_day} in group {self.group_id}"

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.group.key, self.pk])

    @property
    def title(self) -> str:
        """1 – 31 March 2027, or 15 Jan. – 11 Feb. 2027."""
        first, last = self.first_day, self.last_day
        if first == last:
            return date_format(last, "j F Y")
        if (first.year, first.month) == (last.year, last.month):
            return f"{first.day} – {date_format(last, 'j F Y')}"
        return f"{date_format(first, 'j N' if first.year == last.year else 'j N Y')} – {date_format(last, 'j N Y')}"

    @property
    def day_number(self) -> int:
        return len(days_between(self.first_day, min(days.today(), self.last_day), self.weekdays))

    @property
    def day_count(self) -> int:
        """Of the days that are played for points."""
        return len(days_between(self.first_day, self.last_day, self.weekdays))

    @property
    def weekday_names(self) -> str:
        """Empty if all count."""
        names = (str(WEEKDAYS_ABBR[int(number) - 1]) for number in self.weekdays)
        return "" if self.weekdays == EVERY_WEEKDAY else ", ".join(names)

    @property
    def length(self) -> int:
        return (self.last_day - self.first_day).days + 1

    @property
    def has_begun(self) -> bool:
        return self.first_day <= days.today()

    @property
    def has_ended(self) -> bool:
        return days.is_closed(self.last_day)


def follow_row(instance: Membership | PastMembership | Season, **_: Any) -> None:
    """Receives `post_save` and `post_delete`."""
    _renew_rosters([instance.group_id])


def follow_name(instance: Player, created: bool, update_fields: Collection[str] | None, **_: Any) -> None:
    """Receives `post_save`."""
    if not created and "name" in (update_fields or ["name"]):
        present, past = (
            stays.values_list("group", flat=True) for stays in (instance.memberships, instance.past_memberships)
        )
        _renew_rosters(present.union(past))


def _renew_rosters(group_ids: Iterable[int]) -> None:
    for pk in sorted(set(group_ids)):  # The order of locking.
        Group.objects.filter(pk=pk).update(roster_stamp=new_stamp())


@lru_cache(ROSTERS_REMEMBERED)
def _roster(group: Group, stamp: str) -> Roster:
    """The stays are read in one query, so that someone who is just leaving is in it once."""
    columns = ("id", "player", "name", "player__name", "joined_at", "backdated")
    present = group.memberships.values_list(*columns, models.Value(None, models.DateTimeField()))
    rows = present.union(group.past_memberships.values_list(*columns, "left_at"), all=True)
    stays = [Stay(*row[1:]) for row in sorted(rows, key=lambda row: row[0])]
    shared = copy(group)
    shared._remembered = Roster(stamp, sorted(stays, key=lambda stay: stay.joined_at), shared.seasons.all())
    return shared._remembered


def days_between(first: date, last: date, weekdays: str = EVERY_WEEKDAY) -> list[date]:
    every = (first + timedelta(days=offset) for offset in range((last - first).days + 1))
    return [day for day in every if str(day.isoweekday()) in weekdays]
