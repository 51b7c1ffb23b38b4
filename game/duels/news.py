"""What duels have to tell a player who is elsewhere on the site."""

from collections.abc import Collection, Iterator
from datetime import datetime

from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q
from django.db.models.expressions import Combinable
from django.utils.translation import gettext_lazy as _

from game import clock
from game.contests.models import Status
from game.duels import limits, notices
from game.duels.models import Closed, Duel, Duelist, DuelOutcome, DuelResult, DuelSearch, Opponent
from game.models import Player
from game.modes import Waiting
from game.news.sources import Call, CallSource, Item, ItemSource, StandingSource
from game.push import pushes
from game.refusals import StrOrPromise

MOST_WAITING = 3
OF_RECORDING = {
    DuelResult.WON: _("Your recording held against %(name)s"),
    DuelResult.LOST: _("%(name)s beat your recording"),
    DuelResult.DRAWN: _("%(name)s drew with your recording"),
}
OF_CHALLENGE = {
    DuelResult.WON: _("%(name)s took your challenge and lost"),
    DuelResult.LOST: _("%(name)s took your challenge and won"),
    DuelResult.DRAWN: _("%(name)s took your challenge: a draw"),
}
OF_DUEL = {
    DuelResult.WON: _("You won your duel with %(name)s"),
    DuelResult.LOST: _("You lost your duel with %(name)s"),
    DuelResult.DRAWN: _("You drew your duel with %(name)s"),
}
# For an opponent who is a bot, or was deleted or banned.
NAMELESS = {
    DuelResult.WON: _("You won a duel while you were away"),
    DuelResult.LOST: _("You lost a duel while you were away"),
    DuelResult.DRAWN: _("You drew a duel while you were away"),
}


def invitation_text(duel: Duel) -> StrOrPromise:
    return _("%(name)s challenges you") if duel.by_name else _("%(name)s wants a rematch")


def waiting_for(player: Player) -> Iterator[Waiting]:
    """A duel that is running, and the challenges to and from the player that are still open."""
    running = Duelist.objects.filter(player=player, lasted_ms=None)
    challenges = Duelist.objects.filter(duel__waits_until__gt=clock.now(), against="").filter(
        Q(player=player) | Q(duel__invited=player, player__banned=False) & ~Q(status=Status.HIDDEN)
    )
    found = Duelist.objects.filter(pk__in=running.values("pk").union(challenges.values("pk")))
    for one in found.select_related("duel", "player").order_by("-pk")[:MOST_WAITING]:
        if one.player_id != player.pk:
            text = str(invitation_text(one.duel)) % {"name": one.player.name}
        else:
            text = str(_("Your challenge waits for an opponent") if one.has_ended else _("Your duel is running"))
        yield Waiting(text, one.duel.get_absolute_url(), "duel")


class Results(ItemSource):
    """Those that were decided without the player."""

    kind = "duel-result"
    topic = notices.CHANGED

    def may_have(self, player: OuterRef, now: datetime) -> Combinable:
        return Exists(DuelOutcome.objects.filter(player=player, is_news=True))

    def unseen(self, player_ids: Collection[int]) -> Iterator[Item]:
        outcomes = DuelOutcome.objects.filter(player__in=player_ids, is_news=True).order_by("-id")
        for outcome in outcomes.select_related("opponent", "duelist__duel"):
            duel, opponent = outcome.duelist.duel, outcome.opponent
            if opponent is None or opponent.banned:
                texts, values = NAMELESS, {}
            else:
                met_later = outcome.against == Opponent.RECORDED != outcome.duelist.against
                texts = OF_DUEL if not met_later else OF_CHALLENGE if duel.is_challenge else OF_RECORDING
                values = {"name": opponent.name}
            text, link = texts[DuelResult(outcome.result)], duel.get_absolute_url()
            yield Item(outcome.player_id, str(outcome.pk), outcome.decided_at, text, values, link, _("View"))

    def mark_seen(self, player_id: int, keys: Collection[str]) -> None:
        DuelOutcome.objects.filter(player=player_id, pk__in=keys).update(is_news=False)


class Challenges(StandingSource):
    """Those that wait for the player, and those of theirs that were declined."""

    kind = "duel-rematch"
    topic = notices.CHANGED

    def may_have(self, player: OuterRef, now: datetime) -> Combinable:
        declined = Duelist.objects.filter(player=player, duel__closed=Closed.DECLINED)
        waiting = Duel.objects.filter(invited=player, waits_until__gt=now)
        return ExpressionWrapper(Exists(waiting) | Exists(declined), BooleanField())

    def standing(self, player_ids: Collection[int]) -> list[Item]:
        now = clock.now()
        waiting = Q(duel__invited__in=player_ids, duel__waits_until__gt=now, player__banned=False)
        declined = Q(player__in=player_ids, duel__closed=Closed.DECLINED, duel__invited__banned=False)
        challengers = Duelist.objects.filter(against="").exclude(status=Status.HIDDEN)
        recent = challengers.filter(declined, starts_at__gt=now - 2 * limits.CHALLENGE_LIFE)
        found = Duelist.objects.filter(pk__in=challengers.filter(waiting).values("pk").union(recent.values("pk")))
        items = []
        for one in found.select_related("duel__invited", "player"):
            duel, invited = one.duel, one.duel.invited
            assert invited is not None
            told, other = (one.player, invited) if duel.closed else (invited, one.player)
            text = _("%(name)s declined your challenge") if duel.closed else invitation_text(duel)
            link = duel.get_absolute_url()
            items.append(Item(told.pk, duel.deal, one.starts_at, text, {"name": other.name}, link, _("View")))
        return items


class Running(ItemSource):
    """A duel that goes on while its player is on another page."""

    kind = "duel-running"
    topic = notices.CHANGED

    def may_have(self, player: OuterRef, now: datetime) -> Combinable:
        return Exists(Duelist.objects.filter(player=player, lasted_ms=None))

    def unseen(self, player_ids: Collection[int]) -> Iterator[Item]:
        left = Duelist.objects.filter(player__in=player_ids, lasted_ms=None, stopped_ms=None, away=True)
        for one in left.select_related("duel"):
            text, link = _("Your duel is running"), one.duel.get_absolute_url()
            yield Item(one.player_id, one.duel.deal, one.starts_at, text, {}, link, _("Go back"), passing=True)

    def mark_seen(self, player_id: int, keys: Collection[str]) -> None:
        """Every page tells it again, for as long as it is true."""


def push_challenge(duel: Duel, player_ids: Collection[int]) -> None:
    """That it was taken, or that it waits. A player who is on the site sees that first, and then gets no push."""
    now, source = clock.now(), Results() if duel.settled else Challenges()
    items = [
        item._replace(key=source.id_of(item), at=now + limits.PUSH_AFTER)
        for item in source.unseen([*player_ids, *filter(None, [duel.invited_id])])
        if item.link == duel.get_absolute_url()
    ]
    pushes.push(pushes.PushKind.CHALLENGE, items, until=now + limits.PUSH_LIFE)


def withdraw_invitation(deal: str) -> None:
    pushes.withdraw(pushes.PushKind.CHALLENGE, f"{Challenges.kind}:{deal}")


class Searching(CallSource):
    kind = "duel-search"
    topic = notices.SEARCHING

    def call(self) -> Call | None:
        searches = DuelSearch.objects.values_list("player", "present", "is_challenge", "bot_level", "player__banned")
        if not any(present and not any(meets_nobody) for _player, present, *meets_nobody in searches):
            return None
        playing = Duelist.objects.filter(lasted_ms=None).values_list("player", flat=True)
        busy = frozenset([*(search[0] for search in searches), *playing])
        return Call(_("Someone is looking for a duel now"), "/duels/?find", _("Take them on"), busy)
