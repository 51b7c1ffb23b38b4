from abc import abstractmethod
from collections.abc import Collection, Iterable

from game import modes
from game.models import Player


class ContestMode(modes.Mode):
    """Keeps results of its own, which are merged or deleted some deals at a time, along with their runs."""

    shared_clock = True

    @abstractmethod
    def ended_deals(self, player: Player) -> Iterable[str]:
        """Also those in which the player never opened a run."""

    @abstractmethod
    def merge_deals(self, guest: Player, account: Player, deals: Collection[str]) -> None:
        """The part of `merge` that concerns these deals. `merge` follows, for all that is left."""

    @abstractmethod
    def erase_deals(self, player: Player, deals: Collection[str]) -> None:
        """For a player who is being deleted."""


def contest_modes() -> dict[str, ContestMode]:
    return {kind: mode for kind, mode in modes.installed.items() if isinstance(mode, ContestMode)}
