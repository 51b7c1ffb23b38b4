import secrets
from datetime import datetime, timedelta

from django.db import models
from django.utils.translation import gettext_lazy as _

from game import clock
from game.contests.models import Contest
from game.contests.racing import RaceClock, RacingEntrant
from game.models import Player


def new_cup_key() -> str:
    return secrets.token_hex(6)


def new_deal_key() -> str:
    return "cup-" + secrets.token_hex(6)


class Cup(models.Model):
    """Every change to a cup, or to what hangs on it, locks this row first."""

    key = models.CharField(max_length=12, unique=True, default=new_cup_key, editable=False)
    name = models.CharField(_("name"), max_length=64)
    organiser = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="cups", verbose_name=_("organiser"))
    starts_at = models.DateTimeField(_("start"))
    round_count = models.SmallIntegerField()
    minutes = models.SmallIntegerField(help_text="The time limit of a round")
    days = models.SmallIntegerField(default=0, help_text="In which an open cup's sittings can begin. 0 for a live cup")

    # Without a group, anyone with the link may enter. Groups are in a package above this one, so these are plain ids.
    group_id = models.BigIntegerField(null=True, db_index=True)
    season_id = models.BigIntegerField(null=True)
    top = models.SmallIntegerField(null=True, help_text="The lowest rank in that season that may enter")

    weekly = models.BooleanField(_("every week"), default=False)
    # Each week's cup starts at the time that the first did, by the clocks of this zone.
    zone = models.CharField(max_length=64)
    first_started_at = models.DateTimeField()
    follows = models.OneToOneField("self", models.SET_NULL, null=True, related_name="successor")
    quiet_weeks = models.SmallIntegerField(default=0, help_text="How many cups just before this had no champion")

    begun = models.BooleanField(default=False)
    due_at = models.DateTimeField(null=True, db_index=True, help_text="When it next moves on. None once it has ended")

    class Meta:
        verbose_name = _("cup")
        verbose_name_plural = _("cups")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/cups/{self.key}/"

    @property
    def is_open(self) -> bool:
        return self.days > 0

    @property
    def closes_at(self) -> datetime:
        return self.starts_at + timedelta(days=self.days)

    @property
    def has_started(self) -> bool:
        if self.has_ended or clock.now() >= self.starts_at:
            return True
        if self.is_open or not self.begun:
            return self.begun
        # The first round's clock runs on when the wall clock is set back, or is behind another server's.
        first = Heat.objects.filter(round__cup=self.pk, round__number=1)
        return any(heat.has_ended or heat.clock_ms >= 0 for heat in first)

    @property
    def has_ended(self) -> bool:
        return self.due_at is None


class CupEntry(models.Model):
    """A player in a cup, and their standing after the rounds that have ended."""

    cup = models.ForeignKey(Cup, models.CASCADE, related_name="entries", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="cup_entries")
    removed = models.BooleanField(default=False, help_text="The row stays, to keep the player out")
    rank = models.SmallIntegerField(null=True)
    points = models.SmallIntegerField(default=0)
    champion = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["cup", "player"], name="one_cup_entry_a_player")]

    def __str__(self) -> str:
        return f"player {self.player_id} in cup {self.cup_id}"


class Round(Contest):
    """Its deck is empty until a job has made one, which it does as soon as there is a cup."""

    deal = models.CharField(max_length=32, unique=True, default=new_deal_key)
    cup = models.ForeignKey(Cup, models.CASCADE, related_name="rounds", db_index=False)
    number = models.SmallIntegerField()
    ended = models.BooleanField(default=False, help_text="Nobody can play it any more, so it is no secret")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["cup", "number"], name="one_round_a_number")]


class Heat(RaceClock):
    """A round on one clock. In a live cup all entrants share one heat, and in an open cup each has their own."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="heats")

    class Meta:
        indexes = [models.Index(fields=["starts_at"], condition=models.Q(lasted_ms=None), name="heat_running")]

    def __str__(self) -> str:
        return f"heat {self.pk} of round {self.round_id}"


class Play(RacingEntrant):
    """An entrant's part in a round. It gets its place and points when the round has ended."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="plays", db_index=False)
    heat = models.ForeignKey(Heat, models.CASCADE, related_name="plays")

    class Meta:
        verbose_name = _("cup result")
        verbose_name_plural = _("cup results")
        constraints = [models.UniqueConstraint(fields=["round", "player"], name="one_play_a_player")]

    def __str__(self) -> str:
        return f"player {self.player_id} in round {self.round_id}"

    @property
    def reason_to_drop(self) -> tuple[object, ...]:
        """In an open cup the first sitting stays, which saw a fresh deal."""
        return self.heat_id, *super().reason_to_drop
