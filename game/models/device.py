from django.db import models

from game import clock
from game.models.player import Player


class Device(models.Model):
    """A browser that is a player."""

    # A digest of the cookie, so that a copy of the database holds no cookie. None for a session that is only listed.
    browser = models.CharField(max_length=32, unique=True, null=True, blank=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")
    session_key = models.CharField(max_length=40, blank=True, help_text="If it signed in with the password")
    replaces = models.CharField(max_length=32, blank=True, help_text="Its former cookie, until it shows the new one")
    label = models.CharField(max_length=40, blank=True, help_text="The kinds of browser and of system")
    seen_at = models.DateTimeField(default=clock.now)

    def __str__(self) -> str:
        return f"device {self.pk} of player {self.player_id}"


class SignOutNote(models.Model):
    """Whose a cookie was until it was signed out, so that its next page can say so. It opens nothing."""

    browser = models.CharField(max_length=32, unique=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    told = models.BooleanField(default=False)
    made_at = models.DateTimeField(default=clock.now)

    def __str__(self) -> str:
        return f"sign-out of player {self.player_id}"


class DeviceCode(models.Model):
    """One browser's offer to share its player. Another asks with the code, and the first then allows or refuses."""

    code = models.CharField(max_length=8, unique=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    browser = models.CharField(max_length=32, unique=True)
    made_at = models.DateTimeField(default=clock.now)
    asker = models.CharField(max_length=32, null=True, blank=True, unique=True, help_text="The browser that used it")
    asker_label = models.CharField(max_length=40, blank=True)
    number = models.SmallIntegerField(null=True, help_text="Shown to the asker, and typed by whoever allows it")

    def __str__(self) -> str:
        return f"code of player {self.player_id}"
