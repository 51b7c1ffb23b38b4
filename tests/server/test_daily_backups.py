from datetime import date, timedelta

from canfield_site.operations.backups.daily import outdated
from tests.support.waiting import wait_for


def test_a_week_of_days_stays_and_one_of_each_of_four_weeks_before():
    kept = set()
    for number in range(100):
        kept.add(date(2026, 9, 16) + timedelta(days=number))
        kept -= outdated(kept)

    mondays = ["2026-11-23", "2026-11-30", "2026-12-07", "2026-12-14"]
    assert sorted(map(str, kept)) == [*mondays, *(f"2026-12-{day}" for day in range(18, 25))]


def test_a_server_that_was_off_for_long_keeps_its_last_backups():
    assert not outdated([date(2025, 1, 1), date(2025, 1, 2), date(2026, 12, 24)])


def test_one_setting_gives_a_backup_that_restores_and_removes_only_old_ones(serve, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    others = {"notes.txt", "canfield-by-hand.backup", "canfield-2020-13-45.backup"}
    for name in others | {f"canfield-2020-01-{day:02}.backup" for day in range(6, 15)}:
        (folder / name).touch()
    server = serve(CANFIELD_BACKUP_DIR=str(folder))
    wait_for(lambda: "Made the daily backup" in server.log, 120)
    newest = f"canfield-{server.now().date()}.backup"

    kept = {f"canfield-2020-01-{day:02}.backup" for day in (6, *range(9, 15))}
    assert {file.name for file in folder.iterdir()} == {newest, *kept, *others}
    assert "Restored" in serve(seeded=False, start=False).command("restore", folder / newest).stdout
    assert "ok    last backup" in server.command("doctor", server.url).stdout


def test_a_folder_that_cannot_be_made_is_logged_and_the_site_goes_on(serve, tmp_path):
    server = serve(CANFIELD_BACKUP_DIR=str(tmp_path / "unmounted" / "backups"))
    wait_for(lambda: "check CANFIELD_BACKUP_DIR: CommandError: Cannot write" in server.log, 120)

    assert server.player().win(13, ["D"])["seq"] == 1
