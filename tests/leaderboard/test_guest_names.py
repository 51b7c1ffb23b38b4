"""A made-up name follows the language, and no other does."""

import hashlib

import pytest
from django.utils import translation

from game.players.cookie import browser_of
from game.players.names import guest_name
from game.queries.players import insert_guest
from tests.leaderboard.world import client_of, win

# What release 1.0 stored for the guest with this cookie.
TOKEN, ENGLISH, DUTCH = "1" * 40, "Quick Lark 28", "Speelse Marter 28"


def stored_guest(name):
    player = insert_guest(browser_of(TOKEN), name)
    player.token = TOKEN
    win(player, 60_000)
    return player


def name_after_switching(player, language):
    """As others see it on the board; the guest's own first page must agree."""
    client = client_of(player)
    page = client.post("/i18n/setlang/", {"language": language, "next": "/leaderboard/"}, follow=True).text
    client.cookies.clear()
    name = client.get("/api/leaderboard/today/").json()["results"][0]["name"]
    assert {shown for shown in (ENGLISH, DUTCH, name) if shown in page} == {name}
    return name


def test_a_made_up_name_follows_the_language(today):
    player = stored_guest(ENGLISH)
    assert [name_after_switching(player, language) for language in ("nl", "nl", "en")] == [DUTCH, DUTCH, ENGLISH]


def test_a_name_chosen_under_release_1_0_stays(today):
    assert name_after_switching(stored_guest("Brave Badger 10"), "nl") == "Brave Badger 10"


def test_a_guest_can_choose_their_made_up_name_of_another_language(today):
    player = stored_guest(ENGLISH)
    client_of(player).post("/profile/", {"name": DUTCH})
    assert name_after_switching(player, "en") == DUTCH


def test_a_name_that_a_moderator_set_stays(today, operator):
    player = stored_guest("Something rude")
    operator.post(f"/admin/game/player/{player.pk}/change/", {"name": ENGLISH})
    assert name_after_switching(player, "nl") == ENGLISH


def test_a_script_that_names_no_language_renames_nobody(today):
    assert client_of(stored_guest(DUTCH)).get("/api/leaderboard/today/").json()["you"]["name"] == DUTCH


@pytest.mark.parametrize(("language", "digest"), [("en", "567971c3e4a6"), ("nl", "c52e79163cd4")])
def test_the_words_are_those_of_release_1_0(language, digest):
    """A stored name is known to be made up by making it up again."""
    with translation.override(language):
        names = " ".join(guest_name(f"{number:x}") for number in range(32 * 32))
    assert hashlib.sha256(names.encode()).hexdigest().startswith(digest)
