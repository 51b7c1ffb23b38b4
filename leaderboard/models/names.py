from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from game.models import Player
from leaderboard import limits
from leaderboard.models.groups import Group


class AccountName(models.Model):
    """Reserves an account's name and its look-alikes, so that two sign-ups at once cannot both have it."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    # Its `name_key`. Where release 1.0 let two accounts have what is now one name, one has its `spelling_key`.
    key = models.TextField(unique=True)
    look = models.TextField(null=True)  # noqa: DJ001
    # Counts the names of one look. Two that are made at once get the same number, so one of them fails.
    number = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["look", "number"], name="one_name_a_look_and_number")]

    def __str__(self) -> str:
        return self.key


class BarredName(models.Model):
    """A name that a moderator took away. It is barred either for a player everywhere, or for everyone in a group."""

    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="barred_names")
    group = models.ForeignKey(Group, models.CASCADE, null=True, related_name="barred_names")
    name = models.CharField(max_length=150)

    def __str__(self) -> str:
        return self.name


class ListedWord(models.Model):
    """The operator's addition to the lists of words that come with the site."""

    class Rule(models.TextChoices):
        WORD = "word", _("Refuse it as a word of its own")
        ANYWHERE = "anywhere", _("Refuse it inside other words too")
        ALLOW = "allow", _("Allow it, whatever it holds")

    word = models.CharField(
        _("word"),
        max_length=limits.LISTED_WORD_CHARACTERS,
        unique=True,
        help_text=_("Or a phrase. Case, accents, spacing and look-alike letters make no difference."),
    )
    rule = models.CharField(_("rule"), max_length=8, choices=Rule, default=Rule.WORD)

    class Meta:
        ordering = ["word"]
        verbose_name = _("refused or allowed word")
        verbose_name_plural = _("refused and allowed words")

    def __str__(self) -> str:
        return self.word
