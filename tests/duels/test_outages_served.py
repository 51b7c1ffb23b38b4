"""Duels that meet an outage, on real servers."""

import signal
import time

import pytest

from game.contests.outages import BEAT_MS, SHORTEST_MS
from tests.duels.duel_socket import SOLUTION, DuelSocket, begin, skip, stock
from tests.races.test_across_servers import two_servers
from tests.support.waiting import wait_for


def nearly_won(server, *duelists):
    """Gives each one's table, one move before the win."""
    begin(server, *duelists)
    tables = [duelist.table() for duelist in duelists]
    for table in tables:
        table.play(SOLUTION[:-1])
    return tables


def told(duelist):
    duel = duelist.until_phase("ended")
    return duel["result"], duel["after"]["ending"], duel["unrated"], duel["after"]["rating"]


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=["kill", "terminate"])
def test_both_finish_during_a_restart_and_the_first_to_be_back_gains_nothing(server, how):
    duelists = DuelSocket(stock(server).player()), DuelSocket(server.player())
    nearly_won(server, *duelists)
    server.stop(how)
    server.start()
    for duelist in duelists:
        duelist.reconnect()
    for duelist in duelists:
        assert duelist.table().play(SOLUTION[-1:])["status"] == "won"
    assert [told(duelist) for duelist in duelists] == [("drawn", "outage", "outage", 1500)] * 2
    assert all(duelist.duel["you"]["time_ms"] for duelist in duelists)


def test_a_duel_that_ends_before_the_death_of_a_worker_is_noticed(serve, postgres, redis):
    one, two = two_servers(serve, postgres, redis)
    ann, bob = DuelSocket(stock(one).player()), DuelSocket(two.player())
    for duelist in (ann, bob):
        duelist.ask("find")
    tables = [duelist.table() for duelist in (ann, bob)]
    for table in tables:
        table.play(SOLUTION[:-1])
    two.kill()
    tables[0].play(SOLUTION[-1:])
    ann.until_phase("ended")
    bob.player = bob.player.at(one)
    with bob.player.socket() as table:
        table.open(ann.duel["deal"])
        assert table.play(SOLUTION[-1:])["status"] == "won"
    ann.until(lambda duel: duel["result"] == "drawn")
    assert told(ann) == ("drawn", "outage", "outage", 1500)


def test_a_duel_across_a_restart_of_the_database_is_not_rated(serve, postgres):
    server = stock(serve(DATABASE_URL=postgres.new_database()))
    ann, bob = DuelSocket(server.player()), DuelSocket(server.player())
    nearly_won(server, ann, bob)
    with postgres.stopped():
        wait_for(lambda: "The database is unavailable" in server.log)
        # A shorter stop can fall between two heartbeats, and is then only lag.
        time.sleep((SHORTEST_MS + BEAT_MS) / 1000)
    ann.until(lambda duel: duel["unrated"] == "outage")
    skip(server, 60)
    ann.table().play(SOLUTION[-1:])
    assert told(ann) == ("won", "faster", "outage", 1500)


def test_a_searcher_whose_server_has_died_is_not_paired(serve, postgres, redis):
    one, two = two_servers(serve, postgres, redis)
    ann, bob = DuelSocket(stock(one).player()), DuelSocket(two.player())
    ann.ask("cancel")
    bob.ask("find")
    two.kill()
    ann.ask("find")
    assert ann.until_phase("countdown", "playing")["opponent"]["kind"] == "bot"
