"""What people do in a cup. Each function runs inside a transaction, and can safely run twice."""

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from game import clock
from game.contests.racing import COUNTDOWN_MS, change_runs, hold_still
from game.cups import announcing, audience, lifecycle, limits
from game.cups.making import BANNED
from game.cups.models import Cup, CupEntry, Play, Round
from game.models import Player, Run
from game.refusals import Forbidden, Illegal, StrOrPromise

HAS_ENDED = _("This cup is over.")


def why_no_entry(cup: Cup, player: Player | None) -> "StrOrPromise | None":
    """For someone who has not entered."""
    if cup.has_ended:
        return HAS_ENDED
    if cup.is_open and cup.has_started:
        return _("The list of entrants was fixed when this cup started.")
    heats = lifecycle.running_heats(cup) if cup.begun else ()
    if any(heat.round.number == cup.round_count and heat.clock_ms >= 0 for heat in heats):
        return _("The last round has begun, so you can only watch.")
    if player and player.banned:
        return BANNED
    admitted = audience.admitted_to(cup)
    if admitted is not None and not (player and player.pk in admitted):
        if cup.top:
            return _("This cup is for the season’s top players, but you can watch.")
        return _("This cup is for the group’s members, but you can watch.")
    return None


def enter(cup_id: int, player: Player) -> None:
    """A latecomer joins the next round to begin."""
    cup = _up_to_date(cup_id)
    if entry := cup.entries.filter(player=player).first():
        if entry.removed:
            raise Forbidden(_("The organiser has removed you from this cup."))
        return
    if reason := why_no_entry(cup, player):
        raise Illegal(reason)
    if lifecycle.entrants_of(cup).count() >= limits.MOST_ENTRANTS:
        raise Illegal(_("This cup is full, but you can watch."))
    CupEntry.objects.create(cup=cup, player=player)
    for heat in lifecycle.running_heats(cup):
        if heat.clock_ms < 0:
            Play.objects.create(round=heat.round, heat=heat, player=player)
    announcing.remind(cup, player.pk)
    announcing.changed(cup)


def leave(cup_id: int, player: Player) -> None:
    cup = lifecycle.lock(cup_id)
    if cup.has_started:
        raise Illegal(_("The cup has started, so you stay on its list."))
    cup.entries.filter(player=player, removed=False).delete()
    Play.objects.filter(round__cup=cup, player=player).delete()
    announcing.stop_reminding(cup, player.pk)
    announcing.changed(cup)


def sit_down(cup_id: int, player: Player) -> None:
    """Begins the player's one sitting in an open cup."""
    cup = _up_to_date(cup_id)
    if not (cup.is_open and lifecycle.entrants_of(cup).filter(player=player).exists()):
        raise Illegal(_("Only the entrants of an open cup choose when to play."))
    if Play.objects.filter(round__cup=cup, player=player).exists():
        return
    if not cup.begun:
        raise Illegal(_("This cup has not started yet."))
    if cup.has_ended or clock.now() >= cup.closes_at:
        raise Illegal(HAS_ENDED)
    announcing.stop_reminding(cup, player.pk)
    lifecycle.begin_heat(cup, 1, [player.pk], -COUNTDOWN_MS)
    lifecycle.advance(cup_id)


def give_up(cup_id: int, player: Player, deal: str) -> None:
    """It names the round's deal, so that a resent request cannot cost the next round."""
    runs = _hold_still(cup_id, player.pk).filter(deal=deal)
    cup = lifecycle.lock(cup_id)
    plays = player.plays.filter(round__cup=cup, round__deal=deal, heat__lasted_ms=None, time_ms=None)
    for play in plays.select_related("heat"):
        if play.heat.clock_ms < 0:
            raise Illegal(_("This round has not started yet."))
        Play.objects.filter(pk=play.pk).update(gave_up=True)
        change_runs(runs)
        lifecycle.advance(cup_id)


def remove(cup_id: int, organiser: Player, player_id: int) -> None:
    runs = _hold_still(cup_id, player_id)
    lifecycle.take_out(_as_organiser(cup_id, organiser), player_id)
    change_runs(runs)


def call_off(cup_id: int, organiser: Player) -> None:
    """A cup that has started is played out, but none follows it."""
    cup = _as_organiser(cup_id, organiser)
    announcing.changed(cup)
    if cup.has_started:
        Cup.objects.filter(pk=cup_id).update(weekly=False)
    else:
        announcing.withdraw(cup)
        cup.delete()


def _up_to_date(cup_id: int) -> Cup:
    cup = lifecycle.lock(cup_id)
    return lifecycle.advance(cup_id) if cup.due_at and cup.due_at <= clock.now() else cup


def _as_organiser(cup_id: int, player: Player) -> Cup:
    cup = _up_to_date(cup_id)
    if not audience.organises(player, cup):
        raise Forbidden(_("Only the cup’s organiser can do that."))
    if cup.has_ended:
        raise Illegal(HAS_ENDED)
    return cup


def _hold_still(cup_id: int, player_id: int) -> QuerySet[Run]:
    return hold_still(Round.objects.filter(cup=cup_id, ended=False).values("deal"), player_id)
