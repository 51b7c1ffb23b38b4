"""The site among the things that a real machine has around it: poolers, restarts, cleaners and slow mail servers."""

import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import IncompleteRead
from pathlib import Path

import psutil
import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.programs import require
from tests.support.server import ROOT
from tests.support.waiting import accepts_connections, free_port, wait_for

PASSWORD = "thirteen in reserve"


def signed_up(server, **more):
    player = server.player()
    form = {"username": "Zoë", "password1": PASSWORD, "password2": PASSWORD, **more}
    assert player.post("/accounts/signup/", form).status == 302
    return player


def test_a_command_reads_its_file_of_settings_and_names_the_database(serve, postgres, tmp_path):
    url = postgres.new_database().replace("canfield@", "canfield:a$b<c@") + "/?sslmode=disable&connect_timeout=5"
    (tmp_path / "env").write_text(f"DATABASE_URL={url}\n")
    serve(start=False, DATABASE_URL=url)
    installation = serve(start=False)

    with_file = installation.command("--env-file", tmp_path / "env", "backup", tmp_path / "backup").stdout
    assert "from the PostgreSQL database canfield" in with_file
    assert "a$b" not in with_file
    assert "from the SQLite file" in installation.command("backup", tmp_path / "backup").stdout


@contextmanager
def pooler_before(postgres):
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "users").write_text('"canfield" ""\n')
        Path(folder, "ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
            f"listen_port = {port}\nunix_socket_dir =\nauth_type = trust\nauth_file = users\n"
            "pool_mode = transaction\nserver_round_robin = 1\n"
        )
        if postgres.user:
            shutil.chown(folder, postgres.user)
        with subprocess.Popen([require("pgbouncer"), "-q", "ini"], cwd=folder, user=postgres.user) as process:
            try:
                wait_for(lambda: accepts_connections(port))
                yield postgres.new_database().replace(f":{postgres.port}/", f":{port}/")
            finally:
                process.kill()


def test_behind_pgbouncer_in_transaction_mode(serve, postgres, tmp_path):
    with pooler_before(postgres) as url:
        servers = [serve(DATABASE_URL=url) for _ in range(2)]
        player = servers[1].player()
        assert player.win("daily", servers[0].daily()["solution"])["status"] == "won"
        assert len(player.get("/profile/download/").json()["runs"]) == 1
        assert "Saved" in servers[0].command("backup", tmp_path / "backup").stdout
        with psycopg.connect(url) as database:
            held = (
                "locktype = 'advisory' AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
            )
            assert database.execute(f"SELECT count(*) FROM pg_locks WHERE {held}").fetchone() == (0,)


def test_the_first_move_after_postgresql_restarts_is_taken(serve, postgres):
    server = serve(DATABASE_URL=postgres.new_database())
    with ThreadPoolExecutor(8) as crowd:  # Fills the pool, so that it holds many dead connections.
        list(crowd.map(lambda _: server.player().get("/leaderboard/"), range(24)))
    with server.player().socket() as table:
        table.open(13)
        worker = psutil.Process(server.process.pid)
        worker.suspend()  # Or one of its background jobs could be the first to ask.
        postgres.stop()
        postgres.start()
        worker.resume()

        assert table.act("D")["type"] == "state"


def test_metrics_outlast_a_cleaning_of_the_temporary_files(serve, postgres, redis, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    variables = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url, "TMPDIR": str(temporary)}
    server = serve(workers=2, CANFIELD_METRICS_TOKEN="token", **variables)
    server.player().win(13, ["D"])
    shutil.rmtree(temporary)

    assert "canfield_actions_total 1.0" in server.player().get("/metrics", {"Authorization": "Bearer token"}).text


@pytest.mark.parametrize("zone", ["US/Eastern", "Europe/Amsterdam"])
def test_a_zone_that_the_system_has_no_file_for(serve, zone):
    """Django would look for the file itself, so this hides it from Django as well as from Python."""
    code = (
        "import pathlib; real = pathlib.Path.exists\n"
        f"pathlib.Path.exists = lambda path, **how: not str(path).endswith({zone!r}) and real(path, **how)\n"
        "import django; django.setup()\n"
        "from game import days; print(days.zone())"
    )
    environment = serve(start=False, seeded=False, CANFIELD_TIME_ZONE=zone, PYTHONTZPATH="").environment
    done = subprocess.run([sys.executable, "-c", code], env=environment, cwd=ROOT, capture_output=True, text=True)

    assert done.stdout.strip() == zone, done.stderr


def test_a_mail_server_that_hangs_holds_up_no_page(serve):
    with socket.create_server(("127.0.0.1", 0)) as silent, ThreadPoolExecutor(6) as people:
        server = serve(EMAIL_URL=f"smtp://127.0.0.1:{silent.getsockname()[1]}")
        signed_up(server)
        server.shell(
            "User.objects.update(email='zoe@example.org');"
            "User.objects.get().emailaddress_set.create(email='zoe@example.org', verified=True)"
        )
        askers = [server.player() for _ in range(6)]
        asked = [people.submit(one.post, "/accounts/password/reset/", {"email": "zoe@example.org"}) for one in askers]
        with silent.accept()[0]:
            pages = [server.player().get("/leaderboard/").status for _ in range(5)]
            assert (pages, any(answer.done() for answer in asked)) == ([200] * 5, False)
            silent.close()
        assert {answer.result().status for answer in asked} == {503}


def test_a_download_that_fails_midway_breaks_off_and_the_server_goes_on(server):
    player = server.player()
    player.win(13, ["D"])
    with closing(sqlite3.connect(server.data_dir / "canfield.sqlite3", timeout=60)) as database, database:
        database.execute("UPDATE game_run SET deck = 'damaged'")

    with pytest.raises((IncompleteRead, ConnectionResetError)):
        player.get("/profile/download/")
    assert "Traceback" in server.log
    assert server.player().win(14, ["D"])["seq"] == 1


def test_a_new_password_ends_sockets_on_other_workers_while_redis_is_down(serve, postgres, redis):
    shared = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url, "CANFIELD_SECRET_KEY": "shared" * 10}
    first, second = serve(**shared), serve(**shared)
    second.set_clock(first.now())
    owner, thief = signed_up(first), second.player()
    assert thief.post("/accounts/login/", {"login": "Zoë", "password": PASSWORD}).status == 302
    thief.get("/")
    with thief.socket() as stolen:
        stolen.open(13)
        redis.stop()
        new = {"oldpassword": PASSWORD, "password1": "four on the tableau", "password2": "four on the tableau"}
        assert owner.post("/accounts/password/change/", new).status == 302
        with owner.at(second).socket() as later:
            later.open(14)
            with pytest.raises(ConnectionClosed, match="4001"):
                stolen.receive("nothing")
            assert later.act("D")["type"] == "state"
