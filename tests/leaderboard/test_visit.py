"""`/` is one page for all, and /api/visit/ has what is personal."""

from datetime import timedelta

import pytest
from django.contrib import messages
from django.contrib.messages.storage.base import Message
from django.test import Client

from canfield_site.http.cookies import MessageCookie
from game import clock
from game.club.models import Club
from game.models import Device, Player, SignOutNote
from game.pages.shared import stamp_of
from game.players.cookie import COOKIE_NAME
from tests.leaderboard.world import account, client_of, guest, start, win
from tests.pages.visiting import visit

pytestmark = pytest.mark.usefixtures("today")


def with_message(client, rf, text):
    client.cookies[MessageCookie.cookie_name] = MessageCookie(rf.get("/"))._encode([Message(messages.INFO, text)])
    return client


@pytest.mark.parametrize("address", ["/", "/?deal=13"])
@pytest.mark.parametrize("debug", [False, True])
@pytest.mark.parametrize("language", ["en", "nl"])
def test_the_page_is_the_same_for_everyone_in_one_language(settings, rf, language, debug, address):
    settings.DEBUG = debug
    playing, signed_out = guest("O'Neil"), Client()
    start(playing, deal="13")
    signed_out.cookies["canfield_signed_out"] = "1"
    browsers = [Client(), client_of(playing), client_of(account("Zoë")), signed_out, with_message(Client(), rf, "Hi")]

    [page] = {browser.get(address, headers={"Accept-Language": language}).text for browser in browsers}

    assert f'<html lang="{language}">' in page


def test_each_newcomer_gets_cookies_of_their_own_whose_token_works():
    browsers = [Client(enforce_csrf_checks=True) for _ in range(2)]
    assert all("private" in browser.get("/")["Cache-Control"] for browser in browsers)
    assert len({browser.cookies[COOKIE_NAME].value for browser in browsers}) == 2

    forms = [{"language": "nl", "csrfmiddlewaretoken": browser.cookies["canfield_csrf"].value} for browser in browsers]
    assert [browsers[0].post("/i18n/setlang/", form).status_code for form in forms] == [302, 403]


def from_the_copy(client, page):
    return client.get("/api/visit/", headers={"Canfield-Copy": stamp_of(page)})


def test_a_visit_from_the_workers_copy_counts_as_one_and_renews_the_cookies():
    client, page = client_of(guest()), Client().get("/").text
    for model in (Player, Device):
        model.objects.update(seen_at=clock.now() - timedelta(days=30))

    answer = from_the_copy(client, page)

    assert answer.status_code == 200 and {COOKIE_NAME, "canfield_csrf"} <= set(answer.cookies)
    assert clock.now() - Player.objects.get().seen_at < timedelta(days=1)


@pytest.mark.parametrize("change", ["notice", "language", "no cookie", "signed out"])
def test_the_workers_copy_is_told_to_load_the_page_and_takes_no_message_from_it(rf, change):
    player = guest()
    client = client_of(player)
    page = client.get("/").text
    if change == "notice":
        Club.objects.create(id=1, notice="Tea at 3")
    elif change == "language":
        client.cookies["canfield_language"] = "nl"
    elif change == "no cookie":
        del client.cookies[COOKIE_NAME]
    else:
        SignOutNote.objects.create(browser=player.devices.get().browser, player=account("Ann"))

    assert from_the_copy(with_message(client, rf, "Saved."), page).status_code == 205

    loaded = client.get("/", headers={"Accept": "text/html"}).text
    assert "Saved." in from_the_copy(client, loaded).json()["messages"]


def test_a_message_comes_once(client, rf):
    with_message(client, rf, "Saved.")
    assert [visit(client)["messages"] for _ in range(2)] == [["Saved."], []]


def test_a_tab_whose_note_another_tab_took_still_hears_of_the_sign_out(client):
    assert "signed out in another tab" in client.get("/api/visit/?signed-out").json()["problem"]
    assert visit(client_of(guest()), "?signed-out")["problem"] is None


def test_what_changes_for_everyone_shows_at_once(client):
    assert not visit(client)["has_leader"]
    win(guest(), 60_000)
    assert visit(client)["has_leader"]

    Club.objects.create(id=1, name="Kaartclub", notice="Tea at 3")
    assert "Tea at 3" in client.get("/").text
    Club.objects.update(invitation_only=True)
    assert [client.get(path).status_code for path in ("/", "/api/visit/")] == [403, 403]


def test_a_visit_after_a_long_time_is_noted():
    client = client_of(guest())
    for model in (Player, Device):
        model.objects.update(seen_at=clock.now() - timedelta(days=30))
    client.get("/")
    assert clock.now() - Player.objects.get().seen_at < timedelta(days=1)


def test_a_guest_whose_name_is_in_another_language_is_renamed(shared_server):
    player = shared_server.player(headers={"Accept-Language": "en"})
    player.win(13, ["D"])
    english = visit(player)["name"]

    player.headers = {"Accept-Language": "nl"}

    assert visit(player)["name"] != english
