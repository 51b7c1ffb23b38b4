"""What a mode supplies in order to tell players something. canfield_site/wiring.py hands these to the desk.

Their methods query the database, each for all of a process's readers together.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import ClassVar, NamedTuple

from django.db.models import OuterRef
from django.db.models.expressions import Combinable
from django.dispatch import Signal

from game.news.models import SeenItem
from game.refusals import StrOrPromise

# Sent with `player_id` and `ids`, in the transaction that marks them.
items_seen = Signal()


class Item(NamedTuple):
    """News for one player, which waits until they have seen it. `text` is translated, and then filled with `values`."""

    player_id: int
    key: str
    at: datetime
    text: StrOrPromise
    values: dict[str, str]
    link: str
    action: StrOrPromise
    # A page drops it as soon as it is no longer sent, also if it was seen.
    passing: bool = False


class Call(NamedTuple):
    """An invitation to everyone on the site, while it lasts."""

    text: StrOrPromise
    link: str
    action: StrOrPromise
    except_players: frozenset[int]


class ItemSource(ABC):
    kind: ClassVar[str]
    # Of the bus. A notice is {"players": [ids]}, for those whose items may have changed.
    topic: ClassVar[str]

    def id_of(self, item: Item) -> str:
        return f"{self.kind}:{item.key}"

    @abstractmethod
    def may_have(self, player: OuterRef, now: datetime) -> Combinable:
        """A cheap condition that holds whenever `unseen` would give the player an item, and may hold when not.

        It becomes part of a prepared query, so the arguments may only be handed to lookups.
        """

    @abstractmethod
    def unseen(self, player_ids: Collection[int]) -> Iterable[Item]: ...

    @abstractmethod
    def mark_seen(self, player_id: int, keys: Collection[str]) -> None:
        """The keys are of items that `unseen` gave for this player."""


class StandingSource(ItemSource):
    """For what stays true after it was seen, such as an invitation."""

    @abstractmethod
    def standing(self, player_ids: Collection[int]) -> list[Item]:
        """Seen or not."""

    def unseen(self, player_ids: Collection[int]) -> list[Item]:
        items = self.standing(player_ids)
        marks = SeenItem.objects.filter(kind=self.kind, player__in={item.player_id for item in items})
        seen = set(marks.values_list("player", "key"))
        return [item for item in items if (item.player_id, item.key) not in seen]

    def mark_seen(self, player_id: int, keys: Collection[str]) -> None:
        standing = {item.key for item in self.standing([player_id])}
        SeenItem.objects.filter(player=player_id, kind=self.kind).exclude(key__in=standing).delete()
        marks = [SeenItem(player_id=player_id, kind=self.kind, key=key) for key in standing.intersection(keys)]
        SeenItem.objects.bulk_create(marks, ignore_conflicts=True)


class CallSource(ABC):
    kind: ClassVar[str]
    # Of the bus. Any notice means that the call may have changed.
    topic: ClassVar[str]

    @abstractmethod
    def call(self) -> Call | None: ...
