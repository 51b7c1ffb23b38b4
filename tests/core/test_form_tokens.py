from django.test import Client

from tests.leaderboard.forms import form_on
from tests.leaderboard.world import PASSWORD, account


def test_another_tabs_form_works_after_signing_in(db):
    account("Zoë")
    browser = Client(enforce_csrf_checks=True)
    other_tab = form_on(browser, "/profile/", "/profile/privacy/")
    assert browser.post(*form_on(browser, "/accounts/login/").filled(login="Zoë", password=PASSWORD)).status_code == 302

    assert browser.post(*other_tab).status_code == 302


def test_a_refusal_under_api_is_json(db):
    answer = Client(enforce_csrf_checks=True).post("/api/name/", {"name": "Ann"}, headers={"Accept": "text/html"})

    assert (answer.status_code, answer.json()["code"]) == (403, "forbidden")


def test_another_sites_form_is_refused_even_with_the_token(db):
    browser = Client(enforce_csrf_checks=True)
    form = form_on(browser, "/profile/", "/profile/privacy/")
    answer = browser.post(*form, headers={"Origin": "https://elsewhere.example", "Sec-Fetch-Site": "cross-site"})

    assert (answer.status_code, "CANFIELD_PUBLIC_URL" in answer.text) == (403, False)
