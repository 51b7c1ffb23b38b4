from datetime import UTC, datetime, time, timedelta

import psutil

from tests.coach.support import consult, request
from tests.races.room_socket import begin, gather, skip_countdown


def test_an_open_daily_gets_no_search_until_it_closes(server):
    today = server.now().date()
    midnight = datetime.combine(today + timedelta(days=1), time(), UTC)
    with server.player().socket() as socket:
        socket.open("daily")
        for moment in server.now(), midnight + timedelta(minutes=25):
            server.set_clock(moment)
            assert socket.hint().keys() == {"type", "move"}
            assert request(socket, "advise").keys() == {"type", "move"}
            for kind in "outlook", "review", "solution", "analyse", "way_back", "retry":
                assert request(socket, kind, deal=str(today), moves=0)["code"] == "illegal_move"
        assert not psutil.Process(server.process.pid).children()

        server.set_clock(midnight + timedelta(minutes=30))
        assert consult(socket, "outlook")["verdict"] == "winnable"
        assert request(socket, "solution", deal=str(today))["solution"]
        assert request(socket, "solution", deal="daily")["code"] == "illegal_move"


def test_days_to_come_give_nothing_away(shared_server):
    tomorrow, player = shared_server.now().date() + timedelta(days=1), shared_server.player()
    with player.socket() as socket:
        assert request(socket, "solution", deal=str(tomorrow))["code"] == "not_found"
    assert player.get(f"/api/challenge/{tomorrow}/").status == 404


def test_another_players_run_is_not_reviewed(shared_server):
    with shared_server.player().socket() as owner, shared_server.player().socket() as other:
        run = owner.open(2)["run"]
        other.open(2)
        for kind in "outlook", "review", "advise", "analyse", "way_back", "coach_me", "retry":
            assert request(other, kind, run=run, moves=0)["code"] == "not_found"


def test_a_running_race_gets_no_help(server):
    racers = gather(server.player(), server.player())
    deal = begin(racers)
    skip_countdown(server)
    with racers[0].table() as socket:
        for kind in "hint", "outlook", "review", "advise", "analyse", "way_back", "coach_me", "retry":
            assert request(socket, kind, moves=0)["code"] == "illegal_move"
        assert request(socket, "solution", deal=deal)["code"] == "not_found"
    for racer in racers:
        racer.socket.close()
