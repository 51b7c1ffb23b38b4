"""What holds for every way, tried with pushes."""

from datetime import timedelta

import pytest
from django.utils.http import http_date

from canfield_site.wiring import push_way
from game import clock
from game.news.sources import Item
from game.outbox import hosts, sending
from game.outbox.models import Message
from game.push import pushes, way
from game.push.models import Subscription
from tests.leaderboard.world import client_of, guest
from tests.outbox.service import HANG
from tests.push.phone import Phone
from tests.support.dates import NOON


@pytest.fixture
def phone(service, wait):
    """A message waits for it, for an hour."""
    phone = Phone(service).subscribe(client_of(guest()))
    push("hello")
    return phone


def push(text):
    item = Item(Subscription.objects.get().device.player_id, text, clock.now(), text, {}, "/", "")
    pushes.push(pushes.PushKind.CUP, [item], until=clock.now() + timedelta(hours=1))


def test_a_key_goes_once_and_its_text_is_not_kept(phone):
    push("hello")
    assert phone.texts() == ["hello"]
    push("hello")
    assert phone.texts() == ["hello"]
    assert Message.objects.get().text == ""


def test_what_a_worker_took_before_it_died_does_not_go_again(phone, wait):
    assert len(sending.take(push_way, 1)[1]) == 1
    wait(minutes=30)
    assert phone.texts() == []


def test_a_late_message_is_dropped_and_later_forgotten(phone, wait):
    wait(hours=1)
    assert phone.texts() == []
    wait(days=7, minutes=1)
    assert phone.texts() == []
    assert not Message.objects.exists()


@pytest.mark.parametrize("header", ["120", "120.0", http_date(NOON.timestamp() + 120)])
def test_a_retry_and_what_follows_it_wait_as_long_as_the_service_asks(phone, service, wait, header):
    service.answers = [(429, {"Retry-After": header})]
    push("next")
    [(message, letter)] = sending.take(push_way, 1)[1].items()
    sending.settle(push_way, message, way._post(letter))
    assert Subscription.objects.get().trouble == "The service answered with error 429."
    wait(seconds=119)
    assert phone.texts() == ["hello"]
    wait(seconds=1)
    assert phone.texts() == ["hello", "hello", "next"]
    assert Subscription.objects.get().failing_since is None


@pytest.mark.parametrize("header", ["", "soon", "nan", "-5"])
def test_otherwise_the_wait_doubles(phone, service, wait, header):
    service.answers = [(503, {"Retry-After": header})] * 2
    tries = []
    for seconds in (0, 4, 1, 9, 1, 60):
        wait(seconds=seconds)
        tries.append(len(phone.texts()))
    assert tries == [1, 1, 2, 2, 3, 3]


@pytest.mark.parametrize(
    ("answer", "failure"), [((400, {}), "400"), ((429, {"Retry-After": "1e300"}), "429"), (HANG, "unanswered")]
)
def test_what_is_refused_or_may_have_arrived_is_not_retried(phone, service, wait, monkeypatch, answer, failure):
    monkeypatch.setattr(way, "ANSWER_SECONDS", 0.2 if answer is HANG else 20)
    service.answers = [answer]
    phone.texts()
    wait(minutes=30)
    assert len(phone.texts()) == 1
    assert (Subscription.objects.get().failure, Subscription.objects.get().failing_since) == (failure, NOON)


@pytest.mark.parametrize(
    ("address", "is_allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", True),
        ("HTTPS://Web.Push.Apple.com:443/a", True),
        ("https://wns2-db5p.notify.windows.com/w/?token=a%2bb", True),
        ("https://push.example.org:8443/a", True),
        ("http://localhost:81/a", True),
        ("http://localhost:82/a", False),
        ("http://push.example.org/a", False),
        ("https://push.example.org:99999/a", False),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org\\@fcm.googleapis.com/a", False),
        ("https://example.org#.push.apple.com/a", False),
        ("https://notpush.apple.com/a", False),
        ("https://fcm.googleapis.com/a\n", False),
        ("https://fcm.googleapis.com/" + "a" * 2000, False),
        ("https://127.0.0.1/a", False),
        ("file:///a", False),
    ],
)
def test_only_known_and_listed_hosts_are_allowed(settings, address, is_allowed):
    settings.CANFIELD_OUTBOUND_HOSTS = ["push.example.org", "localhost:81"]
    assert bool(hosts.allowed(address, way.KNOWN_HOSTS)) == is_allowed
