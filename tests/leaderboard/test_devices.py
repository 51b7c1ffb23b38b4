import re
from datetime import timedelta

import pytest
from django.test import Client

from game import clock
from game.models import Device, DeviceCode, Player
from game.players.cookie import COOKIE_NAME, browser_of
from game.players.visitor import Visitor
from leaderboard import limits as site_limits
from leaderboard import moderation
from leaderboard.ranking.board import Board
from tests.leaderboard.forms import forms_on
from tests.leaderboard.test_accounts import NEW_PASSWORD, sign_in, sign_up
from tests.leaderboard.test_served import close_code
from tests.leaderboard.world import PASSWORD, account, client_of, downloaded, guest, names_on, win
from tests.pages.visiting import visit
from tests.support.stopped_clock import stop_clock

ADD = "/profile/devices/add/"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 CriOS/126.0 Safari/604.1"


def new_browser():
    client = Client(headers={"Accept": "text/html", "User-Agent": IPHONE})
    client.get("/link/")
    return client


def shown_on(browser, path):
    return re.search(r'class="device-code"[^>]*>([\w-]+)<', browser.get(path).text)[1]


def make_code(browser):
    browser.get("/link/")
    browser.post("/profile/devices/code/")
    return shown_on(browser, ADD)


def ask(browser, code):
    return browser.post("/link/", {"code": code, "mine": "on"})


def link(first, second):
    ask(second, make_code(first))
    first.post(ADD, {"number": shown_on(second, "/link/wait/")})
    return second


def who(browser):
    data = downloaded(browser)
    return data["name"], len(data.get("runs", []))


def sign_out_other(browser):
    [form] = [form for form in forms_on(browser, "/profile/devices/") if re.search(r"\d/sign-out", form.action)]
    browser.post(form.action)


@pytest.mark.parametrize("kind", [guest, account])
def test_two_devices_become_one_player_with_the_games_of_both(today, kind, django_assert_num_queries):
    zoe, stray = kind("Zoë"), guest("Stray")
    win(zoe, 90_000)
    win(stray, 60_000)
    first, second = client_of(zoe), client_of(stray)
    link(first, second)
    assert who(first) == who(second) == ("Zoë", 2)
    assert "on both devices" in second.get("/link/wait/").text
    assert ([row.time_ms for row in Board(today).rows()], Player.objects.count()) == ([60_000], 1)
    with django_assert_num_queries(1):
        assert Visitor(browser_of(stray.token), "").player == zoe


def test_the_guest_who_chose_a_name_keeps_it_whichever_device_made_the_code(today):
    laptop, phone = new_browser(), new_browser()
    code = make_code(laptop)
    phone.post("/api/name/", {"name": "Zoë"})
    ask(phone, code)
    laptop.post(ADD, {"number": shown_on(phone, "/link/wait/")})
    assert who(laptop) == who(phone) == ("Zoë", 0)
    assert "on both devices" in phone.get("/link/wait/").text


@pytest.mark.parametrize("banned_makes_code", [False, True])
def test_a_banned_guest_brings_no_ban_to_the_other_device(today, banned_makes_code):
    cheat, zoe = guest("Cheat"), guest("Zoë")
    win(cheat, 60_000)
    win(zoe, 90_000)
    moderation.set_banned(cheat, True)
    link(*map(client_of, (cheat, zoe) if banned_makes_code else (zoe, cheat)))
    assert [(row.name, row.time_ms) for row in Board(today).rows()] == [("Zoë", 90_000)]


def test_nothing_happens_until_both_devices_have_agreed(today):
    first, second = client_of(guest("Zoë")), new_browser()
    code, own_name = make_code(first), who(second)
    assert "Are you <bdi>Zoë</bdi>?" in second.get("/link/", {"code": code, "mine": "on"}).text
    second.post("/link/", {"code": code})
    assert DeviceCode.objects.get().asker is None
    ask(second, code)
    number = shown_on(second, "/link/wait/")
    assert "Chrome · iPhone" in first.get(ADD).text
    assert "not the number" in first.post(ADD, {"number": int(number) + 1}).text
    second.post(ADD, {"number": number})
    assert (who(second), Device.objects.count()) == (own_name, 1)
    first.post(ADD, {"number": f" {number} "})
    assert who(second) == ("Zoë", 0)


@pytest.mark.parametrize("refuser", [0, 1])
def test_either_device_can_call_it_off(today, refuser):
    both = client_of(guest("Zoë")), new_browser()
    ask(both[1], make_code(both[0]))
    number = shown_on(both[1], "/link/wait/")
    assert both[1].get("/api/devices/progress/").json()["consent"]
    both[refuser].post("/profile/devices/cancel/")
    both[0].post(ADD, {"number": number})
    assert not both[1].get("/api/devices/progress/").json()["consent"]
    assert "Nothing has changed" in both[1].get("/link/wait/").text
    assert Device.objects.count() == 1


@pytest.mark.parametrize(
    "as_typed",
    [str.lower, lambda code: f" {' '.join(code.replace('-', '–'))} ", "https://x.example/link/?code={}".format],
)
def test_a_code_is_typed_in_any_case_or_spacing(today, as_typed):
    assert ask(new_browser(), as_typed(make_code(client_of(guest())))).url == "/link/wait/"


def test_a_code_is_good_once_and_for_ten_minutes(today, monkeypatch):
    first = client_of(guest())
    replaced, used = make_code(first), make_code(first)
    assert [ask(new_browser(), code).status_code for code in (replaced, used, used)] == [404, 302, 404]
    old, later = make_code(first), clock.now() + timedelta(minutes=10, seconds=1)
    assert ask(first, old).status_code == 409
    stop_clock(monkeypatch, later)
    assert ask(new_browser(), old).status_code == 404
    assert "Make a new code" in first.get(ADD).text


def test_guessing_and_the_number_of_devices_are_limited(today, limits, monkeypatch):
    first, guesser = client_of(guest()), new_browser()
    code = make_code(first)
    assert ask(guesser, "<b>\0").status_code == 400
    assert {guesser.get("/link/?code=BBBB-BBBB").status_code for _ in range(20)} == {404}
    assert ask(guesser, code).status_code == 429
    monkeypatch.setattr(site_limits, "LINKED_DEVICES_PER_PLAYER", 2)
    link(first, new_browser())
    assert first.post("/profile/devices/code/").status_code == 409


@pytest.mark.parametrize("asks_first", [False, True])
def test_a_code_never_takes_an_account(today, asks_first):
    account("Zoë")
    trickster, victim = client_of(guest("Trickster")), new_browser()
    code = make_code(trickster)
    if asks_first:
        ask(victim, code)
    sign_in(victim, "Zoë")
    refused = trickster.post(ADD, {"number": DeviceCode.objects.get().number}) if asks_first else ask(victim, code)
    assert refused.status_code == 409
    assert (who(victim)[0], who(trickster)[0]) == ("Zoë", "Trickster")


def test_a_linked_device_has_neither_the_admin_nor_what_takes_the_password(today):
    second = link(client_of(account("Zoë", is_staff=True, is_superuser=True)), new_browser())
    for path in ("/admin/", "/accounts/email/", "/accounts/password/change/"):
        assert "login" in second.get(path).url
    assert second.post("/profile/delete/").status_code == 200
    assert who(second) == ("Zoë", 0)


@pytest.mark.parametrize("leaving", [0, 1], ids=["first", "second"])
def test_a_guests_device_is_signed_out_from_the_other_and_told_once(today, leaving):
    first = client_of(guest("Zoë"))
    both = first, link(first, new_browser())
    gone, staying = both[leaving], both[1 - leaving]
    cookie = gone.cookies[COOKIE_NAME].value
    sign_out_other(staying)
    gone.post("/profile/devices/sign-out/")
    assert (who(staying)[0], Visitor(browser_of(cookie), "").player) == ("Zoë", None)
    assert ["signed out from another one" in str(visit(gone)["problem"]) for _ in range(2)] == [True, False]
    assert staying.post("/accounts/logout/").status_code == 409, "the last device would lose the games"


def test_an_account_sees_and_signs_out_its_devices(today):
    laptop, phone, stranger = new_browser(), new_browser(), client_of(guest())
    sign_up(laptop)
    sign_in(phone, "Zoë")
    for device in Device.objects.all():
        stranger.post(f"/profile/devices/{device.pk}/sign-out/")
    assert [device["label"] for device in downloaded(laptop)["devices"]] == ["Chrome · iPhone"] * 2
    sign_out_other(laptop)
    assert "Your games are safe in the account Zoë" in phone.get("/leaderboard/").text
    assert "Your games are safe in the account Zoë" in visit(phone, "?signed-out")["problem"], "its other tab"
    others = [link(laptop, new_browser()), phone]
    sign_in(phone, "Zoë")
    laptop.post("/profile/devices/sign-out/")
    assert [who(browser)[0] == "Zoë" for browser in (laptop, *others)] == [True, False, False]


def test_a_session_from_before_there_were_devices_is_listed_at_its_next_page(today):
    client = client_of(account())
    client.get("/profile/")
    client.get("/profile/")
    assert Device.objects.get().session_key == client.session.session_key


@pytest.mark.parametrize("kind", [guest, account])
def test_a_linked_device_signs_itself_out(today, kind):
    first = client_of(kind("Zoë"))
    second = link(first, new_browser())
    old = browser_of(second.cookies[COOKIE_NAME].value)
    second.post("/accounts/logout/")
    assert (who(first)[0], Visitor(old, "").player) == ("Zoë", None)


def test_signing_up_takes_the_other_device_along_until_the_password_changes(today):
    player = guest()
    win(player, 60_000)
    first = client_of(player)
    second = link(first, new_browser())
    sign_up(second)
    assert who(first) == who(second) == ("Zoë", 1)
    second.post("/accounts/password/change/", {"oldpassword": PASSWORD} | NEW_PASSWORD, follow=True)
    assert "This device is signed out" in visit(first)["problem"]
    assert (who(first)[1], len(downloaded(second)["devices"])) == (0, 1)


@pytest.mark.parametrize("has_played", [True, False])
def test_signing_in_lets_no_other_device_of_the_guest_into_the_account(today, has_played):
    holder, player = account("Zoë"), guest()
    if not has_played:
        holder.delete()
    win(player, 60_000)
    first = client_of(player)
    second = link(first, new_browser())
    sign_in(second, "Zoë")
    assert (who(second), who(first)[1], names_on(Board(today))) == (("Zoë", 1), 0, ["Zoë"])
    assert "Your games are safe in the account Zoë" in visit(first)["problem"]


def test_linking_and_signing_out_end_the_devices_sockets(shared_server):
    laptop, phone = shared_server.player(), shared_server.player()
    with laptop.socket() as on_laptop:
        on_laptop.open(4210)
        run = on_laptop.play(["D", "D"])["run"]
        with phone.socket() as on_phone:
            on_phone.open(4210)
            link(laptop, phone)
            assert close_code(on_phone) == 4001
        with phone.socket() as on_phone:
            assert on_phone.open(4210)["run"] == run
            sign_out_other(laptop)
            assert close_code(on_phone) == 4002
        assert on_laptop.act("D")["seq"] == 3
    with phone.socket() as on_phone, phone.socket("/ws/live/?with=news") as news:
        assert on_phone.open(run=run)["code"] == "not_found"
        assert close_code(news) == 4002
