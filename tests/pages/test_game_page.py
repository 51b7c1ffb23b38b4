"""The game page, and what the server tells its script."""

import re
from datetime import timedelta

import pytest

from tests.pages.visiting import visit
from tests.support.vectors import WINS


@pytest.fixture
def player(shared_server):
    return shared_server.player()


def test_a_newcomer_is_offered_today_with_a_start_button(player, shared_server):
    offer = visit(player)["offer"]
    assert (offer["deal"], offer["needs_start"]) == (str(shared_server.now().date()), True)
    assert timedelta(hours=9) < timedelta(milliseconds=offer["day_ends_in_ms"]) <= timedelta(hours=12)


def test_an_unfinished_game_is_resumed_and_a_won_one_makes_way_for_today(player, shared_server):
    player.win(13, WINS[13][:5])
    assert visit(player)["offer"]["deal"] == 13
    player.win(13, WINS[13][5:])
    assert visit(player)["offer"]["deal"] == str(shared_server.now().date())


def test_a_daily_that_was_started_needs_no_second_start(player):
    player.win("daily", [])
    assert not visit(player, "?day=today")["offer"]["needs_start"]


@pytest.mark.parametrize("typed", ["4210", "%204,210%20", "%234210", "https://example.org/%3Fdeal%3D4210"])
def test_a_number_may_be_typed_in_any_ordinary_way(player, typed):
    assert player.get(f"/api/deal/?deal={typed}").json()["deal"] == 4210


@pytest.mark.parametrize(
    ("typed", "status"), [("", 400), ("0", 400), ("1000000000", 400), ("race-abc", 400), ("2999-01-01", 404)]
)
def test_what_is_no_deal_is_refused_with_a_message(player, typed, status):
    response = player.get(f"/api/deal/?deal={typed}")
    assert response.status == status
    assert response.json()["message"]


def test_a_link_to_a_deal_has_a_preview_that_names_it(player, shared_server):
    for query, title in [("deal=4210", "Canfield deal 4210"), ("day=2024-02-29", "The Canfield deal of 2024-02-29")]:
        assert f'<meta property="og:title" content="{title}">' in player.get(f"/?{query}").text
    image = re.search(r'property="og:image" content="([^"]+)"', player.get("/").text)[1]
    assert player.get(image.removeprefix(shared_server.url)).headers["Content-Type"] == "image/jpeg"


def test_the_manifest_names_icons_that_exist(player):
    icons = player.get("/manifest.webmanifest").json()["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    assert {player.get(icon["src"]).headers["Content-Type"] for icon in icons} == {"image/png"}


def test_every_module_of_the_table_is_preloaded(player):
    preloaded = re.findall(r'<link rel="modulepreload" href="([^"]+)">', player.get("/").text)
    assert any("/chunk-" in address for address in preloaded)
    assert {player.get(address).status for address in preloaded} == {200}
