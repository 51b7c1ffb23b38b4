import fcntl
import gc
import itertools
import os
import shutil

import pytest
from hypothesis import settings as hypothesis_settings

from game import days
from tests.support.dates import start_at_noon
from tests.support.forks import Forks
from tests.support.server import Server
from tests.support.services import Postgres, Redis
from tests.support.sql_tests import SQL_TESTS

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

start_at_noon()
# Python's own threshold has it search the tests and all that they import, over and over.
gc.set_threshold(50_000)

# Every fixture that makes servers builds on `seeded_data_dir`.
MARKED_BY_FIXTURES = {"browser": {"chromium", "driver"}, "service": {"seeded_data_dir", "postgres", "redis"}}


def use_utc():
    """So that a test needs no database to know the day."""
    days.memory.known = days.Calendar([(days.FIRST_DAY, "UTC")])


use_utc()


@pytest.fixture(autouse=True)
def calendar_in_utc():
    yield
    use_utc()


def pytest_addoption(parser):
    parser.addoption(
        "--postgres", action="store_true", help="run only the tests that use Django's database, on PostgreSQL"
    )


def pytest_itemcollected(item):
    for marker, fixtures in MARKED_BY_FIXTURES.items():
        if fixtures & set(item.fixturenames):
            item.add_marker(marker)
    if item.nodeid.removeprefix("tests/").startswith(tuple(SQL_TESTS)):
        item.add_marker("sql")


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
    if request.config.getoption("--postgres"):
        from django.db import connections

        from canfield_site.settings.environment import postgres_database

        config = postgres_database(request.getfixturevalue("postgres").new_database())
        connections.settings["default"].update(config, TEST=connections.settings["default"]["TEST"] | {"NAME": None})
        del connections["default"]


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
def seeded_data_dir(tmp_path_factory, forks):
    """The first of the run's processes to need it makes it."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "seeded"
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            installation = Server(tmp_path_factory.mktemp("seeding"), forks=forks)
            installation.seed()
            installation.shell("from canfield_site import assets; assets.collect()")
            installation.data_dir.rename(folder)
    return folder


@pytest.fixture(scope="session")
def seeded_database(tmp_path_factory, forks, postgres):
    url = postgres.new_database()
    Server(tmp_path_factory.mktemp("seeded"), forks=forks, DATABASE_URL=url).seed()
    return url


def server_maker(request, directory, seeded_data_dir):
    forks = request.getfixturevalue("forks")
    servers = []
    numbers = itertools.count()

    def make(*, seeded=True, start=True, **options):
        server = Server(directory / f"server{next(numbers)}", forks=forks, TEST_KEEP_PRIORITY="1", **options)
        servers.append(server)
        if seeded and "DATABASE_URL" in options:
            template = request.getfixturevalue("seeded_database")
            request.getfixturevalue("postgres").fill_if_empty(options["DATABASE_URL"], template)
        elif seeded and not server.data_dir.exists():
            shutil.copytree(seeded_data_dir, server.data_dir)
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
