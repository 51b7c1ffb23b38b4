from datetime import UTC, datetime, time, timedelta

import pytest
from django.utils.translation import gettext_lazy

from game import clock
from game.club.models import Club
from game.news.sources import Item
from game.push import pushes, reminders
from game.push.models import PushKind, Subscription
from tests.leaderboard.world import client_of, guest, play, start
from tests.outbox.service import Service
from tests.push.phone import Phone, claims

REMINDER = "Today’s deal is waiting for you."


@pytest.fixture
def ann(wait):
    return guest("Ann")


@pytest.fixture
def phone(service, ann):
    """It asks for a reminder five hours from now."""
    return Phone(service).subscribe(client_of(ann))


def push(player, text, kind=PushKind.CUP, values=None, **after):
    item = Item(player.pk, str(text), clock.now() + timedelta(**after), text, values or {}, "/cups/abc/", "")
    pushes.push(kind, [item], until=clock.now() + timedelta(hours=1))


def test_the_reminder_comes_once_at_the_players_own_hour_signed_and_encrypted(phone, service, wait, client):
    wait(hours=4, minutes=59)
    assert phone.texts() == []
    wait(minutes=1)
    assert phone.texts() == phone.texts() == [REMINDER]
    assert phone.pushes == [{"title": "Canfield Daily", "body": REMINDER, "link": "/", "tag": "reminder:2027-06-17"}]
    [request] = service.requests
    assert claims(request, client.get("/api/push/").json()["key"])["aud"] == service.url
    assert (request.headers["TTL"], request.headers["Content-Encoding"]) == ("3600", "aes128gcm")
    wait(days=1)
    assert phone.texts() == [REMINDER] * 2


@pytest.mark.parametrize(("has_played", "texts"), [(False, [REMINDER]), (True, [])])
def test_whoever_has_sent_a_card_home_is_not_reminded(phone, ann, wait, has_played, texts):
    play(ann, 2) if has_played else start(ann)
    wait(hours=5)
    assert phone.texts() == texts


def test_a_reminder_is_not_retried_once_the_player_has_played(phone, ann, service, wait):
    service.answers = [(503, {})]
    wait(hours=5)
    assert len(phone.texts()) == 1
    play(ann, 9)
    wait(minutes=1)
    assert len(phone.texts()) == 1


def test_after_days_without_a_server_only_a_reminder_that_is_in_time_goes(phone, wait):
    wait(days=2, hours=6, minutes=1)
    assert phone.texts() == []
    wait(days=2, hours=23)
    assert phone.texts() == [REMINDER]


@pytest.mark.parametrize(
    ("at", "moment", "following"),
    [
        ("19:00", "2027-10-30T17:00", "2027-10-31T18:00"),
        ("02:30", "2027-03-27T12:00", "2027-03-28T01:30"),  # That time does not exist.
        ("02:30", "2027-10-31T00:30", "2027-11-01T01:30"),  # It comes twice.
    ],
)
def test_the_hour_follows_summer_time(at, moment, following):
    subscription = Subscription(zone="Europe/Amsterdam", remind_at=time.fromisoformat(at))
    found = reminders.around(subscription, datetime.fromisoformat(moment).replace(tzinfo=UTC))[1]
    assert f"{found:%Y-%m-%dT%H:%M}" == following


def test_three_a_day_by_the_players_own_calendar(phone, ann, wait):
    for number in "1234":
        push(ann, number)
    wait(minutes=1)
    assert phone.texts() == ["1", "2", "3"]
    wait(hours=5)
    assert len(phone.texts()) == 3
    wait(hours=5)
    push(ann, "5")
    assert phone.texts()[3:] == ["5"]


@pytest.mark.parametrize("off", PushKind.values)
def test_each_kind_has_its_own_switch(phone, ann, wait, off):
    wait(hours=4, minutes=30)
    push(ann, "cup", minutes=30)
    push(ann, "challenge", PushKind.CHALLENGE, minutes=30)
    phone.subscribe(client_of(ann), off=[off])
    wait(minutes=30)
    phone.texts()
    assert {one["tag"].split(":")[0] for one in phone.pushes} == set(PushKind.values) - {off}


def test_each_device_reads_its_own_language_and_zone(phone, service, ann):
    client = client_of(ann)
    client.cookies["canfield_language"] = "nl"
    phone.subscribe(client, zone="asia/tokyo")
    push(ann, gettext_lazy("%(name)s wants a rematch"), values={"name": "100%(x)s"})
    push(ann, "%(at)s", values={"at": clock.now()})
    assert phone.texts() == ["100%(x)s wil revanche", "donderdag 17 juni, 21:00"]


def test_what_is_withdrawn_does_not_go(phone, ann, wait):
    push(ann, "off", minutes=5)
    push(ann, "on", minutes=5)
    pushes.withdraw(PushKind.CUP, "off")
    pushes.withdraw(PushKind.CUP, "on", guest("Bob").pk)
    wait(minutes=5)
    assert phone.texts() == ["on"]


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(phone, ann, service, status):
    service.usual = status
    push(ann, "hello")
    assert len(phone.texts()) == 1
    assert not Subscription.objects.exists()


@pytest.mark.parametrize("status", [302, 307])
def test_no_redirect_is_followed(phone, ann, service, status):
    with Service() as elsewhere:
        service.answers = [(status, {"Location": elsewhere.url})]
        push(ann, "hello")
        assert len(phone.texts()) == 1
        assert elsewhere.requests == []
    assert Subscription.objects.get().failure == "refused"


def test_nothing_goes_to_a_host_that_is_no_longer_listed(phone, ann, settings):
    settings.CANFIELD_OUTBOUND_HOSTS = []
    push(ann, "hello")
    assert phone.texts() == []


def test_nothing_goes_to_whoever_a_closed_site_keeps_out(phone, ann):
    Club.objects.update_or_create(id=1, defaults={"invitation_only": True})
    push(ann, "member")
    assert phone.texts() == ["member"]
    ann.memberships.all().delete()
    push(ann, "outsider")
    assert phone.texts() == ["member"]
