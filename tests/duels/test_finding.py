"""Who meets whom."""

import asyncio
import itertools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import engine, modes
from game.duels import activity, asking, bot, ladder, limits, pairing
from game.duels.models import Duel, DuelSearch, SpareDeck
from game.duels.strong_bot import StrongBot
from game.refusals import Illegal, NotFound, RateLimited
from game.solver.grading import quick_deal
from game.solver.honest.games import tries_to_win
from leaderboard import moderation
from tests.duels.test_ladder import has_beaten
from tests.races.stage import DEAL, person
from tests.solver.disguise import disguised

WEEK = 7 * 86_400


def opponent(duel):
    return duel["opponent"]["kind"], duel["opponent"]["name"]


def test_the_nearest_searcher_is_waited_for_and_anybody_comes_before_a_recording(ring, ann, bob, cy):
    dee = person("Dee")
    ring.record(person("Eve"))
    for visitor, mu in ((ann, 1500), (bob, 2100), (cy, 1540), (dee, 900)):
        ring.set_rating(visitor, mu)
        asking.find([visitor.player.pk])
        ring.wait(0.5)
        ring.match(ann, bob, cy, dee)
    assert opponent(ring.sees(ann)) == ("live", "Cy")
    assert DuelSearch.objects.count() == 2
    ring.wait(2)
    ring.match(bob, dee)
    assert opponent(ring.sees(bob)) == ("live", "Dee")


@given(st.lists(st.tuples(st.integers(0, 3000), st.floats(0, 6)), max_size=30))
def test_nobody_is_paired_twice_and_nobody_is_left_who_could_have_met_someone(drawn):
    searchers = [pairing.Searcher(*searcher, index) for index, searcher in enumerate(drawn)]
    pairs, left = pairing.pair_up(searchers)
    assert sorted([*left, *(one for pair in pairs for one in pair)]) == sorted(searchers)
    assert len(left) < 2 or all(one.waited_seconds < pairing.ANYBODY_AFTER_SECONDS for one in left)


def test_nobody_is_paired_with_someone_who_has_gone_but_a_reload_keeps_the_search(ring, ann, bob, cy):
    for visitor in (ann, cy):
        asking.find([visitor.player.pk])
    activity.note_departures([ann.player.pk])
    ring.wait(11)  # Cy's process has vanished.
    asking.find([bob.player.pk])
    ring.match(bob)
    ring.sweep()
    assert list(DuelSearch.objects.filter(present=True).values_list("player", flat=True)) == [bob.player.pk]
    ring.match(ann, bob)
    assert opponent(ring.sees(ann)) == ("live", "Bob")
    ring.wait(61)
    ring.sweep()
    assert not DuelSearch.objects.exists()


@pytest.mark.parametrize("bobs_rating", [1490, 1510])
@pytest.mark.parametrize("is_alive", [True, False])
def test_a_searcher_on_another_worker_is_paired_only_if_that_still_answers(ring, ann, bob, bobs_rating, is_alive):
    ring.set_rating(bob, bobs_rating)
    asking.find([bob.player.pk])
    asking.find([ann.player.pk])
    for _turn in range(3 if is_alive else 26):
        ring.wait(0.2)
        ring.match(ann)
        if is_alive:
            ring.match(bob)
    assert opponent(ring.sees(ann)) == (("live", "Bob") if is_alive else ("bot", "Pip (bot)"))


def test_a_search_outlasts_an_empty_stock(ring, ann):
    spare = SpareDeck.objects.first()
    SpareDeck.objects.all().delete()
    asking.find([ann.player.pk])
    ring.wait(6)
    ring.match(ann)
    assert ring.ran_out
    spare.save()
    ring.match(ann)
    assert ring.sees(ann)["phase"] == "countdown"
    with pytest.raises(Illegal):
        ring.open(ann)


def test_a_recording_goes_to_one_other_person_the_nearest_first(ring, ann, bob, cy):
    first, second = ring.record(ann), ring.record(ann)
    for visitor in (bob, cy):
        assert ring.find(visitor)["deal"] == {bob.name: first, cy.name: second}[visitor.name]
    dee, eve = person("Dee"), person("Eve")
    assert opponent(ring.find(dee)) == opponent(ring.find(eve)) == ("bot", "Pip (bot)")
    for visitor, mu in ((dee, 1000), (eve, 1600)):
        ring.set_rating(visitor, mu)
        ring.give_up(visitor)
    assert opponent(ring.find(person("Fay"))) == ("recorded", "Eve")


def test_a_recording_is_secret_until_it_is_met_or_lapses_after_a_week(ring, ann, bob):
    mode, deal = modes.installed["duel"], ring.record(ann, gives_up=True, home=5)
    assert not mode.is_secret_from_owner(ring.open(ann))
    ring.wait(WEEK - 60)
    ring.sweep()
    assert mode.is_secret(deal)
    ring.wait(120)
    assert not mode.is_secret(deal)
    assert opponent(ring.find(bob)) == ("bot", "Pip (bot)")
    ring.sweep()
    assert Duel.objects.get(deal=deal).settled


def test_the_oldest_of_too_many_recordings_lapses(ring, ann, monkeypatch):
    monkeypatch.setattr(limits, "RECORDINGS_PER_PLAYER", 2)
    deals = [ring.record(ann, home=2, gives_up=True) for _ in range(3)]
    assert [Duel.objects.get(deal=deal).is_waiting for deal in deals] == [False, True, True]


def test_a_banned_player_meets_only_bots_and_leaves_no_recording(ring, ann, bob):
    moderation.set_banned(ann.player, True)
    ring.record(ann)
    ring.record(bob)
    ring.find(ann, bob)
    assert ring.sees(ann)["opponent"]["kind"] == ring.sees(bob)["opponent"]["kind"] == "bot"


def test_a_challenge_is_for_one_friend_and_never_for_a_searcher(ring, ann, bob, cy, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_CHALLENGES_PER_PLAYER", 1)
    deal = ring.challenge(ann)
    with pytest.raises(Illegal, match="still playing"):
        asking.accept(bob.player.pk, deal)
    ring.give_up(ann)
    assert opponent(ring.find(bob)) == ("bot", "Pip (bot)")
    with pytest.raises(Illegal, match="Finish your duel"):
        asking.accept(bob.player.pk, deal)
    with pytest.raises(Illegal, match="your own"):
        asking.accept(ann.player.pk, deal)
    with pytest.raises(NotFound):
        asking.accept(cy.player.pk, ring.sees(bob)["deal"])
    with pytest.raises(RateLimited):
        ring.challenge(ann)
    ring.wait(31 * 86_400)
    with pytest.raises(Illegal, match="lapsed"):
        asking.accept(cy.player.pk, deal)

    deal = ring.challenge(ann)
    ring.give_up(ann)
    assert asking.accept(cy.player.pk, deal) == asking.accept(cy.player.pk, deal)
    assert opponent(ring.sees(cy)) == ("recorded", "Ann")


def test_a_strong_bot_is_the_honest_player_if_that_has_played_the_deck_in_time(ring, ann, bob, monkeypatch):
    played = []
    monkeypatch.setattr(bot, "play", lambda *args, play=bot.play: played.append(play(*args)) or played[-1])
    has_beaten(bob.player, ladder.RUNGS[3].rating)
    ring.find(bob)
    assert ring.strong_bot.latest is None
    has_beaten(ann.player, ladder.RUNGS[-1].rating)
    ring.find(ann)
    actions = [entry.action for entry in played[-1].furthest_try]
    assert played[-1].timeline.time_ms
    assert actions[:-1] == ring.strong_bot.latest.tries[-1][: len(actions) - 1]


def test_the_honest_bot_is_no_slower_than_the_level_below_although_its_wins_are_longer():
    numbered, chance = map(engine.numbered_deck, itertools.count(1)), random.Random(0)
    times = {bot.HONEST_FROM - 100: 0, bot.HONEST_FROM: 0}
    for seed in range(12):
        deck = quick_deal(numbered, seed)[0]
        tries = tries_to_win(deck)
        for level in [*times] * 4:
            times[level] += bot.play(deck, level, chance, tries).timeline.time_ms or limits.TIME_LIMIT_MS
    below, honest = times.values()
    assert honest < below


def test_a_strong_bot_does_not_wait_for_the_honest_player(ring, ann):
    ring.strong_bot.begin = lambda spare: None
    has_beaten(ann.player, ladder.RUNGS[-1].rating)
    assert opponent(ring.find(ann)) == ("bot", "Regina (bot)")


def test_the_honest_player_prepares_in_a_worker_process():
    async def prepare():
        strong_bot = StrongBot()
        await strong_bot.prepare(SpareDeck(pk=7, deck=engine.format_deck(deck)))
        return strong_bot.latest

    deck = engine.numbered_deck(DEAL)
    assert asyncio.run(prepare()) == (7, tries_to_win(deck))


def test_a_stronger_bot_is_quicker_and_none_is_even():
    deck = engine.numbered_deck(DEAL)
    weak, strong = (bot.play(deck, level, random.Random(1)).furthest_try for level in (1200, 2200))
    paces = [entries[-1].elapsed_ms - entries[0].elapsed_ms for entries in (weak[:40], strong[:40])]
    assert paces[0] > 2 * paces[1]
    gaps = sorted(later.elapsed_ms - entry.elapsed_ms for entry, later in itertools.pairwise(weak))
    assert gaps[-len(gaps) // 10] > 4 * gaps[len(gaps) // 10]


def test_the_bot_plays_alike_whatever_lies_face_down(monkeypatch):
    monkeypatch.setattr(limits, "TIME_LIMIT_MS", 8000)
    deck = engine.numbered_deck(DEAL)
    for seed in range(10):
        entries = bot.play(deck, 1500, random.Random(seed)).furthest_try
        other = disguised(engine.replay(deck, [entry.action for entry in entries]))
        assert other.deck != deck
        assert bot.play(other.deck, 1500, random.Random(seed)).furthest_try[: len(entries)] == entries


def test_a_deck_for_the_stock_comes_with_its_win():
    assert engine.replay(*quick_deal(map(engine.numbered_deck, itertools.count(1)), seed=0)).position.won
