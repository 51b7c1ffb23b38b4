"""An iPhone copies Safari's cookies into the installed app, so two devices can start with the same ones."""

import pytest
from django.conf import settings

from game.models import Device
from game.players.cookie import COOKIE_NAME
from tests.leaderboard.forms import forms_on
from tests.leaderboard.test_accounts import NEW_PASSWORD, sign_in
from tests.leaderboard.test_devices import link, new_browser, who
from tests.leaderboard.test_served import close_code
from tests.leaderboard.world import PASSWORD, account, client_of, downloaded, guest

OTHERS = "/profile/devices/sign-out/"


def copy_of(browser):
    copy = new_browser()
    copy.cookies.load({name: cookie.value for name, cookie in browser.cookies.items()})
    return copy


def signed_in(browser):
    sign_in(browser, "Zoë")
    browser.get("/profile/")
    return browser


def signed_in_from_both(laptop):
    safari = new_browser()
    app = copy_of(safari)
    return signed_in(safari), signed_in(app)


def copied_when_signed_in(laptop):
    safari = signed_in(new_browser())
    return safari, copy_of(safari)


def copied_when_linked(laptop):
    safari = link(laptop, new_browser())
    return safari, copy_of(safari)


def are_in(*browsers):
    return [who(browser)[0] == "Zoë" for browser in browsers]


def sign_out_buttons(browser):
    actions = [form.action for form in forms_on(browser, "/profile/devices/")]
    return [action for action in actions if action.endswith("/sign-out/") and action != OTHERS]


@pytest.fixture
def laptop(today):
    account("Zoë")
    return signed_in(new_browser())


each_way = pytest.mark.parametrize("copies", [signed_in_from_both, copied_when_signed_in, copied_when_linked])


@each_way
@pytest.mark.parametrize("asker", range(3), ids=["laptop", "safari", "app"])
def test_signing_out_all_the_others_leaves_one(laptop, copies, asker):
    browsers = laptop, *copies(laptop)
    page = browsers[asker].post(OTHERS, follow=True)

    assert "Your other devices are signed out" in page.text
    assert are_in(*browsers) == [index == asker for index in range(3)]
    assert len(downloaded(browsers[asker])["devices"]) == 1
    assert "canfield_signed_out" not in browsers[asker].cookies, "its own games would be forgotten"


@each_way
def test_signing_out_each_listed_device_leaves_none(laptop, copies):
    both = copies(laptop)
    for button in sign_out_buttons(laptop):
        laptop.post(button)

    assert are_in(laptop, *both) == [True, False, False]


@pytest.mark.parametrize("asker", [0, 1])
def test_copies_that_both_signed_in_are_two_devices(laptop, asker):
    both = signed_in_from_both(laptop)
    assert [device["label"] for device in downloaded(laptop)["devices"]] == ["Chrome · iPhone"] * 3
    for button in sign_out_buttons(both[asker]):
        both[asker].post(button)

    assert are_in(laptop, both[asker], both[1 - asker]) == [False, True, False]


@pytest.mark.parametrize("leaver", [0, 1])
def test_a_copy_that_signs_out_leaves_the_other_signed_in_and_listed(laptop, leaver):
    both = signed_in_from_both(laptop)
    both[leaver].post("/accounts/logout/")

    assert are_in(both[leaver], both[1 - leaver]) == [False, True]
    assert [device["label"] for device in downloaded(laptop)["devices"]] == ["Chrome · iPhone"] * 2


@each_way
def test_a_new_password_signs_out_both_copies(laptop, copies):
    both = copies(laptop)
    laptop.post("/accounts/password/change/", {"oldpassword": PASSWORD} | NEW_PASSWORD, follow=True)

    assert (are_in(laptop, *both), sign_out_buttons(laptop)) == ([True, False, False], [])


@each_way
def test_deleting_the_account_leaves_no_copy_in(laptop, copies):
    safari, app = copies(laptop)
    safari.post("/profile/delete/", {"password": PASSWORD})

    assert (are_in(laptop, safari, app), Device.objects.count()) == ([False] * 3, 0)


@pytest.mark.parametrize("how", ["from the list", "all at once"])
def test_a_session_that_an_earlier_release_did_not_list_is_signed_out(laptop, how):
    unlisted, bystander = client_of(Device.objects.get().player), client_of(account("Bo"))
    laptop.post(OTHERS if how == "all at once" else sign_out_buttons(laptop)[0])

    assert (are_in(laptop, unlisted), who(bystander)[0]) == ([True, False], "Bo")


def test_a_sign_in_to_the_admin_is_signed_out_with_the_others(today):
    laptop, office = client_of(account("Zoë", is_staff=True)), new_browser()
    office.post("/admin/login/", {"username": "Zoë", "password": PASSWORD})
    assert office.get("/admin/").status_code == 200
    laptop.post(OTHERS)

    assert office.get("/admin/").status_code == 302


@pytest.mark.parametrize("has_linked", [False, True])
def test_a_guest_signs_out_the_copy_of_their_own_cookie(today, has_linked):
    safari = client_of(guest("Zoë"))
    others = [copy_of(safari), *([link(safari, new_browser())] if has_linked else [])]
    safari.post(OTHERS, follow=True)

    assert (are_in(safari), any(are_in(*others))) == ([True], False)


def test_a_guest_who_never_gets_the_answer_keeps_their_games(today):
    safari = client_of(guest("Zoë"))
    link(safari, new_browser())
    next_page = copy_of(safari).post(OTHERS).url
    safari.get(next_page)

    assert are_in(safari) == [True]


@pytest.mark.parametrize("copied", ["before signing in", "after signing in"])
def test_the_copys_sockets_close_and_open_nothing_again(server, copied):
    safari = server.player()
    before = server.player(cookies=safari.cookies)
    safari.post("/accounts/signup/", {"username": "Zoë", "password1": PASSWORD, "password2": PASSWORD})
    safari.get("/profile/")
    app = before if copied == "before signing in" else server.player(cookies=safari.cookies)
    app.post("/accounts/login/", {"login": "Zoë", "password": PASSWORD})
    app.get("/profile/")
    shares_session = len({browser.cookies[settings.SESSION_COOKIE_NAME] for browser in (app, safari)}) == 1
    assert (app.cookies[COOKIE_NAME] == safari.cookies[COOKIE_NAME]) == shares_session

    with safari.socket() as on_safari:
        run = on_safari.open(4210)["run"]
        app.post(OTHERS)
        assert close_code(on_safari) == (4001 if shares_session else 4002)
    with safari.socket() as on_safari, app.socket() as on_app, safari.socket("/ws/live/?with=news") as news:
        assert (on_safari.open(run=run)["code"], on_app.open(run=run)["run"]) == ("not_found", run)
        assert close_code(news) == 4002
