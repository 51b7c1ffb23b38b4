"""Asking to join a club that approves its newcomers, and telling its organisers so."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.db.models.expressions import Combinable
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from game.models import Player
from game.news.sources import Item, StandingSource
from game.realtime.bus import publish_on_commit
from game.refusals import Illegal
from leaderboard import limits
from leaderboard.groups import membership
from leaderboard.models import Applicant, Group, Membership


def apply(player: Player, club: Group, name: str) -> None:
    with membership.changing_members(club, player.pk) as stored:
        membership.check_admission(player, stored)
        if Applicant.objects.exclude(player=player).count() >= limits.APPLICANTS:
            raise Illegal(_("Too many people are waiting for approval. Try again later."))
        Applicant.objects.update_or_create(player=player, defaults={"name": name or player.name})
        announce()


def announce() -> None:
    publish_on_commit(Applications.topic, {"players": list(_organisers().values_list("player", flat=True))})


class Applications(StandingSource):
    """One item for all who wait, which comes up again with each newcomer."""

    kind = topic = "applicant"

    def may_have(self, player: OuterRef, now: datetime) -> Combinable:
        return Exists(Applicant.objects.all())

    def standing(self, player_ids: Collection[int]) -> list[Item]:
        newest = Applicant.objects.order_by("-asked_at")[:1]
        told = _organisers().filter(player__in=player_ids)
        rows = told.values_list(
            "player", "group__key", *(Subquery(newest.values(field)) for field in ("pk", "name", "asked_at"))
        )
        text = _("%(name)s asks to join the club")
        return [
            Item(organiser, str(pk), at, text, {"name": name}, reverse("group-members", args=[key]), _("Decide"))
            for organiser, key, pk, name, at in rows
            if pk
        ]


def _organisers() -> QuerySet[Membership]:
    return membership.organisers().filter(group__is_club=True, player__banned=False)
