"""Runs inside a server's installation, and fills it with players who won yesterday."""

import secrets
from datetime import timedelta

from django.db import transaction

from game import clock
from game.models import Device, Player, Run
from game.players.cookie import browser_of
from game.players.names import guest_name


@transaction.atomic
def add_regulars(count: int) -> None:
    """Each gets a copy of the one won run that is there, and their number as their token."""
    won = Run.objects.filter(won_at__isnull=False).values().get()
    browsers = [browser_of(f"{number:040x}") for number in range(count)]
    # Long enough ago that their next visit is stored.
    seen_at = clock.now() - timedelta(hours=25)
    players = Player.objects.bulk_create(Player(name=guest_name(browser), seen_at=seen_at) for browser in browsers)
    Device.objects.bulk_create(
        Device(browser=browser, player=player, seen_at=seen_at)
        for browser, player in zip(browsers, players, strict=True)
    )
    Run.objects.bulk_create(
        Run(**{**won, "id": None, "key": secrets.token_hex(8), "player_id": player.pk}) for player in players
    )
