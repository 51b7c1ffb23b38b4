"""Entries of the moderation log that no account answers for. Django needs a user for each, so they get a stand-in."""

from typing import Any

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User

from game.models import Player

# No real account has this, not even one without a password.
STAND_IN_PASSWORD = UNUSABLE_PASSWORD_PREFIX


def note(player: Player, what: str) -> None:
    site = _stand_in("Canfield Daily (an automatic entry)")
    LogEntry.objects.log_actions(site.pk, [player], CHANGE, what)


def keep_entries(instance: User, **_: Any) -> None:
    """However a moderator's account comes to be deleted, what they did stays in the log, under their name."""
    entries = LogEntry.objects.filter(user=instance)
    if entries.exists():
        entries.update(user=_stand_in(f"{instance.username[:100]} (account {instance.pk}, which was deleted)"))


def _stand_in(name: str) -> User:
    """Its name is longer than any player's, and `bulk_create` keeps it from being reserved."""
    User.objects.bulk_create([User(username=name, password=STAND_IN_PASSWORD, is_active=False)], ignore_conflicts=True)
    return User.objects.get(username=name)
