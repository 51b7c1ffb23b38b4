"""The sign-ins that each release stored go on, under the site's own cookie names, and can be ended."""

import pytest

from tests.releases.stored import RELEASES, expected_of, upgraded


@pytest.mark.parametrize("name", RELEASES)
def test_a_stored_sign_in_outlasts_another_apps_cookies_and_can_be_signed_out(name, serve):
    expected, server = expected_of(RELEASES[name]), upgraded(RELEASES[name], serve)
    stored = expected["players"]["Zoë"]["cookies"]
    browser, untouched = (server.player(cookies=stored) for _ in range(2))
    browser.get("/")
    assert stored.items() <= browser.cookies.items()
    browser.cookies |= {"sessionid": "s" * 32, "csrftoken": "c" * 32}
    assert browser.get("/profile/download/").json()["name"] == "Zoë"

    laptop = server.player()
    laptop.post("/accounts/login/", {"login": "Zoë", "password": expected["password"]})
    laptop.post("/profile/devices/sign-out/")
    accounts = [one.get("/profile/download/").json()["account"] for one in (laptop, browser, untouched)]
    assert list(map(bool, accounts)) == [True, False, False]
