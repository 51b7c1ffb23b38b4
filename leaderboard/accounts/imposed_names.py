"""What follows from a moderator's rename: the player is told, can still sign in, and cannot undo it."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from game import clock, days
from game.models import Player
from game.news.sources import Item, ItemSource
from game.realtime.bus import publish_on_commit
from leaderboard import limits, names
from leaderboard.models import ImposedName

# Each costs a sign-in one check of the password.
MOST_FORMER_HOLDERS = 3


def record(player: Player, former: str) -> None:
    """Called inside the transaction in which a moderator renames the player."""
    ImposedName.objects.create(player=player, former=former, former_key=names.name_key(former), at=clock.now())
    for in_groups in (player.memberships, player.past_memberships, player.periods_played):
        in_groups.filter(name=former).update(name="")
    publish_on_commit(Renames.topic, {"players": [player.pk]})


def former_holders(name: str) -> list[User]:
    held = User.objects.filter(player__imposed_names__former_key=names.name_key(name))
    return list(held.distinct().order_by("-pk")[:MOST_FORMER_HOLDERS])


def fixed_until(player: Player | None) -> datetime | None:
    latest = player.imposed_names.order_by("pk").last() if player else None
    return until if latest and (until := latest.at + limits.IMPOSED_NAME_STAYS) > clock.now() else None


def why_fixed(player: Player | None) -> str | None:
    until = fixed_until(player)
    if player is None or until is None:
        return None
    text = _("A moderator changed your name to %(name)s. You can choose another after %(day)s.")
    return text % {"name": player.name, "day": date_format(days.day_of(until), "j F")}


def check_change(player: Player | None, name: str) -> None:
    """Raises ValidationError if a moderator's rename stands in the way of this name."""
    if player is None or name == player.name:
        return
    if reason := why_fixed(player):
        raise ValidationError(reason)
    if player.imposed_names.filter(former_key=names.name_key(name)).exists():
        raise ValidationError(_("A moderator took that name away. Choose another."))


def export(player: Player, **_: Any) -> dict[str, Any]:
    return {"renamed_by_moderators": list(player.imposed_names.order_by("pk").values("former", "at"))}


class Renames(ItemSource):
    kind = "renamed"
    topic = "name-imposed"

    def unseen(self, player_ids: Collection[int]) -> Iterator[Item]:
        unseen = ImposedName.objects.filter(player__in=player_ids, seen=False).select_related("player").order_by("pk")
        text = _("A moderator changed your name to %(name)s")
        for one in {one.player_id: one for one in unseen}.values():
            yield Item(one.player_id, str(one.pk), one.at, text, {"name": one.player.name}, "/profile/", _("View"))

    def mark_seen(self, player_id: int, keys: Collection[str]) -> None:
        ImposedName.objects.filter(player=player_id, pk__lte=max(map(int, keys))).update(seen=True)
