"""Handing a guest's history to the account that they sign up for, or sign in to."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef

from game import days
from game.models import Player, Run
from game.queries.locks import lock_account, lock_players_and_runs
from leaderboard.models import Result
from leaderboard.ranking import recording
from leaderboard.signals import players_merging


@transaction.atomic
def adopt_guest(user: User, browser: str) -> None:
    """Safe to repeat, and to run from two browsers at once."""
    lock_account(user.pk)
    guest_id = Player.objects.filter(browser=browser).values_list("pk", flat=True).first()
    if guest_id is None:
        return
    account_id = Player.objects.filter(user=user).values_list("pk", flat=True).first()
    players = lock_players_and_runs(*filter(None, [guest_id, account_id]))
    guest = players.get(guest_id)
    if guest is None or not guest.is_guest:
        return
    if account_id in players:
        _merge(guest, players[account_id])
    else:
        with recording.updating_boards(guest.pk) as player:
            player.browser, player.user, player.name = None, user, user.get_username()
            player.save()
    recording.announce([days.today()])


def _merge(guest: Player, account: Player) -> None:
    with recording.updating_boards(account.pk) as merged:
        recording.remove_from_boards(guest)
        _mark_wins_after_hints(of=guest, hinted=account)
        _mark_wins_after_hints(of=account, hinted=guest)
        guest.runs.update(player=account)
        merged.banned |= guest.banned
        merged.private |= guest.private
        merged.created_at = min(merged.created_at, guest.created_at)
        merged.save()
        players_merging.send(Player, guest=guest, account=merged)
        guest.delete()


def _mark_wins_after_hints(of: Player, hinted: Player) -> None:
    hints = Run.objects.filter(player=hinted, deal=OuterRef("run__deal"), hinted_at__lte=OuterRef("run__won_at"))
    Result.objects.filter(Exists(hints), run__player=of).update(after_hint=True)
