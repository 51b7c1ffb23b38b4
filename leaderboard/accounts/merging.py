"""Handing a guest's history to the account that they sign up for or sign in to."""

from copy import copy

from django.contrib.auth.models import User
from django.db import transaction

from game import days
from game.models import Player
from game.players.signing_out import sign_out
from game.players.sockets import IDENTITY_CHANGED
from game.queries.locks import lock_account, lock_players_and_runs
from game.queries.players import player_at
from leaderboard.accounts import departures, imposed_names, moderation_log
from leaderboard.groups.club import is_shut_out
from leaderboard.ranking import recording


def adopt_guest(user: User, browser: str, *, signs_up: bool = False) -> None:
    """Safe to repeat, and to run from two browsers at once. A guest who signs up stays who they were."""
    leaving_id = begin_adoption(user, browser, signs_up=signs_up)
    if leaving_id and not signs_up:  # A sign-up is still in its transaction.
        departures.finish(leaving_id)


@transaction.atomic
def begin_adoption(user: User, browser: str, *, signs_up: bool = False) -> int | None:
    """Gives the guest's id, if they have a departure to finish."""
    lock_account(user.pk)
    found = player_at(browser)
    if found is None or not found.is_guest:
        return None
    account_id = Player.objects.filter(user=user).values_list("pk", flat=True).first()
    players = lock_players_and_runs(*filter(None, [found.pk, account_id]))
    guest = players.get(found.pk)
    if guest is None or not guest.is_guest:
        return None
    if departures.is_departing(guest):
        return guest.pk
    if account_id in players:
        departures.begin(guest, players[account_id])
    elif is_shut_out(guest) and not signs_up:
        departures.begin(guest, Player.objects.create(user=user, name=user.get_username()))
    else:
        if not signs_up:
            sign_out(guest.devices.exclude(browser=browser), IDENTITY_CHANGED)
        become_account(guest, user)
        return None
    return guest.pk


def become_account(guest: Player, user: User) -> None:
    recording.count_as_account(guest)
    account = copy(guest)
    account.user, account.name = user, user.get_username()
    account.save(update_fields=["user", "name"])
    imposed_names.keep_barred(guest, account)
    if guest.banned:
        moderation_log.note(account, f"The banned guest {guest.name} made this account, and stays banned.")
    recording.announce([days.today()])
