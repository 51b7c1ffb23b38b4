from zoneinfo import ZoneInfo

from django.db import models
from django.utils.translation import gettext_lazy as _

from game.models import Device
from game.outbox.models import Recipient


class PushKind(models.TextChoices):
    REMINDER = "reminder", _("A reminder, if I have not played yet")
    CHALLENGE = "challenge", _("A challenge that is taken or waiting")
    CUP = "cup", _("A cup that is about to start")


class Subscription(Recipient):
    """It hangs on the device, so it ends with every way of signing out."""

    device = models.OneToOneField(Device, models.CASCADE, related_name="subscription")
    keys = models.JSONField(help_text="The browser's, to encrypt for")
    off = models.JSONField(default=list, help_text="The kinds that the player does not want")
    zone = models.CharField(max_length=64)
    remind_at = models.TimeField()
    next_reminder = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"subscription of device {self.device_id}"

    @property
    def tzinfo(self) -> ZoneInfo:
        return ZoneInfo(self.zone)


class SigningKey(models.Model):
    """One row. Browsers tie a subscription to this VAPID key, so it is kept with the data and outlives a secret key."""

    private = models.CharField(max_length=64)
    public = models.CharField(max_length=128)

    def __str__(self) -> str:
        return self.public
