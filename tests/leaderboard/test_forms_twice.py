import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from urllib.parse import urlencode

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import transaction
from django.template.loader import get_template

from canfield_site.http import repeats
from game import clock
from game.models import FormReceipt
from leaderboard.models import Group
from tests.leaderboard.forms import form_on, forms_on, twin_of
from tests.leaderboard.world import PASSWORD, account, client_of, guest, start, win
from tests.replays import surface
from tests.support.server import ROOT
from tests.support.stopped_clock import stop_clock

NEW = "four foundations"
TYPED = {"username": "Newcomer", "login": "Holder", "name": "Thirteen", "email": "zoe@example.org"}
TYPED |= {"password": PASSWORD, "oldpassword": PASSWORD, "password1": NEW, "password2": NEW}
SIGN_UP = {"username": "Zoë", "password1": PASSWORD, "password2": PASSWORD}


class AnyValue(dict):
    """A route's parameter that has no value here leads to a page without forms."""

    def keys(self):
        return self

    def __rsub__(self, _names):
        return set()

    def __missing__(self, _name):
        return ["1"]


def everything_stored():
    models = [model for model in apps.get_models() if model is not Session]
    return {model: list(model._base_manager.order_by("pk").values_list()) for model in models}


def cookies_of(response):
    return {name: cookie.value for name, cookie in response.cookies.items()}


@pytest.mark.parametrize("who", [guest, account])
def test_each_form_of_the_site_is_carried_out_once(today, settings, mailoutbox, who):
    settings.CANFIELD_SENDS_MAIL = True
    account("Holder", email=TYPED["email"])
    player = who("Walker")
    win(player, 60_000)
    start(player, deal="13", seq=1)
    client, friend = client_of(player), client_of(guest("Friend"))
    for owner in (friend, client):
        owner.post("/groups/", {"name": "Club", "own_name": "Olga"})
    theirs, own = Group.objects.order_by("pk")
    friend.post(f"/groups/join/{own.invitation}/", {"name": "Friend"})
    paths = surface.http_paths(AnyValue(key=[own.key], invitation=[theirs.invitation]))
    forms = {form.action: form for path in paths if "admin" not in path for form in forms_on(client, path)}

    carried_out = set()
    for action, form in forms.items():
        values = form.values | {name: TYPED[name] for name in form.values if name in TYPED}
        with transaction.atomic():
            answered, unanswered = twin_of(client), twin_of(client)
            first = answered.post(action, values)
            stored, mails = everything_stored(), len(mailoutbox)
            for browser in (unanswered, answered):
                again = browser.post(action, values)
                assert (again.status_code, again.get("Location")) == (first.status_code, first.get("Location")), action
                assert (everything_stored(), len(mailoutbox)) == (stored, mails), action
                if first.status_code == 302:
                    assert cookies_of(again) == cookies_of(first), action
                    carried_out.add(action)
            transaction.set_rollback(True)
    of_this_kind = ["/accounts/logout/", "/accounts/password/change/"] if player.user else ["/accounts/signup/"]
    assert carried_out >= {
        "/groups/",
        "/races/",
        "/profile/",
        "/profile/delete/",
        "/profile/devices/code/",
        *of_this_kind,
    }


def test_every_template_with_a_form_gives_it_the_pages_token():
    for path in (ROOT / "templates").rglob("*.html"):
        source = get_template(str(path.relative_to(ROOT / "templates"))).template.source
        assert source.count('method="post"') <= source.count("csrf_token") + source.count("_form.html"), path


def test_the_same_values_are_a_new_form_on_a_new_page_after_another_form_or_much_later(today, monkeypatch):
    client = twin_of(client_of(guest()))
    client.post(*form_on(client, "/groups/").filled(name="Club", own_name="Olga"))
    form = form_on(client, "/groups/").filled(name="Club", own_name="Olga")
    client.post(*form)
    client.post(*form_on(client, "/profile/").filled(name="Zoë"))
    client.post(*form)
    later = clock.now() + timedelta(minutes=11)
    stop_clock(monkeypatch, later)
    client.post(*form)
    assert Group.objects.count() == 4


def test_an_answer_goes_to_no_other_browser_and_is_stored_unreadably(today):
    client, other = twin_of(client_of(guest())), twin_of(client_of(guest()))
    form = form_on(client, "/accounts/signup/").filled(**SIGN_UP)
    session = client.post(*form).cookies["canfield_session"].value
    assert other.post(*form).status_code == 403
    assert session not in str(FormReceipt.objects.values_list().get())


def test_a_form_whose_worker_died_is_refused_for_a_minute_and_then_carried_out(today, monkeypatch):
    monkeypatch.setattr(repeats, "PATIENCE_SECONDS", 0.2)
    client = twin_of(client_of(guest()))
    form = form_on(client, "/groups/").filled(name="Club", own_name="Olga")
    client.post(*form)
    Group.objects.all().delete()
    FormReceipt.objects.update(answer="")
    assert client.post(*form).status_code == 503
    monkeypatch.undo()
    FormReceipt.objects.update(sent_at=clock.now() - timedelta(minutes=2))
    assert client.post(*form).status_code == 302
    assert Group.objects.count() == 1


def test_a_sign_up_whose_answer_was_lost_signs_in_when_it_is_sent_again(today):
    player = guest()
    win(player, 60_000)
    client = twin_of(client_of(player))
    form = form_on(client, "/accounts/signup/").filled(**SIGN_UP)
    twin_of(client).post(*form)
    assert "Sign out" in client.post(*form, follow=True).text
    assert (client.get("/api/statistics/").json()["played"], User.objects.count()) == (1, 1)


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_forms_that_reach_two_workers_at_once_are_carried_out_once(serve, redis, request, database):
    options = {"DATABASE_URL": request.getfixturevalue("postgres").new_database()} if database == "postgres" else {}
    server = serve(workers=2, REDIS_URL=redis.url, **options)
    player, together = server.player(), threading.Barrier(6, timeout=120)

    def send(form):
        twin = player.at(server)
        together.wait()
        response = twin.request(form.action, urlencode(form.values).encode(), {"Origin": server.url})
        return response.status, response.headers["Location"], twin.cookies.get("canfield_session")

    typed = {"/groups/": {"name": "Club", "own_name": "Walker"}, "/races/": {}, "/accounts/signup/": SIGN_UP}
    for path, values in typed.items():
        with ThreadPoolExecutor(6) as pool:
            [(status, _location, session)] = set(pool.map(send, [form_on(player, path).filled(**values)] * 6))
        assert status == 302
    player.cookies["canfield_session"] = session
    assert [group["name"] for group in player.get("/profile/download/").json()["groups"]] == ["Club"]
