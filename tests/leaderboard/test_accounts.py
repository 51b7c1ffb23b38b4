import json
import re
from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client

from game import engine
from game.models import Player, Run
from game.runs import journal
from leaderboard import names
from leaderboard.models import AccountName, Entry, Result
from leaderboard.ranking.board import Board
from tests.leaderboard.world import DECK, PASSWORD, account, client_of, guest, hint, names_on, start, win

MINUTE = 60_000
NEW_PASSWORD = {"password1": "four foundations", "password2": "four foundations"}


def sign_up(client, name="Zoë", **more):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, "password2": PASSWORD} | more)


def sign_in(client, name, password=PASSWORD):
    return client.post("/accounts/login/", {"login": name, "password": password})


def follow_reset_link(link):
    client = Client()
    return client.post(client.get(link).url, NEW_PASSWORD)


def link_in(mail):
    return re.search(r"http\S+", mail.body)[0]


def test_signing_up_takes_no_email_and_keeps_what_the_guest_did(today):
    player = guest()
    win(player, MINUTE)
    client = client_of(player)
    assert sign_up(client).url == "/profile/"
    reply = client.get("/api/leaderboard/today/?accounts=1").json()
    assert (reply["you"]["name"], reply["you"]["guest"], reply["started"]) == ("Zoë", False, 1)
    assert client_of(player).get("/api/statistics/").json()["played"] == 0, "the guest's cookie opens the account"


@pytest.mark.parametrize("password", ["short", "password123"])
def test_a_weak_password_is_refused(client, today, password):
    assert sign_up(client, password1=password, password2=password).status_code == 200
    assert not User.objects.exists()


def test_no_password_is_hashed_while_a_transaction_holds_up_moves(today, monkeypatch):
    depths, encode = [], MD5PasswordHasher.encode
    monkeypatch.setattr(
        MD5PasswordHasher, "encode", lambda *args: depths.append(len(connection.atomic_blocks)) or encode(*args)
    )
    client = client_of(guest())

    replies = [
        sign_up(client),
        sign_in(client_of(guest()), "Zoë"),
        client.post("/accounts/password/change/", NEW_PASSWORD | {"oldpassword": PASSWORD}),
        client.post("/profile/delete/", {"password": NEW_PASSWORD["password1"]}),
    ]

    assert [reply.status_code for reply in replies] == [302] * 4
    assert depths == [len(connection.atomic_blocks)] * 5


def test_of_two_sign_ups_at_once_with_one_name_the_second_is_told(client, today, monkeypatch):
    account("ZOË")
    monkeypatch.setattr(names, "_check_free", lambda *_: None)
    assert "has that name already" in sign_up(client).text
    assert User.objects.count() == 1


@pytest.mark.parametrize("typed", ["Zoë B", " zoe\u0308  b ", "ＺＯË Ｂ"])
def test_a_name_signs_in_however_it_is_typed(client, today, typed):
    account("Zoë B")
    assert "do not match" in sign_in(client, typed, "wrong").text
    assert sign_in(client, typed).status_code == 302


def test_signing_in_merges_into_one_entry_with_the_better_time_and_the_earlier_first_sight(today):
    holder, visitor = account("Zoë"), guest()
    start(visitor)
    win(holder, 3 * MINUTE, after_ms=10 * MINUTE)
    win(visitor, 2 * MINUTE, after_ms=20 * MINUTE)
    sign_in(client_of(visitor), "Zoë")
    [best], [first] = Board(today).rows(), Board(today, "first").rows()
    assert (best.name, best.time_ms, best.tries, first.time_ms) == ("Zoë", 2 * MINUTE, 3, 13 * MINUTE)
    assert (Board(today).started, Board(today).solved, Player.objects.count()) == (1, 1, 1)


def test_a_hint_taken_as_a_guest_bars_the_accounts_later_first_solve(today):
    holder, visitor = account("Zoë"), guest()
    scouting = start(visitor)
    hint(scouting, at=scouting.started_at)
    win(holder, MINUTE, after_ms=MINUTE)
    sign_in(client_of(visitor), "Zoë")
    assert (names_on(Board(today)), names_on(Board(today, "first"))) == (["Zoë"], [])
    assert holder.runs.get(pk=scouting.pk).hinted_at


def test_a_download_holds_the_games_but_no_unseen_card_of_an_open_daily(today):
    player, deck = guest(), list(engine.parse_deck(DECK))
    one_draw = {"seq": 1, "journal_tail": journal.encode_entry("D", 700)}
    start(player, **one_draw)
    start(player, today - timedelta(days=1), **one_draw)
    start(guest("Another"))
    response = client_of(player).get("/profile/download/")
    assert response["Content-Disposition"].startswith("attachment")
    of_today, closed = json.loads(response.getvalue())["runs"]
    assert of_today["actions"] == [["D", 700]]
    assert len(list(filter(None, of_today["deck"]))) == 1 + 4 + 1 + 3
    assert closed["deck"] == deck


def test_deleting_takes_the_password_and_leaves_nothing(today):
    player = account("Zoë")
    win(player, MINUTE)
    win(guest("Second"), 2 * MINUTE)
    client = client_of(player)
    assert "not your password" in client.post("/profile/delete/", {"password": "wrong"}).text
    assert "Your data is deleted" in client.post("/profile/delete/", {"password": PASSWORD}, follow=True).text
    assert [model.objects.count() for model in (User, AccountName, Player, Run, Result, Entry)] == [0, 0, 1, 1, 1, 2]
    assert (Board(today).rows()[0].rank, Board(today).started) == (1, 1)


def test_without_mail_the_operator_gives_a_link_that_works_once(client, today):
    account("Zoë B")
    assert "sends no mail" in client.get("/accounts/password/reset/").text
    output = StringIO()
    call_command("resetpassword", "zoë", "b", stdout=output, stderr=StringIO())
    assert follow_reset_link(output.getvalue().strip()).url == "/profile/"
    assert sign_in(client, "Zoë B", NEW_PASSWORD["password1"]).status_code == 302
    assert "no longer works" in Client().get(output.getvalue().strip()).text
    with pytest.raises(CommandError, match="No account is named"):
        call_command("resetpassword", "Nobody")


def test_with_mail_a_reset_link_goes_to_the_accounts_current_address(client, today, settings, mailoutbox):
    settings.CANFIELD_SENDS_MAIL = True
    sign_up(client, email="old@example.org")
    client.post(link_in(mailoutbox.pop()))
    client.post("/accounts/email/", {"email": " New@Example.org ", "password": PASSWORD})
    client.post(link_in(mailoutbox.pop()))
    for address in ("old@example.org", "NEW@example.org"):
        assert "Check your mail" in Client().post("/accounts/password/reset/", {"email": address}, follow=True).text
    [mail] = mailoutbox
    assert mail.to == ["new@example.org"]
    follow_reset_link(link_in(mail))
    assert User.objects.get().check_password(NEW_PASSWORD["password1"])


def test_a_reset_link_names_the_public_address_whatever_host_was_asked(client, today, settings, mailoutbox):
    settings.CANFIELD_SENDS_MAIL = True
    sign_up(client, email="zoe@example.org")
    client.post(link_in(mailoutbox.pop()))
    settings.CANFIELD_PUBLIC_URL = "https://canfield.example.org"
    Client().post("/accounts/password/reset/", {"email": "zoe@example.org"}, headers={"Host": "localhost:81"})

    assert re.findall(r"http\S+?/accounts/", mailoutbox[0].body) == ["https://canfield.example.org/accounts/"]


ATTEMPTS = {
    "sign-in": (10, lambda client, _: sign_in(client, "Zoë", "wrong")),
    "admin sign-in": (10, lambda client, _: client.post("/admin/login/", {"username": "zoë", "password": "wrong"})),
    "sign-up": (20, lambda client, _: sign_up(client, password2="other")),
    "renaming": (10, lambda client, number: client.post("/profile/", {"name": f"Name {number}"})),
    "new groups": (5, lambda client, _: client.post("/groups/", {"name": "Club", "own_name": "Olga"})),
    "downloads": (10, lambda client, _: client.get("/profile/download/")),
    "reset mails": (5, lambda client, _: client.post("/accounts/password/reset/", {"email": "zoe@example.org"})),
}


@pytest.mark.parametrize("what", ATTEMPTS)
def test_rates_are_limited(today, limits, settings, what):
    settings.CANFIELD_SENDS_MAIL = True
    (allowed, attempt), client = ATTEMPTS[what], client_of(guest())
    refused = [attempt(client, number).status_code == 429 for number in range(allowed + 1)]
    assert refused == [False] * allowed + [True]
