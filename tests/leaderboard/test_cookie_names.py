"""Other Django apps on the host use Django's names for their cookies, as releases 1.0 and 1.1 did."""

from django.conf import settings

from game.players.handshake import read_handshake
from tests.leaderboard.forms import form_on, twin_of
from tests.leaderboard.test_accounts import sign_in
from tests.leaderboard.world import account, client_of, downloaded, guest

OTHER_APPS = {"sessionid": "s" * 32, "csrftoken": "c" * 32, "django_language": "fr", "messages": "theirs"}


def under_former_names(client):
    client.cookies["sessionid"] = client.cookies.pop(settings.SESSION_COOKIE_NAME).value
    client.cookies["csrftoken"] = client.cookies.pop(settings.CSRF_COOKIE_NAME).value
    client.cookies["django_language"] = "nl"
    return client


def test_another_apps_cookies_sign_nobody_out_and_spoil_no_form(today):
    client = twin_of(client_of(account("Zoë")))
    client.post(*form_on(client, "/profile/", "/i18n/setlang/").filled(language="nl"))
    form = form_on(client, "/profile/")
    client.cookies.load(OTHER_APPS)

    assert "Je heet nu Bo" in client.post(*form.filled(name="Bo"), follow=True).text
    assert downloaded(client)["account"]


def test_another_apps_cookies_are_neither_changed_nor_removed(today):
    account("Zoë")
    client = client_of(guest())
    client.cookies.load(OTHER_APPS)
    client.get("/")
    sign_in(client, "Zoë")
    client.post("/i18n/setlang/", {"language": "nl"})
    client.get("/profile/")
    client.post("/accounts/logout/", follow=True)

    foreign = {name: cookie.value for name, cookie in client.cookies.items() if not name.startswith("canfield_")}
    assert foreign == OTHER_APPS


def test_a_page_from_before_the_upgrade_keeps_its_sign_in_its_forms_and_its_language(today):
    client = twin_of(client_of(account("Zoë")))
    form = form_on(client, "/profile/")

    assert under_former_names(client).post(*form.filled(name="Bo")).status_code == 302
    client.cookies.load(OTHER_APPS)
    assert "Je heet nu Bo" in client.get("/profile/").text
    assert downloaded(client)["account"]
    assert client.post(*form.filled(name="Cas")).status_code == 302


def test_a_socket_from_before_the_upgrade_keeps_its_sign_in_and_its_language(today):
    holder = account()
    key = client_of(holder).session.session_key
    former = f"canfield_guest={'a' * 40}; sessionid={key}; django_language=nl"
    both = f"canfield_guest={'a' * 40}; sessionid=theirs; canfield_session={key}; canfield_language=nl"

    for cookies in (former, both):
        handshake = read_handshake({"headers": [(b"cookie", cookies.encode())]})
        assert (handshake.visitor().player, handshake.language) == (holder, "nl")


def test_the_former_cookie_opens_nothing_after_signing_out(today):
    client = client_of(account())
    client.get("/profile/")
    under_former_names(client).post("/accounts/logout/")
    client.cookies.pop(settings.SESSION_COOKIE_NAME)

    assert downloaded(client)["account"] is None


def test_no_sign_in_goes_out_with_an_answer_that_proxies_may_keep(today):
    client = client_of(account())
    catalog = client.get("/profile/").context["catalog_url"]
    answer = under_former_names(client).get(catalog)

    assert ("public" in answer["Cache-Control"], list(answer.cookies)) == (True, [])
