import gzip

import pytest

from tests.support.crowd import Crowd
from tests.support.vectors import WINS

PASSWORD = "correct horse battery"


def lines(path):
    return gzip.decompress(path.read_bytes()).splitlines()


@pytest.fixture
def database(postgres):
    return lambda kind: {"DATABASE_URL": postgres.new_database()} if kind == "postgresql" else {}


@pytest.mark.parametrize(("source", "target"), [("sqlite", "postgresql"), ("postgresql", "sqlite")])
def test_round_trip(serve, database, tmp_path, source, target):
    old = serve(**database(source))
    guest, member = old.player(), old.player()
    solution = old.daily()["solution"]
    guest.win(1, WINS[1][:600])
    guest.win("daily", solution)
    member.win("daily", solution)
    assert (
        member.post("/accounts/signup/", {"username": "Zoë", "password1": PASSWORD, "password2": PASSWORD}).status
        == 302
    )
    old.command("backup", tmp_path / "first")

    new = serve(seeded=False, start=False, **database(target))
    new.command("restore", tmp_path / "first")
    new.command("backup", tmp_path / "second")
    new.start()

    assert sorted(lines(tmp_path / "first")) == sorted(lines(tmp_path / "second"))
    assert (tmp_path / "first").stat().st_mode & 0o077 == 0
    for player in (guest, member):
        before, after = (player.at(server).get("/api/leaderboard/today/").json() for server in (old, new))
        assert before["you"] == after["you"] is not None
    assert guest.at(new).win(1, WINS[1][600:])["status"] == "won"
    assert new.player().win("daily", solution)["status"] == "won"


@pytest.mark.parametrize("source", ["sqlite", "postgresql"])
def test_a_backup_made_during_play_is_consistent_and_disturbs_nobody(serve, database, tmp_path, source):
    old = serve(**database(source))
    with Crowd(old) as crowd:
        answered = [list(member.answered) for member in crowd.members]
        old.command("backup", tmp_path / "backup")
    assert not crowd.troubles

    # An installation that was only started counts as empty.
    new = serve()
    new.stop()
    assert "Restored" in new.command("restore", tmp_path / "backup").stdout
    new.start()
    for member, earlier in zip(crowd.members, answered, strict=True):
        with member.player.at(new).socket() as socket:
            restored = socket.open(run=member.run)["actions"]
        assert len(restored) >= len(earlier)
        assert restored == member.answered[: len(restored)]


@pytest.fixture
def backup(shared_server, tmp_path):
    shared_server.player().win(13, ["D"])
    shared_server.command("backup", tmp_path / "backup")
    return tmp_path / "backup"


def test_an_installation_with_players_is_not_overwritten(server, backup):
    player = server.player()
    player.win(13, ["D"])

    assert "has players" in server.command("restore", backup, check=False).stderr
    assert player.win(13, ["undo"])["seq"] == 2


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda data: data[:-20], "is damaged"),
        (lambda data: b"some other file", "is damaged"),
        (lambda data: gzip.compress(gzip.decompress(data).replace(b"0001_initial", b"9999_later")), "later release"),
        (lambda data: gzip.compress(b'{"canfield_backup": 2}\n'), "later release"),
    ],
    ids=["cut short", "another file", "from the future", "in a later format"],
)
def test_a_file_that_cannot_be_restored_changes_nothing(serve, backup, spoil, complaint):
    backup.write_bytes(spoil(backup.read_bytes()))
    installation = serve(start=False)
    daily = installation.daily()
    done = installation.command("restore", backup, check=False)

    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert complaint in done.stderr
    assert installation.daily() == daily


def test_a_backup_does_not_go_where_it_cannot_or_must_not(shared_server, tmp_path):
    for path, complaint in {
        tmp_path: "is a directory",
        tmp_path / "missing" / "file": "No such file",
        shared_server.data_dir / "canfield.sqlite3": "installation itself",
    }.items():
        assert complaint in shared_server.command("backup", path, check=False).stderr
