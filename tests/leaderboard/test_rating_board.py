import re

import pytest
from django.test import Client
from django.utils.html import strip_tags

from game.duels import rating_board
from leaderboard import moderation
from tests.leaderboard.contests import rate
from tests.leaderboard.world import account, client_of, guest

pytestmark = pytest.mark.django_db


def parts(pattern, viewer=None, query=""):
    html = (client_of(viewer) if viewer else Client()).get(f"/duels/ratings/{query}").text
    return [" ".join(strip_tags(part).split()) for part in re.findall(pattern, html, re.DOTALL)]


def rows(viewer=None, query=""):
    return parts(r"<tr class.*?</tr>", viewer, query)


def own_box(viewer=None):
    return parts(r'<section class="box own.*?</section>', viewer)[0]


def test_an_empty_board_says_how_to_get_on_it_and_the_leaderboard_leads_to_it():
    assert rows() == []
    assert "No rating yet" in own_box()
    assert 'href="/duels/ratings/"' in Client().get("/leaderboard/").text


def test_it_ranks_accounts_and_puts_provisional_ratings_last():
    rate(account("Bas"), 1400)
    rate(account("New"), 1900, sigma=300, duels=1)
    rate(account("Zoë"), 1600)
    rate(account("Taken back"), 1500, sigma=350, duels=0)
    rate(guest("Guest"), 2000)
    moderation.set_banned(rate(account("Cheat"), 2100), True)
    assert rows() == ["1 Zoë 1600 12", "2 Bas 1400 12", "– New provisional 1900 1"]


def test_a_guest_is_told_their_rating_and_how_to_be_listed():
    told = own_box(rate(guest(), 1623, sigma=300, duels=2))
    assert re.search("Rating ?1623 .* provisional.* This board lists accounts.* Make an account", told)


def test_your_row_is_on_every_page_with_the_same_rank(monkeypatch):
    monkeypatch.setattr(rating_board, "PAGE_ROWS", 2)
    *_, me, _last = (rate(account(name), mu) for name, mu in zip("ABCD", (1700, 1600, 1600, 1500), strict=True))
    assert rows(me) == rows(me, "?page=nonsense") == ["1 A 1700 12", "2 B 1600 12", "3 C (You) 1600 12"]
    assert rows(me, "?page=2") == rows(me, "?page=99") == ["3 C (You) 1600 12", "4 D 1500 12"]
    assert "3 of 4" in own_box(me)
