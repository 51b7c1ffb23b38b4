"""Making, taking and closing challenges. The challenger plays first, and the run then waits for one other person."""

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from game import clock, groups
from game.contests.models import Status
from game.duels import news, notices
from game.duels.models import Closed, Duel, Duelist
from game.models import Player
from game.refusals import Illegal, NotFound

NO_SUCH_CHALLENGE = _("There is no such challenge. Check the link.")


def may_challenge(player: Player | None, other_id: int) -> bool:
    if player is None or player.banned or player.pk == other_id:
        return False
    return groups.directory.is_fellow_member(player, other_id)


def open_between(player_id: int, other_id: int) -> Duelist | None:
    """The challenger's part, if either has made a challenge for the other that is being played or that waits."""
    either = Q(player=player_id, duel__invited=other_id) | Q(player=other_id, duel__invited=player_id)
    is_open = Q(lasted_ms=None) | Q(duel__waits_until__gt=clock.now())
    challengers = Duelist.objects.filter(either, is_open, against="").exclude(status=Status.HIDDEN)
    return challengers.select_related("duel").first()


def check_open_to(duel: Duel, player: Player | None) -> None:
    """Raises a Refusal that says why the player cannot take this challenge."""
    challenger = duel.duelists.filter(against="").select_related("player").first()
    if challenger and challenger.player == player:
        raise Illegal(_("This is your own challenge. Send its link to a friend."))
    if duel.met_at:
        raise Illegal(_("Someone has taken this challenge already."))
    if not challenger or challenger.player.banned or challenger.status == Status.HIDDEN or (player and player.banned):
        raise NotFound(NO_SUCH_CHALLENGE)
    if not challenger.has_ended:
        raise Illegal(_("Your friend is still playing. Try again in a few minutes."))
    if duel.closed == Closed.WITHDRAWN:
        raise Illegal(_("This challenge was withdrawn."))
    if duel.closed == Closed.DECLINED:
        raise Illegal(_("This challenge was declined."))
    if not duel.is_waiting:
        raise Illegal(_("This challenge has lapsed."))
    if duel.invited_id and (player is None or player.pk != duel.invited_id):
        raise Illegal(_("This challenge is meant for someone else."))


def close(player: Player | None, deal: str, how: Closed) -> Duel:
    """Only one that still waits is closed, so this hides no result. Call it in a transaction."""
    duel = Duel.objects.select_for_update(no_key=True).filter(deal=deal, is_challenge=True).first()
    challenger_id = duel.duelists.filter(against="").values_list("player", flat=True).first() if duel else None
    if not (duel and player) or player.pk != (challenger_id if how == Closed.WITHDRAWN else duel.invited_id):
        raise NotFound(NO_SUCH_CHALLENGE)
    if duel.is_waiting:
        duel.waits_until, duel.settled, duel.closed = None, True, how
        duel.save(update_fields=["waits_until", "settled", "closed"])
        news.withdraw_invitation(deal)
        notices.announce([challenger_id, duel.invited_id])
    return duel
