import asyncio
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import transaction

from game import clock, pruning
from game.models import Player, Run
from tests.leaderboard.world import kind_of
from tests.support.realtime import own_services

pytestmark = pytest.mark.django_db(transaction=True)


def ago(days):
    return clock.now() - timedelta(days=days)


def player(name, seen, *runs, **fields):
    made = Player.objects.create(name=name, seen_at=ago(seen), **fields)
    for run in runs:
        start = {"started_at": ago(seen), "start_uptime_ms": 0, "active_at": ago(seen), "deal": "13"}
        Run.objects.create(player=made, kind=kind_of((start | run)["deal"]), **start | run)


def test_only_what_nobody_can_come_back_to_is_pruned():
    player("gone", 403, {}, {"deal": "14"})
    player("never played", 403)
    player("live cookie", 401, {})
    player("plays without the page", 403, {"active_at": ago(1)})
    player("won once", 403, {}, {"deal": "14", "won_at": ago(403)})
    player("tried a daily", 403, {}, {"deal": "2024-01-01"})
    player("account", 900, {}, user=User.objects.create(username="account"))
    for key, days in (("expired", 1), ("live", -1)):
        Session.objects.create(session_key=key, expire_date=ago(days))

    asyncio.run(pruning.prune(own_services()))

    assert {kept.name: sorted(run.deal for run in kept.runs.all()) for kept in Player.objects.all()} == {
        "live cookie": ["13"],
        "plays without the page": ["13"],
        "won once": ["13", "14"],
        "tried a daily": ["2024-01-01"],
        "account": ["13"],
    }
    assert Session.objects.get().session_key == "live"


def test_many_runs_are_pruned_in_several_writes_and_only_of_the_abandoned(monkeypatch):
    monkeypatch.setattr(pruning, "RUNS_PER_WRITE", 2)
    player("gone", 403, *[{}] * 7)
    player("back", 1, *[{}] * 7)
    gone, back = Player.objects.order_by("pk")
    with transaction.atomic():
        assert (pruning._thin_out(gone.pk), pruning._thin_out(back.pk)) == (True, False)
    assert (gone.runs.count(), back.runs.count()) == (5, 7)

    asyncio.run(pruning.prune(own_services()))
    assert list(Player.objects.all()) == [back]
