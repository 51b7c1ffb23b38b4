"""Who may be on a site that is by invitation: whoever has a player's row, unless they are banned or put out."""

from typing import Any

from django.db import transaction
from django.db.models import Q
from django.dispatch import Signal

from game.club.models import Club, Expulsion, new_invitation
from game.models import Player
from game.players.visitor import Visitor
from game.queries.locks import locked_player
from game.realtime.bus import publish_on_commit

# Of the bus: the site has closed, or has shut someone out.
ADMISSION_TOPIC = "admission"

# Sent inside the transaction that renews the site's link. A receiver renews any other link that lets a stranger in.
renewing_invitations = Signal()


def is_member(visitor: Visitor) -> bool:
    return visitor.player is not None and not is_shut_out(visitor.player)


def is_shut_out(player: Player) -> bool:
    return player.banned or is_put_out(player)


def is_put_out(player: Player) -> bool:
    return Expulsion.objects.filter(player=player).exists()


def has_shut_out_players() -> bool:
    return Player.objects.filter(Q(banned=True) | Q(expulsion__isnull=False)).exists()


@transaction.atomic
def put_out(player: Player) -> None:
    """Raises NotFound if the player is deleted or merged meanwhile."""
    Expulsion.objects.get_or_create(player=locked_player(player.pk))
    renew_invitations()


def let_back_in(player: Player) -> None:
    Expulsion.objects.filter(player=player).delete()


@transaction.atomic
def renew_invitations() -> None:
    """On a closed site, renews every invitation: a fresh browser is a stranger, whom any known link would let in."""
    if Club.objects.filter(invitation_only=True).update(invitation=new_invitation()):
        renewing_invitations.send(Club)
        publish_on_commit(ADMISSION_TOPIC, {})


def export(player: Player, **_: Any) -> dict[str, bool]:
    return {"put_out": is_put_out(player)}
