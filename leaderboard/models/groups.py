import secrets

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from game import clock
from game.models import Player


def new_group_key() -> str:
    return secrets.token_hex(5)


def new_invitation() -> str:
    return secrets.token_hex(12)


class Group(models.Model):
    """Friends with boards of their own. The owner is whoever has been a member longest."""

    key = models.CharField(max_length=10, unique=True, default=new_group_key, editable=False)
    invitation = models.CharField(max_length=24, unique=True, default=new_invitation, editable=False)
    name = models.CharField(_("name"), max_length=64)
    created_at = models.DateTimeField(default=clock.now, editable=False)

    class Meta:
        verbose_name = pgettext_lazy("of friends", "group")
        verbose_name_plural = pgettext_lazy("of friends", "groups")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.key])


class Membership(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(default=clock.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "player"], name="one_membership_a_player")]

    def __str__(self) -> str:
        return f"player {self.player_id} in group {self.group_id}"
