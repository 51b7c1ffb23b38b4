"""What real duels leave as news. tests/news has the rest."""

from datetime import time

import pytest

from game.duels import activity, asking, news
from game.news.sources import items_seen
from game.outbox.queueing import waiting
from game.push import subscriptions
from game.push.models import Subscription
from tests.news.reading import news_from


def told(visitor):
    sources = news.Results(), news.Challenges(), news.Running()
    return [str(item.text) % item.values for source in sources for item in news_from(source, [visitor.player.pk])]


def test_only_the_absent_player_is_told_how_their_recording_did(ring, ann, bob):
    ring.record(ann)
    assert told(ann) == []
    ring.find(bob)
    ring.give_up(bob)
    assert (told(ann), told(bob)) == (["Your recording held against Bob"], [])


@pytest.mark.parametrize(
    ("kind", "lost"),
    [
        ("live", "You lost your duel with Bob"),
        ("recorded", "You lost your duel with Bob"),
        ("bot", "You lost a duel while you were away"),
    ],
)
def test_one_who_left_a_duel_is_told_that_it_runs_and_later_that_it_was_lost(ring, ann, bob, kind, lost):
    if kind == "recorded":
        ring.record(bob, home=5)
    ring.find(ann, bob) if kind == "live" else ring.find(ann)
    assert told(ann) == []
    activity.note_departures([ann.player.pk])
    assert told(ann) == ["Your duel is running"]
    if kind == "live":
        assert (ring.sees(bob)["opponent"]["away"], ring.sees(ann)["opponent"]["away"]) == (True, False)
        ring.play(bob, 5)
    ring.wait(361)
    assert told(ann) == [lost]
    activity.note_ends_shown([(ann.player.pk, ring.duelist(ann).duel_id)])
    assert told(ann) == []


def test_a_challenge_that_was_taken_and_the_rematch_are_news(ring, ann, bob):
    deal = ring.challenge(ann)
    ring.wait(100)
    ring.play(ann, home=10)
    ring.wait(361)
    asking.accept(bob.player.pk, deal)
    ring.wait(100)
    ring.play(bob)
    ring.wait(1)
    assert told(ann) == ["Bob took your challenge and won"]

    ring.challenge(bob, rematch=deal)
    ring.wait(100)
    ring.play(bob)
    ring.wait(1)
    assert (told(ann)[1:], told(bob)) == (["Bob wants a rematch"], [])


def test_a_challenge_and_a_rematch_are_pushed_unless_the_player_gets_there_first(ring, ann, bob):
    for visitor in (ann, bob):
        subscriptions.store(visitor, Subscription(address=visitor.name, keys={}, zone="UTC", remind_at=time(19)))
    pushes = waiting("push").order_by("pk").values_list("text", flat=True)
    deal = ring.challenge(ann)
    ring.wait(100)
    ring.play(ann, home=10)
    ring.wait(361)
    assert list(pushes.all()) == []
    asking.accept(bob.player.pk, deal)
    ring.wait(100)
    ring.play(bob)
    ring.wait(1)
    rematch = ring.challenge(bob, rematch=deal)
    ring.wait(100)
    ring.play(bob)
    ring.wait(1)
    assert list(pushes.all()) == ["Bob took your challenge and won", "Bob wants a rematch"]

    [result] = news_from(news.Results(), [ann.player.pk])
    items_seen.send(None, player_id=ann.player.pk, ids=[news.Results().id_of(result)])
    assert list(pushes.all()) == ["Bob wants a rematch"]
    asking.accept(ann.player.pk, rematch)
    assert list(pushes.all()) == []
