"""Merging and deleting in parts: wherever the work is cut off, it is carried out whole."""

import itertools
from datetime import timedelta

import pytest
from django.db import transaction
from django.db.models import Sum

from game import clock
from game.duels import cleanup, ratings
from game.duels.models import Duel, Duelist, DuelOutcome, Rating, RatingRecount
from game.models import Player, Run
from game.players.visitor import Visitor
from game.races.models import Racer
from game.refusals import Unavailable
from leaderboard import moderation
from leaderboard.accounts import departures, own_data
from leaderboard.accounts.merging import adopt_guest, begin_adoption
from leaderboard.models import Departure, Entry, Result, Tally
from leaderboard.ranking import tally
from leaderboard.ranking.board import Board
from tests.duels.ring import InOneThread, finish
from tests.leaderboard import contests
from tests.leaderboard.test_accounts import sign_in
from tests.leaderboard.test_devices import link, new_browser
from tests.leaderboard.world import account, client_of, guest, hint, start, visitor_of, win
from tests.support.waiting import wait_for


class Death(Exception):
    pass


@pytest.fixture(autouse=True)
def a_run_a_step(monkeypatch):
    monkeypatch.setattr(departures, "STEP_SECONDS", -1)
    for name in ("RUNS_PER_BATCH", "LATEST_DEALS"):
        monkeypatch.setattr(departures, name, 1)
    monkeypatch.setattr(departures, "SHORTEST_PAUSE_SECONDS", 0)


def die_in_step(patch, number):
    """With the step's work done, but not committed."""
    steps, take_step = itertools.count(), departures._take_turn

    def work_and_die(step):
        step()
        if next(steps) == number:
            raise Death

    patch.setattr(departures, "_take_turn", lambda step: take_step(lambda: work_and_die(step)))


def another_process_takes_over():
    Departure.objects.update(worked_at=clock.now() - timedelta(minutes=1))
    finish(departures.finish_deserted(InOneThread()))


def long_histories(today):
    leaver, holder, rival = guest("Leaver"), account("Holder"), guest("Rival")
    alone, shared, tried = (today - timedelta(days=back) for back in (1, 2, 3))
    win(leaver, 60_000, day=alone)
    hint(start(holder, shared, stops_at_ms=5), at=clock.now() - timedelta(days=9))
    win(leaver, 70_000, day=shared, after_ms=1)
    win(holder, 80_000, day=shared, after_ms=2)
    start(leaver, tried)
    start(leaver, deal="13", set_aside=True)
    start(leaver, deal="13", seq=1, most_home=9)
    start(holder, deal="13", seq=1, most_home=2, stops_at_ms=5)
    contests.duel(leaver, "won", rival, after=1600, change=100)
    contests.duel(holder, "lost", rival, after=1400, change=-100)
    contests.duel(leaver, "won", holder)
    contests.duel(leaver, "lost").run.delete()
    contests.rate(leaver, 1600)
    contests.race(leaver, rival)
    contests.race(rival, leaver)
    contests.race(holder, leaver)
    win(leaver, 90_000)
    return leaver, holder


def stored():
    columns = {
        Player: ("pk", "user", "banned"),
        Run: ("pk", "player", "set_aside", "active_at", "stops_at_ms"),
        Result: ("pk", "status", "after_hint"),
        Entry: ("day", "board", "player", "registered", "time_ms", "tries"),
        Duel: ("pk",),
        Duelist: ("pk", "player", "run", "status"),
        DuelOutcome: ("pk", "player", "opponent", "rating_after", "unrated"),
        Rating: ("pk", "mu", "duels"),
        Racer: ("pk", "player", "run", "status"),
        Departure: ("pk",),
    }
    counts = Tally.objects.exclude(counter=tally.CHANGES).values_list(*tally.Cell._fields).annotate(all=Sum("change"))
    rows = {model: set(model.objects.values_list(*names)) for model, names in columns.items()}
    return rows | {Tally: set(counts.exclude(all=0))}


def check_consistent(today):
    for day in (today - timedelta(days=back) for back in range(4)):
        for accounts_only in (False, True):
            board = Board(day, "best", accounts_only=accounts_only)
            players = Player.objects.filter(runs__deal=str(day), banned=False).distinct()
            assert board.started == (players.exclude(user=None) if accounts_only else players).count()
            assert board.total == len(board.rows())
    owners = [(Entry, "result__run__player"), (Duelist, "run__player"), (Racer, "run__player")]
    for model, owner in [*owners, (DuelOutcome, "duelist__player")]:
        assert all(other in (one, None) for one, other in model.objects.values_list("player", owner)), model


@pytest.mark.parametrize("what", ["merge", "merge the banned", "delete"])
def test_whichever_step_is_cut_off_the_end_is_that_of_one_transaction(today, monkeypatch, what):
    leaver, holder = long_histories(today)
    moderation.set_banned(leaver, "banned" in what)

    def depart():
        own_data.erase(Visitor(leaver.browser, "")) if what == "delete" else adopt_guest(holder.user, leaver.browser)

    with transaction.atomic(), monkeypatch.context() as patch:
        patch.setattr(departures, "LATEST_DEALS", 100)
        depart()
        expected = stored()
        transaction.set_rollback(True)
    assert leaver.pk not in {player_id for player_id, *_ in expected[Player]}

    steps = leaver.runs.count()
    assert steps > 10
    for number in range(steps):
        with transaction.atomic():
            with monkeypatch.context() as patch, pytest.raises(Death):
                die_in_step(patch, number)
                depart()
            check_consistent(today)
            another_process_takes_over()
            assert stored() == expected, number
            transaction.set_rollback(True)


@pytest.mark.parametrize("has_heir", [True, False])
def test_contests_that_were_never_opened_go_a_few_at_a_time(today, monkeypatch, has_heir):
    monkeypatch.setattr("game.contests.mode.UNPLAYED_PER_STEP", 2)
    leaver, holder = guest("Leaver"), account("Holder")
    for _ in range(5):
        contests.race(leaver)[0].run.delete()
    departures.begin(leaver, holder if has_heir else None)
    with monkeypatch.context() as patch, pytest.raises(Death):
        die_in_step(patch, 1)
        departures.finish(leaver.pk)
    assert leaver.racers.count() == 3

    another_process_takes_over()
    assert list(Racer.objects.values_list("player", flat=True)) == [holder.pk] * (5 if has_heir else 0)
    assert not Player.objects.filter(pk=leaver.pk).exists()


def test_a_browser_whose_sign_in_was_cut_off_is_told_where_its_games_are(today, monkeypatch):
    leaver, holder = long_histories(today)
    browser, games = client_of(leaver), leaver.runs.count() + holder.runs.count()
    with monkeypatch.context() as patch, pytest.raises(Death):
        die_in_step(patch, 3)
        sign_in(browser, "Holder")
    another_process_takes_over()

    assert holder.runs.count() == games
    assert "Your games are safe in the account Holder" in browser.get("/profile/").text


def test_a_device_that_was_let_into_an_account_stays_in_if_the_merge_is_cut_off(today, monkeypatch):
    leaver, holder = long_histories(today)
    laptop, phone = client_of(holder), client_of(leaver)
    other = link(phone, new_browser())
    with monkeypatch.context() as patch, pytest.raises(Death):
        die_in_step(patch, 3)
        link(laptop, phone)
    another_process_takes_over()

    assert [one.get("/api/statistics/").wsgi_request.visitor.player for one in (phone, other)] == [holder, None]


def test_an_account_that_is_deleted_while_it_takes_in_a_guest_leaves_nothing_of_either(today):
    leaver, holder = long_histories(today)
    begin_adoption(holder.user, leaver.browser)
    own_data.erase(visitor_of(holder))

    assert [player.name for player in Player.objects.all()] == ["Rival"]
    check_consistent(today)


def test_no_guest_is_merged_into_an_account_that_is_being_deleted(today):
    leaver, holder = long_histories(today)
    games = leaver.runs.count()
    departures.begin(holder, heir=None)
    with pytest.raises(Unavailable):
        adopt_guest(holder.user, leaver.browser)
    another_process_takes_over()

    assert leaver.runs.count() == games


def test_a_long_rating_is_worked_out_in_steps_to_the_same_figures(today, monkeypatch):
    player, rival = guest(), guest()
    for result in ["won", "won", "lost", "drawn", "won", "lost"]:
        contests.duel(player, result, rival, after=1, change=1)
    with transaction.atomic():
        ratings.work_out_anew([player.pk])
        expected = stored()
        transaction.set_rollback(True)

    monkeypatch.setattr(ratings, "OUTCOMES_PER_STEP", 2)
    ratings.work_out_anew([player.pk])
    assert stored() != expected
    finish(cleanup.sweep(InOneThread()))
    assert stored() == expected
    assert not RatingRecount.objects.exists()


def test_a_server_finishes_the_departure_that_it_finds_at_its_start(server):
    player = server.player()
    player.win("daily", server.daily()["solution"])
    server.kill()
    server.shell("from leaderboard.accounts.departures import *; begin(Player.objects.get(), None)")
    server.start()

    wait_for(lambda: player.get("/api/leaderboard/today/").json()["total"] == 0)
    assert player.get("/api/statistics/").json()["played"] == 0
