"""What a run can be for. Each mode answers for its own deals, so that no other code has to tell them apart.

A deal's key is its name as stored: "4210", "2026-12-24", "race-5f0c2a9be1d4". No two modes share a key.
"""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from datetime import date, datetime
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

from django.db.models import QuerySet, Value
from django.db.models.expressions import Combinable
from django.utils.translation import gettext

from game import deals
from game.clock import Instant
from game.engine import CLASSIC, RULES, Deck, Rules
from game.models import Player, Run
from game.players.visitor import Visitor
from game.records import Record
from game.refusals import BadRequest, StrOrPromise

T = TypeVar("T")


class Deal(NamedTuple):
    """What a run starts from."""

    deck: Deck
    solution: str | None = None
    clock_start: Instant | None = None
    time_limit_ms: int | None = None


class Waiting(NamedTuple):
    """Something that waits for a player, as Today lists it. Today counts down to `at`, if that is still to come."""

    text: str
    link: str
    icon: str
    at: datetime | None = None
    detail: str = ""


class OpenRoom(NamedTuple):
    address: str
    people: int


class Rooms(Protocol):
    """Where players gather for a mode, as the rest of the site may use it. No two rooms ever have the same key."""

    def open(self, visitor: Visitor) -> str:
        """The key of a new room with the visitor in it. Call it outside a transaction. Raises a Refusal."""

    def find(self, key: str) -> OpenRoom | None:
        """None once the room has expired."""


class Mode(ABC):
    """Of the methods, `progressed` and the async ones run on the event loop; the others may query the database."""

    kind: ClassVar[str]
    rules: ClassVar[Sequence[Rules]] = (CLASSIC,)
    # What a player is told, in a mode that cannot pause, gives no hints or has a page of its own.
    why_no_pause: ClassVar["StrOrPromise | None"] = None
    why_no_hints: ClassVar["StrOrPromise | None"] = None
    why_not_on_game_page: ClassVar["StrOrPromise | None"] = None
    # Opening the deal starts a clock that counts, so the player must ask for that.
    needs_start: ClassVar[bool] = False
    # The clock is the deal's: it runs on through a restart, which `deal` may refuse.
    shared_clock: ClassVar[bool] = False
    # No other player's figures count these runs, so they go with an abandoned guest.
    prunable: ClassVar[bool] = False
    # The mode's own routes: the name of a module of URLs, and the patterns of its sockets.
    urls: ClassVar[str | None] = None
    sockets: Sequence[Any] = ()
    # The template of the mode's part of a player's page. It gets `player`, and `viewer`, who may be None.
    player_section: ClassVar[str | None] = None
    # What it adds to the club's records.
    records: ClassVar[Sequence[Record]] = ()
    # For a mode whose rooms a group can open for its members.
    rooms: Rooms | None = None

    @abstractmethod
    def parse(self, text: str) -> str | None:
        """The key, if the text names a deal of this mode. May raise a Refusal."""

    @abstractmethod
    def deal(self, key: str, player: Player | None) -> Deal:
        """Raises a Refusal if the player may not start it now."""

    @abstractmethod
    def title(self, key: str) -> str: ...

    def rules_named(self, name: str | None) -> Rules:
        """Classic for None. Raises a Refusal."""
        rules = CLASSIC if name is None else RULES.get(name)
        if rules is None:
            raise BadRequest(gettext("There are no such rules. Choose classic or draw-one."))
        if rules not in self.rules:
            raise BadRequest(gettext("Draw one is for numbered deals. Dailies, races and duels draw three."))
        return rules

    async def once_ready(self, key: str, address: str, attempt: Callable[[], Awaitable[T]]) -> T:
        """Wraps an attempt to use `deal`, for a mode that makes its deals when they are first asked for."""
        return await attempt()

    def secret_deal(self, key: str) -> Deal | None:
        """The stored deck and its solution, for the operator alone."""
        return None

    def public_name(self, key: str) -> int | str:
        """The deal as the protocol names it."""
        return key

    def day(self, key: str) -> date | None:
        return None

    def is_secret(self, key: str) -> bool:
        """Whether the deal's unseen cards, its solution and other players' moves must still be withheld."""
        return False

    def page_may_time(self, key: str) -> bool:
        """Whether the deck is public and no time on it ranks, so that a page may start and time a run by itself."""
        return False

    def is_secret_from_owner(self, run: Run) -> bool:
        return self.is_secret(run.deal)

    def is_public(self, run: Run) -> bool:
        """Whether anyone may watch the run once its deal is no secret, even if its player has not shared it."""
        return False

    def shown_runs(self, player_id: int, now: datetime) -> QuerySet[Any, tuple[int]] | None:
        """The ids of the runs that others can see, and so report, if the mode keeps its own results. None is secret."""
        return None

    def counted_until_ms(self, run: Run) -> int | None:
        """Where a replay ends, if play could go on after it stopped counting."""
        return None

    def why_no_moves(self, run: Run) -> "StrOrPromise | None":
        """Asked when a socket reads the run. Raise its `revision` with a change, so that every socket asks again."""
        return None

    def hidden_runs(self, player_id: int) -> QuerySet[Any, tuple[int]] | None:
        """The ids of the player's runs whose result a moderator has hidden, if the mode keeps its own results."""
        return None

    def may_have_waiting(self, player_id: int, now: datetime) -> Combinable:
        """A cheap condition that must hold whenever `waiting` lists anything, and may hold when it does not.

        It becomes part of a prepared query, so the arguments may only be handed to lookups.
        """
        return Value(True)

    def waiting(self, player: Player) -> Iterable[Waiting]:
        """What Today lists for the player, the most pressing first. Every visit asks, so it may take one query."""
        return ()

    def progressed(self, key: str) -> None:  # noqa: B027
        """A run of the deal was opened, or its cards home or its reserve changed."""

    def won(self, run: Run) -> None:  # noqa: B027
        """Called inside the transaction that stores the win."""

    def hand_over(self, player: Player, heir: Player | None, deals: Collection[str] | None) -> bool:
        """Gives the heir what the mode stores of a departing player in these deals, or erases it if there is no heir.

        Call it in a transaction, with both players locked: after the deals' runs have moved, or before they are erased.
        Last of all, call it with None for whatever is left, and again in a new transaction while it gives False.
        The results of a banned player reach an heir who is not banned as hidden.
        """
        return True

    def ban_changed(self, player: Player) -> None:  # noqa: B027
        """Called inside the transaction that bans the player or lifts the ban."""

    def export(self, player: Player) -> dict[str, Any]:
        """The mode's part of a player's download of their data."""
        return {}


# By kind. canfield_site/wiring.py fills it.
installed: dict[str, Mode] = {}


def of(run: Run) -> Mode:
    return installed[run.kind]


def title_of(mode: Mode, key: str, rules: str) -> str:
    return mode.title(key) if rules == CLASSIC.name else gettext("%(deal)s, draw one") % {"deal": mode.title(key)}


def find(typed: str | int) -> tuple[Mode, str]:
    """The mode and key of a deal as people write it: `4210`, `#4,210`, a date, `daily`, or a pasted link."""
    text = deals.typed_deal(typed)
    for mode in installed.values():
        if key := mode.parse(text):
            return mode, key
    raise BadRequest(deals.NO_SUCH_NUMBER)


def export(player: Player, **_: object) -> dict[str, Any]:
    return {name: data for mode in installed.values() for name, data in mode.export(player).items()}
