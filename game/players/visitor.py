"""Who is asking, whether or not they have a row yet."""

import ipaddress
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from game import limits
from game.models import Player
from game.players.names import guest_name, is_made_up
from game.queries.players import player_at
from game.queries.rows import insert, newest

# In the session of a browser that signed in to the admin. On the site it stays the player that it was.
ADMIN_ONLY = "admin_only"


@dataclass
class Visitor:
    """One request's view of a person. Its properties query the database."""

    browser: str
    address: str
    # By password. A linked device is its player without that.
    signed_in: User | None = None

    @cached_property
    def player(self) -> Player | None:
        return newest(Player, user_id=self.signed_in.pk) if self.signed_in else player_at(self.browser)

    @cached_property
    def user(self) -> User | None:
        return self.signed_in or (self.player.user if self.player else None)

    @property
    def has_made_up_name(self) -> bool:
        if self.user or (self.player and self.player.name_chosen):
            return False
        return is_made_up(self.name, (self.player and self.player.browser) or self.browser)

    @property
    def name(self) -> str:
        if self.player:
            return self.player.name
        return self.user.get_username() if self.user else guest_name(self.browser)

    @property
    def identity(self) -> str:
        """Who rates count for, also before there is a row."""
        return f"user:{self.signed_in.pk}" if self.signed_in else self.browser

    def ensure_player(self) -> Player:
        """The visitor's row, stored now if this is the first thing that they do. Raises RateLimited."""
        self.count_if_new()
        return self.stored_player()

    def count_if_new(self) -> None:
        """A socket calls this on a reader thread, before `stored_player` on the writer's. Raises RateLimited."""
        if self.player is None and not self.user:
            limits.NEW_GUESTS_PER_ADDRESS.spend(
                self.address, _("Too many new players have come from your network. Try again in an hour.")
            )

    def stored_player(self) -> Player:
        if self.player is None:
            self.store_player()
        assert self.player is not None
        return self.player

    def store_player(self) -> bool:
        """For a visitor who has no row. False if another of their tabs stored it just now."""
        player = Player(user=self.user, browser=None if self.user else self.browser, name=self.name)
        try:
            with transaction.atomic():
                insert(player)
        except IntegrityError:
            del self.player
            return False
        self.player = player
        return True


def signed_in_user(session_key: str | None) -> User | None:
    if not (session_key and session_key.isalnum()):
        return None
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    user = auth.get_user(request)
    return user if isinstance(user, User) and not request.session.get(ADMIN_ONLY) else None


def counted_address(host: str) -> str:
    """The address that limits count by. One household has a whole IPv6 /64 to choose from."""
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.ip_network((address, 64), strict=False))
