"""The sign-ins that each release stored go on, under the site's own cookie names, and can be ended."""

import sqlite3
from contextlib import closing

import pytest

from game.players.cookie import COOKIE_NAME
from tests.releases.stored import RELEASES, expected_of, installation_for, unpack


@pytest.mark.parametrize("name", RELEASES)
def test_a_stored_sign_in_outlasts_another_apps_cookies_and_can_be_signed_out(name, upgraded):
    expected, server = expected_of(RELEASES[name]), upgraded(RELEASES[name]).start()
    stored = expected["players"]["Zoë"]["cookies"]
    browser, untouched = (server.player(cookies=stored) for _ in range(2))
    browser.get("/")
    assert {name for name in stored if browser.cookies[name] != stored[name]} == {COOKIE_NAME}
    copied_as_guest = server.player(cookies={COOKIE_NAME: stored[COOKIE_NAME]})
    assert copied_as_guest.get("/profile/download/").json()["account"] is None
    browser.cookies |= {"sessionid": "s" * 32, "csrftoken": "c" * 32}
    assert browser.get("/profile/download/").json()["name"] == "Zoë"

    laptop = server.player()
    laptop.post("/accounts/login/", {"login": "Zoë", "password": expected["password"]})
    laptop.post("/profile/devices/sign-out/")
    accounts = [one.get("/profile/download/").json()["account"] for one in (laptop, browser, untouched)]
    assert list(map(bool, accounts)) == [True, False, False]


def test_each_cookie_that_was_a_player_in_1_1_is_that_player_and_no_other_cookie_is(serve):
    server = installation_for(RELEASES["1.1"], serve)
    path = unpack(RELEASES["1.1"], server.data_dir)
    with closing(sqlite3.connect(path)) as database, database:
        # Both were signed out of the account, and the second has played as a guest since.
        add = "INSERT INTO game_device SELECT NULL, ?, 0, '', ?, '', seen_at, id FROM game_player WHERE name = 'Zoë'"
        (since_a_guest,) = database.execute("SELECT browser FROM game_player WHERE name = 'Hinted'").fetchone()
        database.executemany(add, [("signed out", False), (since_a_guest, True)])
        players = dict(database.execute("SELECT browser, id FROM game_player WHERE browser IS NOT NULL"))
        players |= dict(database.execute("SELECT browser, player_id FROM game_device WHERE linked"))
    server.command("migrate")

    with closing(sqlite3.connect(path)) as database:
        assert dict(database.execute("SELECT browser, player_id FROM game_device WHERE browser IS NOT NULL")) == players
        notes = dict(database.execute("SELECT browser, told FROM game_signoutnote"))
    assert (notes["signed out"], notes[since_a_guest]) == (False, True)
