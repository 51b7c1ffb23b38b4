from django.conf import settings
from django.db import models


class AccountName(models.Model):
    """Reserves an account's name and its look-alikes, so that two sign-ups at once cannot both have it."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    key = models.TextField(unique=True)

    def __str__(self) -> str:
        return self.key
