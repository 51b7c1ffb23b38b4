"""A browser that a release left with unsent games comes back after the upgrade."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.support.situations import same_player
from tests.releases.browsers import OPTIONS
from tests.releases.stored import RELEASES
from tests.support.waiting import wait_for

BROWSERS = [
    pytest.param(file.parent, name, saved, id=f"{file.parent.name}-{name}")
    for release in RELEASES.values()
    for file in release.glob("browsers.json")
    for name, saved in json.loads(file.read_text()).items()
]


def moved_to(server, storage):
    """The cookies lose their dates, which a browser would judge by the machine's clock."""
    (origin,) = storage["origins"]
    cookies = [cookie | {"expires": -1} for cookie in storage["cookies"]]
    return {"cookies": cookies, "origins": [origin | {"origin": server.url}]}


def stored_item(storage, name):
    (origin,) = storage["origins"]
    return next(json.loads(item["value"]) for item in origin["localStorage"] if item["name"] == f"canfield.{name}")


@pytest.mark.parametrize(("release", "name", "saved"), BROWSERS)
def test_the_unsent_games_are_delivered_and_the_options_kept(visit, upgraded, release, name, saved):
    server = upgraded(release).start()
    table = visit(server, "phone", storage_state=moved_to(server, saved["storage"]))
    table.page.clock.set_system_time(server.now())
    unsent = stored_item(saved["storage"], "unsent-runs")

    table.goto("/?deal=2&rules=classic")

    player = same_player(table, server)
    with player.socket() as socket:

        def has_arrived(game):
            run = [key for key, kept in unsent.items() if kept["tries"] == [game["actions"]]][-1]
            state = socket.open(run=run)
            return all(state.get(key) == value for key, value in game.items() if key != "deal")

        for game in saved["games"]:
            wait_for(lambda game=game: has_arrived(game), what=game)
    data = player.get("/profile/download/").json()
    runs = {run["run"]: run for run in data["runs"]}
    assert (data["name"], bool(data["account"])) == (name, saved["has_account"])
    for key, kept in unsent.items():
        assert (runs[key]["deal"], len(runs[key]["actions"])) == (kept["deal"], len(kept["tries"][0]))
        if runs[key]["won_at"]:
            assert runs[key]["elapsed_ms"] == kept["facts"]["times"][-1]

    if not saved["has_account"]:
        expect(table.page.locator("html")).to_have_attribute("lang", "nl")
        table.goto("/profile/")
        with table.page.expect_navigation():
            table.page.locator("button[name=language][value=en]:visible").first.click()
        table.goto("/?deal=2&rules=classic")
    table.press("Options")
    for label in OPTIONS:
        expect(table.dialog.get_by_label(label, exact=True)).to_be_checked()
