"""A cookie names a device, and the device names the player. A session only earns a device."""

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.models import Device, Player
from game.players import sessions
from game.players.cookie import COOKIE_NAME, browser_of
from game.players.devices import was_signed_out
from game.players.visitor import Visitor
from leaderboard.accounts.signing_in import end_sign_ins_of_former_key
from tests.duels.ring import InOneThread, finish
from tests.leaderboard.test_accounts import NEW_PASSWORD, sign_in, sign_up
from tests.leaderboard.test_copied_cookies import OTHERS, are_in, copy_of, signed_in
from tests.leaderboard.test_devices import link, new_browser, sign_out_other, who
from tests.leaderboard.world import PASSWORD, account, client_of, guest, start
from tests.nonsense.test_full_disk import without_room


def browser_in(client):
    return browser_of(client.cookies[COOKIE_NAME].value)


@pytest.mark.parametrize("way_in", [sign_up, sign_in])
@pytest.mark.parametrize("has_played", [True, False])
def test_the_cookie_from_before_a_sign_in_opens_nothing(today, way_in, has_played):
    if way_in is sign_in:
        account("Zoë")
    browser = client_of(guest()) if has_played else new_browser()
    copy = copy_of(browser)
    way_in(browser, "Zoë")

    assert are_in(browser, copy) == [True, False]


def test_without_its_session_a_device_plays_on_but_is_asked_for_the_password(today):
    account("Zoë", is_staff=True)
    browser = signed_in(new_browser())
    del browser.cookies[settings.SESSION_COOKIE_NAME]

    assert are_in(browser) == [True]
    assert all("login" in browser.get(path).url for path in ("/admin/", "/accounts/password/change/"))


def test_a_session_earns_the_same_device_until_its_cookie_arrives(today):
    browser = client_of(account("Zoë"))
    lost, arrived = (one.get("/profile/").cookies[COOKIE_NAME].value for one in (copy_of(browser), browser))

    assert (lost, Device.objects.get().browser) == (arrived, browser_of(arrived))


@pytest.mark.parametrize("change", [{"password": "another"}, {"is_active": False}])
def test_a_password_that_ends_while_it_is_checked_earns_no_device(today, change):
    holder = account()
    session_key = client_of(holder).session.session_key
    User.objects.update(**change)

    assert (sessions.link_device(holder.user, session_key), Device.objects.count()) == (None, 0)


def test_a_session_that_is_signed_out_while_it_is_checked_earns_no_device(today):
    holder = account("Zoë")
    session_key = client_of(holder).session.session_key
    sign_out_other(signed_in(new_browser()))

    assert sessions.link_device(holder.user, session_key) is None


def test_a_deactivated_account_is_out_everywhere_and_signs_in_anew_afterwards(today):
    user = account("Zoë").user
    laptop = signed_in(new_browser())
    phone = link(laptop, new_browser())
    for user.is_active in (False, True):
        user.save()
        assert are_in(laptop, phone) == [False, False]

    assert are_in(signed_in(laptop), phone) == [True, False]


def test_a_sign_in_to_the_admin_as_someone_else_changes_no_device(today):
    account("Zoë")
    User.objects.create_superuser("Boss", password=PASSWORD)
    browser = signed_in(new_browser())
    browser.post("/admin/login/", {"username": "Boss", "password": PASSWORD})

    assert (browser.get("/admin/").status_code, who(browser)[0], Player.objects.count()) == (200, "Zoë", 1)
    assert "login" in browser.get("/accounts/password/change/").url


def test_a_moderator_who_sets_someone_elses_password_stays_one_device(today):
    other = account()
    account("Zoë", is_staff=True, is_superuser=True)
    browser = signed_in(new_browser())
    browser.post(f"/admin/auth/user/{other.user_id}/password/", NEW_PASSWORD | {"usable_password": "true"}, follow=True)
    browser.get("/profile/")

    assert (who(browser)[0], Device.objects.get().session_key) == ("Zoë", browser.session.session_key)


def test_a_new_secret_key_ends_the_sign_ins_by_password_and_no_other(today, settings):
    account("Zoë")
    laptop = signed_in(new_browser())
    both = laptop, link(laptop, new_browser())
    for key, expected in ((settings.SECRET_KEY, [True, True]), ("another", [False, True])):
        settings.SECRET_KEY = key
        finish(end_sign_ins_of_former_key(InOneThread()))
        assert are_in(*both) == expected


def test_a_session_that_meets_a_full_disk_earns_its_device_later(today):
    browser = client_of(account("Zoë"))
    with connection.execute_wrapper(without_room):
        assert "Zoë" in browser.get("/profile/").text

    assert (who(browser)[0], Device.objects.get().browser) == ("Zoë", browser_in(browser))


def test_a_game_begun_before_the_new_cookie_arrives_joins_the_account(today):
    holder, browser = account("Zoë"), new_browser()
    former = browser_in(browser)
    sign_in(browser, "Zoë")
    assert not was_signed_out(former), "its page would reload, and drop the answer"
    start(Visitor(former, "").stored_player())
    browser.get("/profile/")

    assert (holder.runs.count(), Visitor(former, "").player) == (1, None)


def test_a_device_that_is_signed_out_meanwhile_does_not_come_back_by_signing_out_the_others(today, monkeypatch):
    account("Zoë")
    phone = link(signed_in(new_browser()), new_browser())
    monkeypatch.setattr(
        "game.players.signing_out.lock_account", lambda _id: Device.objects.filter(session_key="").delete()
    )

    assert phone.post(OTHERS).status_code == 409


def test_two_tabs_store_one_guest_in_two_statements(today):
    first, second = Visitor("a" * 32, ""), Visitor("a" * 32, "")
    assert first.player is second.player is None
    with CaptureQueriesContext(connection) as queries:
        assert first.store_player()

    assert (len(queries), second.store_player()) == (2, False)
    assert first.player == second.player == Player.objects.get()
