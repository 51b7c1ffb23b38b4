"""What an operator meets: errors, checks and metrics."""

import socket

import pytest

from tests.support.waiting import free_port

UNUSED_PORT = free_port()


@pytest.mark.parametrize(
    ("variables", "arguments", "remedy"),
    [
        ({"CANFIELD_TIME_ZONE": "Mars/Olympus"}, [], "Europe/Amsterdam"),
        ({"CANFIELD_PUBLIC_URL": "canfield.example.org"}, [], "https://canfield.example.org"),
        ({"CANFIELD_PUBLIC_URL": "https://example.org/game/"}, [], "no path"),
        ({"CANFIELD_LIMITS": "maybe"}, [], "on or off"),
        ({"CANFIELD_LOG": "loud"}, [], "one of debug"),
        ({"CANFIELD_TRUSTED_PROXIES": "nginx"}, [], "List addresses"),
        ({"CANFIELD_DATA_DIR": "/dev/null/data"}, [], "Set CANFIELD_DATA_DIR"),
        ({"DATABASE_URL": "mysql://me:hunter2@127.0.0.1/db"}, [], "postgres://"),
        (
            {"DATABASE_URL": f"postgres://me:hunter2@127.0.0.1:{UNUSED_PORT}/db"},
            [],
            "Connection refused). Check DATABASE_URL",
        ),
        ({"REDIS_URL": "localhost:6379"}, [], "redis://"),
        ({"REDIS_URL": f"redis://:hunter2@127.0.0.1:{UNUSED_PORT}"}, [], "Start it"),
        ({}, ["--workers", "2"], "Set REDIS_URL"),
        ({}, ["--workers", "0"], "from 1 to"),
        ({}, ["--port", "70000"], "up to 65535"),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, dict | list) else "",
)
def test_a_fault_at_start_up_is_one_line_with_its_remedy(serve, variables, arguments, remedy):
    installation = serve(start=False, seeded=False, **variables)
    done = installation.command("serve", "--port", "0", *arguments, check=False, timeout=120)

    assert done.returncode == 1
    assert len(done.stderr.splitlines()) == 1, done.stderr
    assert remedy in done.stderr
    assert "hunter2" not in done.stderr


def test_a_taken_port_is_one_line_with_its_remedy(serve):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = serve(start=False).command("serve", "--port", str(port), check=False, timeout=120)

    assert done.stderr == f"CommandError: Port {port} is in use. Stop what uses it, or choose another with --port.\n"


def test_a_damaged_database_is_one_line_with_its_remedy(serve):
    installation = serve(start=False)
    (installation.data_dir / "canfield.sqlite3").write_text("not a database" * 100)
    done = installation.command("serve", "--port", "0", check=False, timeout=120)

    assert done.stderr == "canfield: The database cannot be used (file is not a database). Check CANFIELD_DATA_DIR.\n"


def test_settings_may_be_typed_loosely(serve):
    typed = {"CANFIELD_TIME_ZONE": " america/new york ", "CANFIELD_PUBLIC_URL": "HTTPS://Example.ORG:443/"}
    code = (
        "from django.conf import settings as s; print(s.CANFIELD_TIME_ZONE, s.CANFIELD_PUBLIC_URL, s.CANFIELD_LIMITS)"
    )

    assert (
        serve(start=False, CANFIELD_LIMITS="Off", **typed).shell(code) == "America/New_York https://example.org False"
    )


def test_check_deploy_is_clean_behind_https(serve):
    installation = serve(start=False, CANFIELD_PUBLIC_URL="https://canfield.example.org")

    # The silenced ones ask for HSTS on subdomains, and for preloading.
    assert "no issues (2 silenced)" in installation.command("check", "--deploy", "--fail-level", "WARNING").stdout


def test_lifting_the_limits_logs_a_warning(shared_server):
    assert "WARNING" in next(line for line in shared_server.log.splitlines() if "CANFIELD_LIMITS is off" in line)


def test_an_unknown_host_name_is_refused_except_by_the_health_check(shared_server):
    player = shared_server.player()

    assert player.get("/", {"Host": "elsewhere.example"}).status == 400
    assert player.get("/healthz", {"Host": "elsewhere.example"}).status == 200


def test_metrics_are_off_by_default(shared_server):
    assert shared_server.player().get("/metrics", {"Authorization": "Bearer "}).status == 404


def test_metrics_need_their_token_and_add_up_all_workers(serve, postgres, redis):
    server = serve(workers=2, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url, CANFIELD_METRICS_TOKEN="token")
    for _ in range(20):
        server.player().win(13, ["D", "undo"])
    scraper = server.player()

    assert scraper.get("/metrics").status == scraper.get("/metrics", {"Authorization": "Bearer no"}).status == 403
    lines = scraper.get("/metrics", {"Authorization": "Bearer token"}).text.splitlines()
    assert {"canfield_actions_total 40.0", "canfield_runs_total 20.0"} <= set(lines)


def test_an_operator_can_be_made_before_the_first_start(serve):
    installation = serve(start=False, seeded=False, DJANGO_SUPERUSER_PASSWORD="long enough")
    done = installation.command("createsuperuser", "--noinput", "--username", "boss", "--email", "boss@example.org")

    assert done.stdout == "Superuser created successfully.\n"


def test_runserver_points_to_serve(serve):
    assert "Use `serve`" in serve(start=False).command("runserver", check=False, timeout=120).stderr
