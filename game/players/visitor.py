"""Who is asking, whether or not they have a row yet."""

import ipaddress
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from game import limits
from game.models import Device, Player
from game.players.names import guest_name, has_made_up_name, is_made_up
from game.queries.players import device_at, insert_guest, player_at


@dataclass
class Visitor:
    """One request's view of a person. Its properties query the database."""

    browser: str
    address: str

    @cached_property
    def player(self) -> Player | None:
        return player_at(self.browser)

    @cached_property
    def device(self) -> Device | None:
        return device_at(self.browser)

    @property
    def user(self) -> User | None:
        """Their account. Only `request.user` says whether this browser typed its password."""
        return self.player.user if self.player else None

    @property
    def has_made_up_name(self) -> bool:
        player = self.player
        if player is None or (player.is_guest and not player.name_chosen and is_made_up(player.name, self.browser)):
            return True
        return has_made_up_name(player)

    @property
    def name(self) -> str:
        return self.player.name if self.player else guest_name(self.browser)

    @property
    def identity(self) -> str:
        """Who rates count for, also before there is a row."""
        return f"user:{self.player.user_id}" if self.player and self.player.user_id else self.browser

    def ensure_player(self) -> Player:
        """The visitor's row, stored now if this is the first thing that they do. Raises RateLimited."""
        self.count_if_new()
        return self.stored_player()

    def count_if_new(self) -> None:
        """A socket calls this on a reader thread, before `stored_player` on the writer's. Raises RateLimited."""
        if self.player is None:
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
        guest = insert_guest(self.browser, self.name)
        self.player = guest or player_at(self.browser)
        return guest is not None


def counted_address(host: str) -> str:
    """The address that limits count by. One household has a whole IPv6 /64 to choose from."""
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.ip_network((address, 64), strict=False))
