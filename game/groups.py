"""What cups, duels and chats need of groups and names, which are in a package above this one."""

from collections.abc import Collection, Iterable
from datetime import date
from typing import Protocol, cast

from game.models import Player


class Groups(Protocol):
    def club_id(self) -> int | None: ...

    def is_fellow_member(self, player: Player, other_id: int) -> bool:
        """Whether the other shares a group with the player, and is not banned."""

    def fit_name(self, typed: str) -> str:
        """Cleaned. Raises ValidationError."""

    def groups_of(self, player: Player) -> dict[int, str]:
        """Their names, by id."""

    def ids_of(self, player_id: int | None) -> Iterable[int]:
        """Of the player's groups, as a query that can be part of another."""

    def seasons_of(self, group_ids: Collection[int]) -> list[tuple[int, int, str]]:
        """The recent and coming ones, newest first: each as its group's id, its own id and its title."""

    def season_on(self, group_id: int, day: date) -> int | None:
        """The last to have begun by then."""

    def describe(self, group_id: int, season_id: int | None) -> tuple[str, str]:
        """The group's name and the season's title. Each is empty if there is none."""

    def member_names(self, group_id: int) -> dict[int, str]: ...

    def top_of(self, season_id: int, rank: int) -> set[int] | None:
        """The players of that rank or better. None if the season is gone."""

    def organises(self, player: Player, group_id: int) -> bool: ...


# canfield_site/wiring.py sets it.
directory = cast(Groups, None)
