"""When a moderator takes a name away: the player is told, can still sign in, and cannot get it back."""

import re
from collections.abc import Collection, Iterator
from datetime import datetime
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef
from django.db.models.expressions import Combinable
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from game import clock, days
from game.models import Player
from game.news.sources import Item, ItemSource
from game.realtime.bus import publish_on_commit
from leaderboard import limits, names, queries
from leaderboard.accounts import moderation_log
from leaderboard.models import BarredName, Group, ImposedName
from leaderboard.ranking import recording

# Each costs a sign-in one check of the password.
MOST_FORMER_HOLDERS = 3


def record(player: Player, former: str) -> None:
    """Called inside the transaction in which a moderator renames the player."""
    ImposedName.objects.create(player=player, former=former, former_key=names.name_key(former), at=clock.now())
    bar(former, player)
    clear_in_groups(player, former)
    publish_on_commit(Renames.topic, {"players": [player.pk]})


def replace(player: Player) -> str:
    """Gives the player a made-up name, inside a transaction. Returns the line for the log."""
    former = player.name
    names.rename(player, names.made_up_name())
    record(player, former)
    return f"Renamed from {former} to {player.name}."


def bar(name: str, holder: Player | Group) -> None:
    if not holder.barred_names.filter(name=name).exists():
        holder.barred_names.create(name=name)


def clear_in_groups(player: Player, name: str) -> list[Group]:
    """Wherever the player goes by this name or a look-alike, they get their own. Gives the groups that had it."""
    changed: set[int] = set()
    uses: list[tuple[Any, str, str]] = [
        (player.memberships, "group", ""),
        (player.past_memberships, "group", ""),
        (player.periods_played, "period__group", ""),
        (player.removals, "group", player.name),
    ]
    for rows, group, instead in uses:
        for used in set(rows.exclude(name=instead).values_list("name", flat=True)):
            # A removal keeps the number that told two namesakes apart.
            if any(names.are_alike(form, name) for form in (used, re.sub(r" \(\d+\)$", "", used))):
                changed.update(rows.filter(name=used).values_list(group, flat=True))
                rows.filter(name=used).update(name=instead)
    recording.announce([days.today()] if changed else [])
    return list(Group.objects.filter(pk__in=changed).order_by("pk"))


def merge(guest: Player, account: Player, **_: Any) -> None:
    """What is barred for either is barred for both. The guest's groups have moved to the account already."""
    keep_barred(guest, account)
    BarredName.objects.filter(player=guest).update(player=account)
    for name in account.barred_names.values_list("name", flat=True):
        clear_in_groups(account, name)


def keep_barred(guest: Player, account: Player) -> None:
    """A guest does not get a name back by becoming an account, or another guest, that has it."""
    if account.name != guest.name and names.is_barred(account.name, guest):
        moderation_log.note(
            account, f"{replace(account)} That name was barred for the guest {guest.name}, who signed in."
        )


def former_holders(name: str) -> list[User]:
    held = User.objects.filter(player__imposed_names__former_key=names.name_key(name))
    return list(held.distinct().order_by("-pk")[:MOST_FORMER_HOLDERS])


def fixed_until(player: Player | None) -> datetime | None:
    latest = queries.last_imposed(player.pk) if player else None
    return until if latest and (until := latest[0][0] + limits.IMPOSED_NAME_STAYS) > clock.now() else None


def why_fixed(player: Player | None) -> str | None:
    until = fixed_until(player)
    if player is None or until is None:
        return None
    text = _("A moderator changed your name to %(name)s. You can choose another after %(day)s.")
    return text % {"name": player.name, "day": date_format(days.day_of(until), "j F")}


def check_change(player: Player | None, name: str) -> None:
    """Raises ValidationError if a moderator's decision stands in the way of this name."""
    if player is None or name == player.name:
        return
    if reason := why_fixed(player):
        raise ValidationError(reason)
    nameless = player.memberships.filter(name="").select_related("group")
    names.check_not_barred(name, player, *(member.group for member in nameless))


def export(player: Player, **_: Any) -> dict[str, Any]:
    return {
        "renamed_by_moderators": list(player.imposed_names.order_by("pk").values("former", "at")),
        "barred_names": list(player.barred_names.order_by("pk").values_list("name", flat=True)),
    }


class Renames(ItemSource):
    kind = "renamed"
    topic = "name-imposed"

    def may_have(self, player: OuterRef, now: datetime) -> Combinable:
        return Exists(ImposedName.objects.filter(player=player, seen=False))

    def unseen(self, player_ids: Collection[int]) -> Iterator[Item]:
        unseen = ImposedName.objects.filter(player__in=player_ids, seen=False).select_related("player").order_by("pk")
        text = _("A moderator changed your name to %(name)s")
        for one in {one.player_id: one for one in unseen}.values():
            yield Item(one.player_id, str(one.pk), one.at, text, {"name": one.player.name}, "/profile/", _("View"))

    def mark_seen(self, player_id: int, keys: Collection[str]) -> None:
        ImposedName.objects.filter(player=player_id, pk__lte=max(map(int, keys))).update(seen=True)
