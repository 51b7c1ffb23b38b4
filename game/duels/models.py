"""A Duel is a deal, and has one or two Duelists. Each opponent that a duelist met gives them a DuelOutcome.

Every change to a duel, its duelists or its outcomes locks the duel's row first.
"""

import re
import secrets

from django.db import models
from django.utils.translation import gettext_lazy as _

from game import clock
from game.contests.models import Contest, ContestClock, Entrant
from game.models import Player

DEAL_PREFIX = "duel-"
# A newcomer's rating, and how far off it may be.
START_MU, START_SIGMA = 1500.0, 350.0
PROVISIONAL_SIGMA = 220.0


def new_deal_key() -> str:
    return DEAL_PREFIX + secrets.token_hex(6)


def typed_key(typed: str) -> str:
    """The deal that a text or a pasted link names, in any letter case. Empty if it names none."""
    found = re.search(DEAL_PREFIX + r"[0-9a-f]{12}\b", typed.lower())
    return found[0] if found else ""


class Opponent(models.TextChoices):
    LIVE = "live"
    RECORDED = "recorded"
    BOT = "bot"


class DuelResult(models.TextChoices):
    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"


class DuelEnding(models.TextChoices):
    FASTER = "faster"
    CARDS = "cards"
    GAVE_UP = "gave_up"
    OUTAGE = "outage"


class Unrated(models.TextChoices):
    """Why a duel moves no rating."""

    BOT = "bot"
    FRIEND = "friend"
    LIMIT = "limit"
    OUTAGE = "outage"
    LEFT = "left"
    HELD = "held"
    HIDDEN = "hidden"
    BANNED = "banned"


class Closed(models.TextChoices):
    """How a challenge ended that had not yet lapsed."""

    WITHDRAWN = "withdrawn"
    DECLINED = "declined"


class SpareDeck(models.Model):
    """A fair deal in stock, which nobody has seen."""

    deck = models.CharField(max_length=155)
    solution = models.TextField()

    def __str__(self) -> str:
        return f"spare deck {self.pk}"


class DuelSearch(models.Model):
    """A player who waits for an opponent or, for a challenge or a chosen bot, only for a deck."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="duel_search")
    since = models.DateTimeField(default=clock.now)
    present = models.BooleanField(default=True, help_text="False once the player's socket has closed")
    seen_at = models.DateTimeField(default=clock.now, help_text="Renewed by the process that has the player's socket")
    bot_level = models.SmallIntegerField(null=True, help_text="Of the bot that the player chose")
    is_challenge = models.BooleanField(default=False)
    invited = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    by_name = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"search of player {self.player_id}"


class Duel(Contest):
    deal = models.CharField(max_length=32, unique=True, default=new_deal_key)

    is_challenge = models.BooleanField(default=False)
    invited = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", help_text="The only one who may take it"
    )
    by_name = models.BooleanField(default=False, help_text="Otherwise one with an invited player is a rematch")
    closed = models.CharField(max_length=9, choices=Closed, blank=True)
    waits_until = models.DateTimeField(null=True, help_text="Set while the first run waits for a second person")
    met_at = models.DateTimeField(null=True, help_text="When it got its second person")
    settled = models.BooleanField(default=False, help_text="No more play can count, so the deal is no secret")
    unrated = models.CharField(max_length=8, choices=Unrated, blank=True, help_text="Whatever moderators do")

    # The first person's opponent, if that was a bot: its furthest try, as in game.runs.journal, and its timeline.
    bot_rating = models.IntegerField(null=True)
    bot_journal = models.BinaryField(default=b"")
    bot_trace = models.JSONField(default=list)
    bot_time_ms = models.IntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["waits_until"], condition=models.Q(waits_until__isnull=False), name="duel_waiting")
        ]

    def get_absolute_url(self) -> str:
        return f"/duels/{self.deal}/"

    @property
    def is_waiting(self) -> bool:
        return self.waits_until is not None and self.waits_until > clock.now()

    @property
    def is_secret(self) -> bool:
        return not self.settled and (self.waits_until is None or self.is_waiting)


class Duelist(Entrant, ContestClock):
    """A player's part in a duel, on a clock of its own. What they reached is filled in when it ends."""

    duel = models.ForeignKey(Duel, models.CASCADE, related_name="duelists")
    against = models.CharField(max_length=8, choices=Opponent, blank=True, help_text="Empty for a challenger")
    # Set only in duels from before version 1.2, in which giving up lost at once.
    gave_up_ms = models.IntegerField(null=True)
    stopped_ms = models.IntegerField(null=True, help_text="When they stopped with their cards standing")
    away = models.BooleanField(default=False, help_text="They have left the page of the running duel")
    end_shown = models.BooleanField(default=False)

    lasted_ms = models.IntegerField(null=True, help_text="Set when it has ended")
    trace = models.JSONField(default=list, help_text="See game.duels.timelines")

    class Meta:
        verbose_name = _("duel result")
        verbose_name_plural = _("duel results")
        constraints = [models.UniqueConstraint(fields=["duel", "player"], name="one_duelist_a_player")]
        indexes = [
            models.Index(fields=["starts_at"], condition=models.Q(lasted_ms=None), name="duelist_playing"),
            models.Index(fields=["player"], condition=models.Q(end_shown=False), name="duelist_in_hand"),
            models.Index(fields=["player"], condition=models.Q(status="hidden"), name="duelist_hidden"),
        ]

    def __str__(self) -> str:
        return f"player {self.player_id} in duel {self.duel_id}"

    @property
    def has_ended(self) -> bool:
        return self.lasted_ms is not None


class DuelOutcome(models.Model):
    """One meeting, as one of its players sees it. Ids are in the order of deciding."""

    duelist = models.ForeignKey(Duelist, models.CASCADE, related_name="outcomes")
    player = models.ForeignKey(Player, models.CASCADE, related_name="duel_outcomes", db_index=False)
    against = models.CharField(max_length=8, choices=Opponent)
    opponent = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", help_text="None for a bot, or a deleted player"
    )
    result = models.CharField(max_length=5, choices=DuelResult)
    ending = models.CharField(max_length=8, choices=DuelEnding)
    decided_at = models.DateTimeField(default=clock.now)
    is_news = models.BooleanField(default=False, help_text="Decided without the player, who has not been told yet")

    unrated = models.CharField(max_length=8, choices=Unrated, blank=True, help_text="Empty if it counts")
    # The opponent as rated then. With these a rating can be worked out anew: see game.duels.ratings.
    opponent_mu = models.FloatField(default=START_MU)
    opponent_sigma = models.FloatField(default=START_SIGMA)
    rating_after = models.IntegerField(null=True)
    rating_change = models.IntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["player", "id"], name="outcome_by_player"),
            models.Index(fields=["player"], condition=models.Q(against="bot", result="won"), name="outcome_beat_bot"),
        ]

    def __str__(self) -> str:
        return f"player {self.player_id} {self.result}"

    @property
    def rated(self) -> bool:
        return not self.unrated


class Rating(models.Model):
    """Derived from the player's rated outcomes. A player without a row has the defaults."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="rating")
    mu = models.FloatField(default=START_MU, db_index=True)
    sigma = models.FloatField(default=START_SIGMA)
    duels = models.IntegerField(default=0)

    def __str__(self) -> str:
        return str(self.number)

    @property
    def number(self) -> int:
        return round(self.mu)

    @property
    def provisional(self) -> bool:
        return self.sigma > PROVISIONAL_SIGMA


class RatingRecount(models.Model):
    """How far a rating has got with being worked out anew. The former one holds until it is done."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    last_outcome = models.BigIntegerField(default=0, help_text="The id of the last one that is counted")
    mu = models.FloatField(default=START_MU)
    sigma = models.FloatField(default=START_SIGMA)
    duels = models.IntegerField(default=0)

    def __str__(self) -> str:
        return f"rating of player {self.player_id} up to outcome {self.last_outcome}"
