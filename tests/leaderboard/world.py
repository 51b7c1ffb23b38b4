"""Players and runs made straight in the database, through the same signals as the socket sends."""

import json
import secrets
from datetime import timedelta
from types import SimpleNamespace

from asgiref.sync import async_to_sync, sync_to_async
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client

from game import clock, days, engine, modes
from game.models import Player, Run
from game.players.cookie import COOKIE_NAME, browser_of, new_token
from game.players.visitor import Visitor
from game.queries.players import insert_guest
from game.runs import journal
from game.runs.signals import Further, got_further, run_started, run_won
from game.runs.starting import note_hint
from leaderboard import recounting
from leaderboard.ranking.recording import updating_boards
from leaderboard.standings import closing

DECK = engine.format_deck(engine.numbered_deck(13))
PASSWORD = "thirteen in reserve"


def guest(name="Guest"):
    token = new_token()
    player = insert_guest(browser_of(token), name)
    player.token, player.browser = token, browser_of(token)
    return player


def account(name=None, **fields):
    user = User.objects.create_user(name or secrets.token_hex(4), password=PASSWORD, **fields)
    return Player.objects.create(user=user, name=user.username)


def visitor_of(player):
    """On one of their devices, or on a new one if they have none."""
    device = player.devices.first() or player.devices.create(browser=browser_of(new_token()))
    return Visitor(device.browser, "")


def client_of(player):
    client = Client(headers={"Accept": "text/html"})
    if player.user:
        client.force_login(player.user)
    else:
        client.cookies[COOKIE_NAME] = player.token
    return client


def kind_of(deal):
    return modes.find(deal)[0].kind


def morning(day=None):
    return days.ends_at(day or days.today()) - timedelta(hours=20)


@transaction.atomic
def start(player, day=None, *, after_ms=0, deal=None, **fields):
    """`after_ms` counts from the morning of that day."""
    fields = {
        "deal": deal or (day or days.today()).isoformat(),
        "started_at": morning(day) + timedelta(milliseconds=after_ms),
        "start_boot": "boot",
        "start_uptime_ms": after_ms,
    } | fields
    fields.setdefault("kind", kind_of(fields["deal"]))
    run = Run.objects.create(player=Player.objects.get(pk=player.pk), deck=DECK, **fields)
    run_started.send(Run, run=run)
    if run.day and run.most_home > 1:
        with updating_boards(player.pk, run.day):
            pass
    return run


@transaction.atomic
def finish(run, time_ms, moves=100, actions=()):
    run = Run.objects.get(pk=run.pk)
    run.elapsed_ms, run.moves, run.most_home, run.first_move_at = time_ms, moves, 52, run.started_at
    run.journal_tail = b"".join(journal.encode_entry(action, time_ms // len(actions)) for action in actions)
    run.won_at = run.started_at + timedelta(milliseconds=time_ms)
    run.save()
    run_won.send(Run, run=run)
    return run


def win(player, time_ms, moves=100, *, actions=(), **how):
    return finish(start(player, **how), time_ms, moves, actions)


def hint(run, at=None):
    note_hint(run, at or clock.now())


@transaction.atomic
def reach(run, home):
    """Sends cards home one by one, as the socket tells of them."""
    for count in range(Run.objects.get(pk=run.pk).most_home + 1, home + 1):
        Run.objects.filter(pk=run.pk).update(most_home=count, cards_home=count, first_move_at=run.started_at, seq=count)
        got_further.send(Run, moves=[Further(run.player_id, run.day, count)])
    return run


def play(player, home, day=None, **how):
    return reach(start(player, day, **how), home)


def _here(job, *args):
    return sync_to_async(job)(*args)


async def _take_lease(_name, _life, job):
    await job()
    return True


# For running the server's jobs on the test's own connection.
SERVICES = SimpleNamespace(read=_here, write=_here, scheduler=SimpleNamespace(with_lease=_take_lease))


def store_closed_periods():
    return async_to_sync(closing.catch_up)(SERVICES)


def recount():
    """Gives the moment at which the job would run again."""
    return async_to_sync(recounting.keep_counted)(SERVICES)


def names_on(board):
    return [row.name for row in board.rows()]


def downloaded(client):
    return json.loads(client.get("/profile/download/").getvalue())
