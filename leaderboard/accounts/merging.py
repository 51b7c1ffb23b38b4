"""Handing a guest's history to the account that they sign up for or sign in to, or to their other device's player."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef

from game import days, modes
from game.models import Device, Player, Run
from game.queries.locks import lock_account, lock_players_and_runs
from game.queries.players import player_at
from game.realtime.open_sockets import IDENTITY_CHANGED, end_sockets
from game.runs import resuming
from leaderboard.accounts import moderation_log
from leaderboard.accounts.signing_out import sign_out
from leaderboard.models import Result
from leaderboard.ranking import recording
from leaderboard.signals import players_merging


@transaction.atomic
def adopt_guest(user: User, browser: str, *, signs_up: bool = False) -> None:
    """Safe to repeat, and to run from two browsers at once. A guest who signs up stays who they were."""
    lock_account(user.pk)
    found = player_at(browser)
    if found is None or not found.is_guest:
        return
    account_id = Player.objects.filter(user=user).values_list("pk", flat=True).first()
    players = lock_players_and_runs(*filter(None, [found.pk, account_id]))
    guest = players.get(found.pk)
    if guest is None or not guest.is_guest:
        return
    if account_id in players:
        merge(guest, players[account_id])
    elif guest.banned and not signs_up:
        merge(guest, Player.objects.create(user=user, name=user.get_username()))
    else:
        if not signs_up:
            sign_out(guest.devices.filter(linked=True).exclude(browser=browser), IDENTITY_CHANGED)
        with recording.updating_boards(guest.pk) as player:
            player.browser, player.user, player.name = None, user, user.get_username()
            player.save()
        if guest.banned:
            moderation_log.note(player, f"The banned guest {guest.name} made this account, and stays banned.")
        recording.announce([days.today()])


def merge(guest: Player, heir: Player) -> None:
    """Both are locked, with their runs. The guest is deleted."""
    leaves_ban = guest.banned and not heir.banned
    with recording.updating_boards(heir.pk) as merged:
        recording.remove_from_boards(guest)
        if leaves_ban:
            _hide_results(guest, heir)
        _mark_wins_after_hints(of=guest, hinted=heir)
        _mark_wins_after_hints(of=heir, hinted=guest)
        resuming.keep_furthest(guest, heir)
        guest.runs.update(player=heir)
        merged.private |= guest.private
        merged.created_at = min(merged.created_at, guest.created_at)
        merged.save()
        players_merging.send(Player, guest=guest, account=merged)
        _move_devices(guest, heir)
        end_sockets(IDENTITY_CHANGED, player_id=guest.pk)
        was_banned = guest.banned
        guest.delete()
        if was_banned != heir.banned:
            for mode in modes.installed.values():
                mode.ban_changed(merged)
    recording.announce([days.today()])


def _hide_results(guest: Player, heir: Player) -> None:
    """Whoever signs in at a shared computer need not be who was banned there. A moderator can restore each result."""
    hidden = Result.objects.filter(run__player=guest).update(status=Result.Status.HIDDEN)
    hidden += sum(mode.hide_results(guest) for mode in modes.installed.values())
    moderation_log.note(heir, f"Took over the games of the banned guest {guest.name}. Results hidden: {hidden}.")


def _move_devices(guest: Player, heir: Player) -> None:
    linked = list(guest.devices.filter(linked=True))
    Device.objects.filter(pk__in=[device.pk for device in linked]).update(player=heir)
    if not heir.is_guest:
        # Nobody let these into the account.
        sign_out(linked, IDENTITY_CHANGED)


def _mark_wins_after_hints(of: Player, hinted: Player) -> None:
    hints = Run.objects.filter(player=hinted, deal=OuterRef("run__deal"), hinted_at__lte=OuterRef("run__won_at"))
    Result.objects.filter(Exists(hints), run__player=of).update(after_hint=True)
