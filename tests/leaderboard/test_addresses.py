"""A password reset goes only to an address that the account has confirmed."""

from io import StringIO

import pytest
from allauth.account.forms import EmailAwarePasswordResetTokenGenerator
from allauth.account.utils import user_pk_to_url_str
from django.core.mail import EmailMessage
from django.core.management import call_command
from django.test import Client

from game.club.models import Club
from leaderboard.accounts.addresses import Unconfirmed
from tests.leaderboard.test_accounts import follow_reset_link, link_in, sign_up
from tests.leaderboard.world import PASSWORD, account, client_of, downloaded, guest
from tests.news.reading import news_from

ADDRESS = "zoe@example.org"
SEND_LINK = "/accounts/email/send-link/"
ASKS = "Confirm your email address"


@pytest.fixture(autouse=True)
def sends_mail(today, settings):
    settings.CANFIELD_SENDS_MAIL = True


@pytest.fixture
def resets_to(mailoutbox):
    def ask(address=ADDRESS):
        before = len(mailoutbox)
        assert "Check your mail" in Client().post("/accounts/password/reset/", {"email": address}, follow=True).text
        return mailoutbox[before:]

    return ask


def change_to(client, address):
    return client.post("/accounts/email/", {"email": address, "password": PASSWORD}, follow=True)


def test_resets_start_once_the_account_has_confirmed(client, mailoutbox, resets_to):
    sign_up(client, email=ADDRESS)
    link = link_in(mailoutbox[0])
    assert ADDRESS in client.get(link).text
    assert (resets_to(), downloaded(client)["account"]["email_confirmed"]) == ([], False)

    page = client.post(link, follow=True).text
    assert ("address is confirmed" in page, ASKS in page) == (True, False)
    assert (len(resets_to()), downloaded(client)["account"]["email_confirmed"]) == (1, True)
    assert "no longer works" in client.post(link).text


@pytest.mark.parametrize("kind", [guest, account])
def test_the_stranger_who_gets_a_mistyped_mail_cannot_confirm_it(client, mailoutbox, resets_to, kind):
    sign_up(client, email=ADDRESS)
    stranger, link = client_of(kind("Stranger")), link_in(mailoutbox[0])
    pages = [ask(link, follow=True).text for ask in (stranger.get, stranger.post)]

    assert "Zoë" not in "".join([*pages, mailoutbox[0].body])
    assert (resets_to(), downloaded(stranger)["name"]) == ([], "Stranger")


@pytest.mark.parametrize("is_closed", [False, True])
def test_a_link_that_opens_in_another_browser_leads_through_the_sign_in(client, mailoutbox, is_closed):
    sign_up(client, email=ADDRESS)
    Club.objects.create(id=1, invitation_only=is_closed)
    other = Client()
    page = other.post(other.get(link_in(mailoutbox[0])).url, {"login": "Zoë", "password": PASSWORD}, follow=True)

    assert "Is this your address?" in page.text


def test_an_address_that_one_account_confirmed_opens_no_other(client, mailoutbox, resets_to):
    account("Mistyped", email=ADDRESS)
    sign_up(client, email=ADDRESS)
    client.post(link_in(mailoutbox[0]))

    assert ["Zoë" in mail.body for mail in resets_to()] == [True]


def test_a_changed_address_is_confirmed_anew(client, mailoutbox, resets_to):
    sign_up(client, email=ADDRESS)
    client.post(link_in(mailoutbox[0]))
    assert ASKS not in change_to(client, ADDRESS.upper()).text
    [reset] = resets_to()

    assert ASKS in change_to(client, "typo@example.org").text
    for_typo = link_in(mailoutbox[-1])
    assert "no longer works" in Client().get(link_in(reset)).text
    change_to(client, "new@example.org")
    assert "no longer works" in client.post(for_typo).text
    assert [resets_to(address) for address in (ADDRESS, "typo@example.org", "new@example.org")] == [[], [], []]


def test_an_account_of_an_earlier_release_is_asked_and_can_confirm(mailoutbox, resets_to, settings):
    holder, news = account(email="Zoe@Example.org"), Unconfirmed()
    client, players = client_of(holder), [holder.pk, account().pk, guest().pk]
    settings.CANFIELD_SENDS_MAIL = False
    assert (ASKS in client.get("/profile/").text, news_from(news, players)) == (False, [])
    settings.CANFIELD_SENDS_MAIL = True
    assert (ASKS in client.get("/profile/").text, resets_to()) == (True, [])
    assert [item.player_id for item in news_from(news, players)] == [holder.pk]

    client.post(SEND_LINK)
    client.post(link_in(mailoutbox[0]))
    assert (len(resets_to()), news_from(news, players)) == (1, [])


@pytest.mark.parametrize(("address", "works"), [(ADDRESS, False), ("", True)])
def test_a_reset_link_that_an_earlier_release_may_have_mailed_is_refused(address, works):
    user = account(email=address).user
    key = f"{user_pk_to_url_str(user)}-{EmailAwarePasswordResetTokenGenerator().make_token(user)}"

    assert ("no longer works" not in Client().get(f"/accounts/password/reset/key/{key}/", follow=True).text) == works


def test_the_operators_link_works_without_a_confirmation_and_gives_none(resets_to):
    account("Zoë", email=ADDRESS)
    output = StringIO()
    call_command("resetpassword", "Zoë", stdout=output, stderr=StringIO())

    assert (follow_reset_link(output.getvalue().strip()).url, resets_to()) == ("/profile/", [])


def test_a_mail_server_that_is_down_fails_no_sign_up(client, monkeypatch):
    def refuse(*_):
        raise ConnectionRefusedError

    monkeypatch.setattr(EmailMessage, "send", refuse)
    page = client.get(sign_up(client, email=ADDRESS).url).text

    assert ("could not be sent" in page, ASKS in page, downloaded(client)["name"]) == (True, True, "Zoë")


def test_the_link_names_the_public_address(mailoutbox, settings):
    settings.CANFIELD_PUBLIC_URL = "https://canfield.example.org"
    client_of(account(email=ADDRESS)).post(SEND_LINK, headers={"Host": "localhost:81"})

    assert link_in(mailoutbox[0]).startswith("https://canfield.example.org/accounts/")


def test_mails_are_limited_for_an_account_and_for_a_mailbox(limits, mailoutbox):
    client = client_of(account())
    pages = [change_to(client, f"number{number}@example.org").text for number in range(6)]
    assert (len(mailoutbox), "Try again in an hour" in pages[-1]) == (5, True)

    for _ in range(6):
        client_of(account(email=ADDRESS)).post(SEND_LINK)
    assert len(mailoutbox) == 10
