"""Faults under load. Leaving a Crowd's block has everyone win, and compares every answered move with what is stored."""

import resource
import signal
import sqlite3
import time
from contextlib import closing
from datetime import timedelta

import psutil
import psycopg
import pytest

from tests.support.crowd import Crowd
from tests.support.server import is_running
from tests.support.waiting import wait_for

# For a fault that lasts, through which a crowd at full speed would only keep the processor busy.
LEISURELY = 0.1


@pytest.fixture
def services(postgres, redis):
    return {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url, "CANFIELD_SECRET_KEY": "shared" * 10}


@pytest.fixture(params=["one process on SQLite", "two workers on PostgreSQL"])
def any_server(request, serve):
    return serve() if "SQLite" in request.param else serve(workers=2, **request.getfixturevalue("services"))


def health(crowd):
    return crowd.members[0].player.get("/healthz").status


def sit_out_outage(crowd):
    wait_for(lambda: all(member.troubles["unavailable"] for member in crowd.members), 120, "refusals")
    assert health(crowd) == 503


def recover(crowd):
    crowd.wait_until_all_move()
    wait_for(lambda: health(crowd) == 200)
    assert not crowd.troubles["disconnected"]


def test_kill_9_of_the_whole_server(any_server):
    with Crowd(any_server) as crowd:
        for _ in range(2):
            any_server.restart()
            crowd.wait_until_all_move()
        assert all(member.troubles["disconnected"] for member in crowd.members)


def test_kill_9_while_the_wins_come_in(server):
    with Crowd(server) as crowd:
        crowd.finishing.set()
        wait_for(
            lambda: any(len(member.sent) - len(member.answered) < 6 and not member.rest for member in crowd.members)
        )
        server.restart()


def test_sigterm_ends_the_server_cleanly(any_server):
    with Crowd(any_server):
        children = psutil.Process(any_server.process.pid).children(recursive=True)
        assert any_server.stop(signal.SIGTERM) == 0
        wait_for(lambda: not any(map(is_running, children)))
        assert "Traceback" not in any_server.log
        any_server.start()


def test_a_killed_worker_is_replaced(serve, services):
    server = serve(workers=2, **services)
    with Crowd(server) as crowd:
        for worker in server.worker_processes():
            worker.kill()
            crowd.wait_until_all_move()
        wait_for(lambda: len(server.worker_processes()) == 2)
        assert all(member.troubles["disconnected"] for member in crowd.members)


def test_workers_end_with_a_killed_supervisor(serve, services):
    server = serve(workers=2, **services)
    workers = server.worker_processes()
    server.stop(signal.SIGKILL)

    assert len(workers) == 2
    wait_for(lambda: not any(map(is_running, workers)))


def test_players_move_between_two_servers_when_one_dies(serve, services):
    first, second = serve(**services), serve(**services)
    with Crowd(first, second) as crowd:
        second.kill()
        crowd.wait_until_all_move()
        assert crowd.troubles["disconnected"]


def test_solo_play_goes_on_without_redis_and_the_live_parts_come_back(serve, services, redis):
    first, second = (serve(limits=True, CANFIELD_PACE_MS="0", **services) for _ in range(2))
    with Crowd(first, second, pause=LEISURELY) as crowd:
        redis.stop()
        crowd.wait_until_all_move()
        with first.player().socket() as newcomer:
            assert newcomer.open(13)["type"] == newcomer.act("D")["type"] == "state"
        assert health(crowd) == 200
        redis.start()
        viewer = second.player().socket("/ws/live/")
        wait_for(lambda: redis.subscribers() == 2)
    with viewer:
        wait_for(lambda: viewer.receive("standings")["total"] == len(crowd.members))
    assert not crowd.troubles
    assert "Traceback" not in first.log + second.log


@pytest.mark.parametrize("mode", ["fast", "immediate"])
def test_postgresql_restarted(serve, postgres, redis, mode):
    server = serve(workers=2, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url)
    with Crowd(server) as crowd:
        with postgres.stopped(mode):
            sit_out_outage(crowd)
        recover(crowd)


def test_sqlite_locked(server):
    with (
        Crowd(server, pause=LEISURELY) as crowd,
        closing(sqlite3.connect(server.data_dir / "canfield.sqlite3", timeout=60)) as other,
    ):
        other.execute("BEGIN IMMEDIATE")
        sit_out_outage(crowd)
        other.rollback()
        recover(crowd)


def test_postgresql_locked(serve, services):
    server = serve(**services)
    with Crowd(server, pause=LEISURELY) as crowd, psycopg.connect(services["DATABASE_URL"]) as other:
        other.execute("LOCK TABLE game_run IN EXCLUSIVE MODE")
        sit_out_outage(crowd)
        assert "The database is unavailable" in server.log
        other.rollback()
        recover(crowd)


def test_one_locked_row_refuses_only_its_own_player(serve, services):
    server = serve(**services)
    with Crowd(server, size=24, pause=LEISURELY) as crowd, psycopg.connect(services["DATABASE_URL"]) as other:
        unlucky, *others = crowd.members
        other.execute("SELECT 1 FROM game_run WHERE key = %s FOR UPDATE", [unlucky.run])
        wait_for(lambda: unlucky.troubles["unavailable"] >= 2)
        other.rollback()
        recover(crowd)

    assert not any(member.troubles for member in others)


def test_disk_full(server):
    """A file size limit of nothing makes the kernel refuse the server's writes, as a full disk does."""
    process = psutil.Process(server.process.pid)
    with Crowd(server, pause=LEISURELY) as crowd:
        process.rlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        sit_out_outage(crowd)
        process.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
        recover(crowd)


@pytest.mark.parametrize("restarted", [False, True])
def test_a_clock_stepped_back_gives_nobody_a_better_time(any_server, restarted):
    with Crowd(any_server) as crowd:
        all_started = time.monotonic()
        any_server.set_clock(any_server.now() - timedelta(hours=1))
        if restarted:
            any_server.restart()
        crowd.wait_until_all_move(30)
        at_least_ms = (time.monotonic() - all_started) * 1000

    for board in ("best", "first"):
        results = crowd.members[0].player.get(f"/api/leaderboard/today/?board={board}").json()["results"]
        assert len(results) == len(crowd.members)
        assert all(at_least_ms <= result["time_ms"] < 3_000_000 for result in results)
