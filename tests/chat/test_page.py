import pytest
from django.urls import reverse

from canfield_site.operations.doctor import findings, report
from canfield_site.wiring import chat_way
from game import addresses
from game.chat import limits
from game.chat.models import SITE, Chat
from game.outbox.models import Message
from leaderboard.models import Group
from tests.leaderboard.groups.club import joined, page, post
from tests.leaderboard.world import account, client_of, downloaded, guest
from tests.outbox.service import HANG, send_due

SECRET = "hooks/s3cr3t"


@pytest.fixture
def owner(wait, service):
    return guest("Owner")


@pytest.fixture
def group(owner):
    client_of(owner).post("/groups/", {"name": "Card club", "own_name": owner.name})
    return Group.objects.get()


@pytest.fixture
def connect(owner, group, service):
    return lambda address=f" <{service.url}/{SECRET}> ": post(owner, group, "chat", address=address, hour=7)


def test_a_pasted_address_gets_a_test_post_and_is_never_shown(owner, group, connect, service):
    assert connect().status_code == 302
    waiting = page(owner, group, "chat/")
    assert ("Sending a test post" in waiting.text, waiting["Refresh"]) == (True, "2")
    send_due(chat_way)
    [request] = service.requests
    assert request.json["text"].endswith("each morning at 07:00.\n\nhttp://testserver/")
    done = page(owner, group, "chat/")
    assert ("The test post has been sent" in done.text, done.has_header("Refresh")) == (True, False)
    assert SECRET not in done.text + page(owner, group, "settings/").text + str(downloaded(client_of(owner)))


def test_posts_do_not_link_to_the_organisers_localhost(owner, group, service, settings, monkeypatch):
    settings.ALLOWED_HOSTS = ["*"]
    monkeypatch.setattr(addresses, "network_host", lambda: "192.0.2.7")
    form = {"address": f"{service.url}/{SECRET}", "hour": 8}
    client_of(owner).post(reverse("group-chat", args=[group.key]), form, headers={"Host": "localhost:8000"})
    assert Chat.objects.get().origin == "http://192.0.2.7:8000"


def test_a_failure_shows_to_the_organiser_and_the_doctor_without_the_address(owner, group, connect, service, caplog):
    service.usual = 404
    connect()
    send_due(chat_way)
    assert "answered with error 404" in page(owner, group, "chat/").text
    assert "Posts are not arriving" in page(owner, group, "settings/").text
    [found] = findings.of_deliveries(report.read_deliveries())
    assert (found.verdict, found.subject) == ("note", "chat")
    assert ("404" in caplog.text, SECRET in caplog.text + found.text) == (True, False)


def test_an_attempt_is_ended_when_its_time_is_up(connect, service, monkeypatch):
    monkeypatch.setattr(limits, "ATTEMPT_SECONDS", 0.1)
    service.answers = [HANG]
    connect()
    send_due(chat_way)
    assert Chat.objects.get().failure == "unanswered"


def test_the_hour_changes_without_the_address_and_a_disconnected_chat_gets_nothing(owner, group, connect, service):
    connect()
    post(owner, group, "chat", address="", hour=9)
    assert list(Chat.objects.values_list("address", "hour")) == [(f"{service.url}/{SECRET}", 9)]
    post(owner, group, "chat", do="disconnect")
    send_due(chat_way)
    assert (Chat.objects.exists(), service.requests) == (False, [])


@pytest.mark.parametrize(
    ("address", "words"),
    [("", "required"), ("https://example.org/a", "not a webhook"), ("https://a.webhook.office.com/b", "Workflows app")],
)
def test_a_bad_address_is_explained(connect, address, words):
    assert words in connect(address).context["form"].errors["address"][0]
    assert not Chat.objects.exists() and not Message.objects.exists()


def test_only_an_organiser_has_the_page_and_the_chat_goes_with_its_group(group, connect):
    connect()
    [member] = joined(group, "Ann")
    for player in (member, guest("Stranger")):
        assert page(player, group, "chat/").status_code >= 400
        assert post(player, group, "chat", do="disconnect").status_code >= 400
    assert Chat.objects.exists()
    group.delete()
    assert not Chat.objects.exists()


def test_the_operator_chooses_the_hour_of_a_chat_from_the_settings_and_learns_of_a_bad_one(wait, service, settings):
    settings.CANFIELD_CHAT_URL = "nothing://s3cr3t"
    Chat.objects.create(group_id=SITE)
    assert client_of(account()).post("/chat/", {"hour": 5}).status_code == 403
    operator = client_of(account(is_superuser=True))
    for form in ({"hour": 6}, {"do": "disconnect"}, {"do": "test"}):
        operator.post("/chat/", form)
    send_due(chat_way)
    assert (Chat.objects.get().hour, "s3cr3t" in operator.get("/chat/").text) == (6, False)
    [found] = findings.of_deliveries(report.read_deliveries())
    assert (found.verdict, "cannot use this address" in found.text) == ("FAULT", True)
