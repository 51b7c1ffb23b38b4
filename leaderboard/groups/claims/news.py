"""Telling a member and their organisers of a claim, and a player's part in claims when they merge or download."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.db.models.expressions import Combinable
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from game.models import Player
from game.modes import Waiting
from game.news.sources import Item, StandingSource
from leaderboard.groups import membership
from leaderboard.groups.claims import rules
from leaderboard.models import Claim, Membership


class Claims(StandingSource):
    kind = topic = rules.TOPIC

    def may_have(self, player: OuterRef, now: datetime) -> Combinable:
        return Exists(Claim.objects.filter(Q(player=player) | Q(claimant__isnull=False)))

    def standing(self, player_ids: Collection[int]) -> list[Item]:
        return [item for item in _items(player_ids) if item.player_id in player_ids]


def waiting(player: Player) -> list[Waiting]:
    """For Today. Unlike news, this cannot be dismissed from the very device that it warns of."""
    return [Waiting(str(item.text) % item.values, item.link, "user") for item in Claims().standing([player.pk])]


def _items(player_ids: Collection[int]) -> Iterator[Item]:
    """In one query, unless somebody is asking."""
    groups = Membership.objects.filter(player__in=player_ids).values("group")
    asked = Q(claimant__isnull=False) & (Q(player__in=player_ids) | Q(group__in=groups))
    claims = list(rules.fresh().filter(asked | (Q(player__in=player_ids) & ~Q(vouched_by=""))).order_by("pk"))
    asked_in = {claim.group_id for claim in claims if claim.claimant_id}
    organisers = list(membership.organisers().filter(group__in=asked_in).values_list("group", "player"))
    for claim in claims:
        if claim.settled:
            text, values = _("%(name)s let another device play as you"), {"name": claim.vouched_by}
            yield Item(claim.player_id, f"{claim.pk}-done", claim.made_at, text, values, reverse("devices"), _("View"))
            continue
        asks = {
            player_id: _("Is this %(name)s on a new device?")
            for group, player_id in organisers
            if group == claim.group_id
        }
        asks[claim.player_id] = _("Is this you on a new device?")
        link = reverse("decide-on-claim", args=[claim.pk])
        for player_id, text in asks.items():
            yield Item(player_id, str(claim.pk), claim.made_at, text, {"name": claim.name}, link, _("Decide"))


def merge(guest: Player, account: Player, **_: Any) -> None:
    """What is still open lapses."""
    Claim.objects.filter(player=guest, settled=True).update(player=account)


def export(player: Player, **_: Any) -> dict[str, Any]:
    own = Claim.objects.filter(Q(player=player) | Q(claimant=player)).order_by("pk")
    return {"claims": list(own.values("name", "made_at", "label", "settled", "vouched_by"))}
