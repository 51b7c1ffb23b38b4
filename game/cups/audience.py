"""Whom a cup is for: anyone with its link, a group, or the top of one of a group's seasons."""

from game import groups
from game.cups.models import Cup
from game.models import Player


def admitted_to(cup: Cup) -> set[int] | None:
    """The players who may enter as things stand, or None for anyone. Without its season, a cup keeps its entrants."""
    if cup.group_id is None:
        return None
    members = set(groups.directory.member_names(cup.group_id))
    if cup.season_id is None or cup.top is None:
        return members
    top = groups.directory.top_of(cup.season_id, cup.top)
    return members.intersection(cup.entries.values_list("player", flat=True) if top is None else top)


def organises(player: Player | None, cup: Cup) -> bool:
    """Its maker does, and so do its group's organisers."""
    if player is None or player.banned:
        return False
    return player.pk == cup.organiser_id or (
        cup.group_id is not None and groups.directory.organises(player, cup.group_id)
    )


def names_in(cup: Cup) -> dict[int, str]:
    """The names that go before the players' own."""
    return {} if cup.group_id is None else groups.directory.member_names(cup.group_id)
