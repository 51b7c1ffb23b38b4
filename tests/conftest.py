import fcntl
import gc
import itertools
import os
import shutil
from pathlib import Path

import pytest
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from game import days
from tests.releases.stored import installation_for, settings_of, unpack
from tests.support.dates import start_at_noon
from tests.support.empty_database import empty_database
from tests.support.forks import Forks
from tests.support.server import Server
from tests.support.services import Postgres, Redis
from tests.support.slow_tests import is_slow
from tests.support.sql_tests import is_repeated_on_postgres

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

start_at_noon()
# Python's own threshold has it search the tests and all that they import, over and over.
gc.set_threshold(50_000)

# Every fixture that makes servers builds on `seeded_data_dir`.
MARKED_BY_FIXTURES = {"browser": {"chromium", "driver"}, "service": {"seeded_data_dir", "postgres", "redis"}}
# See tests/support/shortcuts.py.
SHORTCUTS = ("known_decks", "no_days_ahead", "quick_passwords")


def use_utc():
    """So that a test needs no database to know the day."""
    days.memory.known = days.Calendar([(days.FIRST_DAY, "UTC")])


use_utc()


@pytest.fixture(autouse=True)
def utc_and_english():
    yield
    translation.deactivate()  # A request leaves its language on.
    use_utc()


def pytest_addoption(parser):
    parser.addoption(
        "--postgres", action="store_true", help="run only the tests that use Django's database, on PostgreSQL"
    )


def pytest_itemcollected(item):
    for marker, fixtures in MARKED_BY_FIXTURES.items():
        if fixtures & set(item.fixturenames):
            item.add_marker(marker)
    for marker, applies in {"slow": is_slow, "sql": is_repeated_on_postgres}.items():
        if applies(item.nodeid.removeprefix("tests/")):
            item.add_marker(marker)


def pytest_collection_finish():
    gc.freeze()


def pytest_collection_modifyitems(config, items):
    if config.getoption("--postgres"):
        items[:] = [
            item
            for item in items
            if item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames)
        ]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    from django.db import connections

    if request.config.getoption("--postgres"):
        from canfield_site.settings.environment import postgres_database

        config = postgres_database(request.getfixturevalue("postgres").new_database())
        connections.settings["default"].update(config, TEST=connections.settings["default"]["TEST"] | {"NAME": None})
        del connections["default"]
    else:
        shutil.copy(empty_database(), connections.settings["default"]["TEST"]["NAME"])


@pytest.fixture(scope="session")
def django_db_keepdb():
    """Django then starts from the copy above."""
    return True


@pytest.fixture(scope="session")
def postgres():
    with Postgres(fsync=False) as running:
        yield running


@pytest.fixture
def redis():
    with Redis() as running:
        yield running


@pytest.fixture(scope="session")
def forks():
    with Forks() as running:
        yield running


@pytest.fixture
def canfield(tmp_path, forks):
    """An empty installation, for commands that need no server."""
    return Server(tmp_path, forks=forks)


@pytest.fixture(scope="session")
def data_dir_made_once(tmp_path_factory, forks):
    """Gives the data folder of an installation that `fill` has worked on, in the first process to ask for the name."""
    own = tmp_path_factory.getbasetemp()

    def get(name, fill):
        folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / name
        with Path(f"{folder}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not folder.exists():
                installation = Server(tmp_path_factory.mktemp("filling"), forks=forks)
                fill(installation)
                installation.data_dir.rename(folder)
        return folder

    return get


@pytest.fixture(scope="session")
def seeded_data_dir(data_dir_made_once):
    def fill(installation):
        installation.data_dir.mkdir()
        shutil.copy(empty_database(), installation.data_dir / "canfield.sqlite3")
        installation.seed()
        installation.shell("from canfield_site import assets; assets.collect()")

    return data_dir_made_once("seeded", fill)


@pytest.fixture
def upgraded(serve, data_dir_made_once):
    """Makes an installation that has not started, on a copy of a release's database after `canfield migrate`."""

    def make(release):
        def fill(migrating):
            migrating.set_clock(installation.now())
            migrating.environment |= settings_of(release)
            unpack(release, migrating.data_dir)
            migrating.command("migrate")

        installation = installation_for(release, serve)
        shutil.copytree(data_dir_made_once(f"upgraded-{release.name}", fill), installation.data_dir)
        return installation

    return make


@pytest.fixture(scope="session")
def seeded_database(tmp_path_factory, forks, postgres):
    url = postgres.new_database()
    Server(tmp_path_factory.mktemp("seeded"), forks=forks, DATABASE_URL=url).seed()
    return url


def link_if_static(source, target):
    (os.link if "/seeded/static/" in source else shutil.copy2)(source, target)


def server_maker(request, directory, seeded_data_dir):
    forks = request.getfixturevalue("forks")
    servers = []
    numbers = itertools.count()

    def make(*, seeded=True, start=True, shortcuts=SHORTCUTS, **options):
        # Or else the clocks of one site's servers would differ by the time that the first took to start.
        for earlier in servers:
            if earlier.environment.get("DATABASE_URL", "") == options.get("DATABASE_URL"):
                options.setdefault("clock", earlier.now())
        server = Server(directory / f"server{next(numbers)}", forks=forks, TEST_KEEP_PRIORITY="1", **options)
        servers.append(server)
        # A stored password with other rounds is stored anew. Releases have the real ones, and so do several workers.
        unfit = set() if seeded and server.workers == 1 else {"quick_passwords"}
        server.environment["TEST_SHORTCUTS"] = " ".join(set(shortcuts) - unfit)
        if seeded and "DATABASE_URL" in options:
            template = request.getfixturevalue("seeded_database")
            request.getfixturevalue("postgres").fill_if_empty(options["DATABASE_URL"], template)
        elif seeded and not server.data_dir.exists():
            shutil.copytree(seeded_data_dir, server.data_dir, copy_function=link_if_static)
        return server.start() if start else server

    yield make
    for server in servers:
        server.kill()
        print(server.log)


@pytest.fixture
def serve(request, tmp_path, seeded_data_dir):
    """Starts servers: serve(limits=True, workers=2, clock=..., REDIS_URL=...). `seeded=False` starts from nothing."""
    yield from server_maker(request, tmp_path, seeded_data_dir)


@pytest.fixture(scope="module")
def module_serve(request, tmp_path_factory, seeded_data_dir):
    """As `serve`, for servers that a module's tests share."""
    yield from server_maker(request, tmp_path_factory.mktemp("module"), seeded_data_dir)


@pytest.fixture
def server(serve):
    """A server for one test, with the limits off."""
    return serve()


@pytest.fixture(scope="session")
def shared_server(request, tmp_path_factory, seeded_data_dir):
    """One server for all the tests that mind no other players, and that leave it and its clock running."""
    for make in server_maker(request, tmp_path_factory.mktemp("shared"), seeded_data_dir):
        yield make()
