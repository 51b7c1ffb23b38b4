"""The cups that other pages list. A cup's address lets anyone watch, so each list shows it to its own people only."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from game import clock, groups
from game.cups import queries
from game.cups.models import Cup
from game.models import Player
from game.modes import Waiting

MOST_ON_TODAY = 3


class ComingCup(NamedTuple):
    cup: Cup
    entered: bool
    has_sat: bool

    @property
    def invitation(self) -> str:
        """A few words on where the player stands."""
        if not self.cup.has_started:
            return _("You are in") if self.entered else _("You have not entered yet")
        if not self.cup.is_open:
            return _("On now")
        return _("Play your rounds") if self.entered and not self.has_sat else _("Waiting for the results")


class CupTrophy(NamedTuple):
    cup: Cup
    entrants: int
    can_open: bool


def coming(player: Player | None, group_id: int | None = None) -> list[ComingCup]:
    """Those that are on or to come: a group's, or else all that the player made, entered, or is invited to."""
    if player is None:
        return []
    rows = queries.coming(player.pk, group_id, of_group=bool(group_id))
    return [ComingCup(queries.CUP.read(row), *row[-2:]) for row in rows]


def waiting_for(player: Player) -> Iterator[Waiting]:
    in_reach = [one for one in coming(player) if one.entered or not (one.cup.is_open and one.cup.has_started)]
    for one in in_reach[:MOST_ON_TODAY]:
        next_at = next((at for at in (one.cup.starts_at, one.cup.closes_at) if at > clock.now()), None)
        yield Waiting(one.cup.name, one.cup.get_absolute_url(), "trophy", next_at, one.invitation)


def trophies_of(player: Player, viewer: Player | None) -> list[CupTrophy]:
    """Newest first. What was won in a group shows to its members, and to those who played."""
    rows = queries.cups_won(player.pk, viewer.pk if viewer else None)
    return [CupTrophy(Cup(key=key, name=name, starts_at=starts_at), *rest) for key, name, starts_at, *rest in rows]


def champions_of(group_id: int) -> list[tuple[Cup, list[str]]]:
    """Newest first."""
    newest = [*map(queries.ENTRY.read, queries.champions_of(group_id))]
    names = groups.directory.member_names(group_id) if newest else {}
    by_cup = defaultdict(list)
    for entry in newest:
        by_cup[entry.cup].append(names.get(entry.player_id, entry.player.name))
    return list(by_cup.items())
