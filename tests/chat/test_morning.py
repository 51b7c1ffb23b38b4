from datetime import timedelta

import pytest

from game import addresses, clock, days
from game.chat import posts
from game.chat.models import SITE, Chat
from game.club.models import Club
from game.outbox.models import Message
from game.outbox.queueing import queue
from leaderboard.chat import morning
from leaderboard.models import Group
from tests.leaderboard.groups.club import joined, set_season
from tests.leaderboard.world import client_of, guest, play, win

WAITING = "Today’s deal is waiting for you."


@pytest.fixture
def owner(wait, service):
    return guest("Owner")


@pytest.fixture
def group(owner):
    """It is Thursday, and three have played."""
    client_of(owner).post("/groups/", {"name": "Card club", "own_name": owner.name})
    group = Group.objects.get()
    Chat.objects.create(group_id=group.pk, address="https://hooks.slack.com/services/a/b/c", language="en")
    ann, bob, cas = joined(group, "Ann", "Bob", "Cas")
    win(ann, 61_000)
    play(bob, 12)
    play(cas, 30)
    return group


def posted():
    """The texts that the job queues now."""
    messages = [morning.write(chat, days.today()) for chat in morning.chats_due(days.today())[0]]
    queue(filter(None, messages))
    return [message.text for message in messages if message]


def test_the_post_goes_once_at_eight_and_reads_like_the_summary_to_paste(group, owner, wait):
    play(guest("Stranger"), 40)
    wait(hours=19, minutes=59)
    assert (posted(), morning.chats_due(days.today())[1]) == ([], clock.now() + timedelta(minutes=1))
    wait(minutes=1)
    [text] = posted()
    assert text.splitlines() == [
        "Card club · Canfield Daily",
        "17 June 2027 · First solve",
        "",
        "1. Ann · 1:01.0",
        "Not solved: Cas 30/52, Bob 12/52",
        "",
        "Points so far, week 24 of 2027",
        "1. Ann · 100",
        "2. Cas · 30",
        "3. Bob · 12",
        "",
        WAITING,
    ]
    assert posted() == []
    assert f"{text}\n\nhttp://testserver/" in client_of(owner).get(f"/leaderboard/2027-06-17/?group={group.key}").text


def test_a_late_post_is_dropped_and_the_hour_can_be_chosen(group, wait):
    wait(hours=22)
    assert posted() == []
    Chat.objects.update(hour=10, language="nl")
    assert "Niet opgelost: Cas 30/52" in posted()[0]


def test_monday_names_the_winner_of_the_week(group, wait):
    wait(days=3, hours=20)
    [text] = posted()
    assert "Nobody played.\n\nFinal points, week 24 of 2027\n1. Ann · 100" in text
    assert text.endswith(f"🏆 Winner of week 24 of 2027: Ann\n{WAITING}")
    wait(days=1)
    assert "🏆" not in posted()[0]


def test_a_season_gets_its_champion_once(group, owner, wait):
    set_season(owner, group, -1, 0)
    wait(hours=20)
    assert "🏆 Champion of 16 – 17 June 2027: Ann" in posted()[0]
    wait(days=1)
    [text] = posted()
    assert ("🏆" in text, "Points so far, week 24" in text) == (False, True)


def test_a_site_without_a_club_posts_everybody_in_its_own_language(wait, settings):
    settings.CANFIELD_CHAT_URL = "json://127.0.0.1/"
    Club.objects.update_or_create(id=1, defaults={"language": "nl"})
    morning.store_site_chat()
    win(guest("Ann"), 61_000)
    play(guest("Bob"), 12)
    wait(hours=20)
    assert "1. Ann · 1:01,0\nNiet opgelost: Bob 12/52" in posted()[0]


def test_a_site_without_a_club_counts_those_whom_it_does_not_name(wait, settings):
    settings.CANFIELD_CHAT_URL = "json://127.0.0.1/"
    morning.store_site_chat()
    for home in range(10, 23):
        play(guest(f"Ann{home}"), home)
    wait(hours=20)
    assert "Ann13 13/52, and 3 more\n\nPoints so far" in posted()[0]


@pytest.mark.parametrize(("host", "linked"), [("127.0.0.1", "127.0.0.1"), ("::1", "[::1]"), ("0.0.0.0", "192.0.2.7")])
def test_a_chat_from_the_settings_links_to_where_the_server_listens(settings, monkeypatch, host, linked):
    settings.CANFIELD_CHAT_URL = "json://127.0.0.1/"
    monkeypatch.setattr(addresses, "network_host", lambda: "192.0.2.7")
    monkeypatch.setattr(posts, "_own_origin", "")
    posts.note_listening_at(host, 8000)
    assert posts.origin_for(Chat(group_id=SITE)) == f"http://{linked}:8000"


def test_a_new_site_does_not_begin_by_posting_that_nobody_played(wait, settings):
    settings.CANFIELD_CHAT_URL = "json://127.0.0.1/"
    wait(hours=21)
    morning.store_site_chat()
    assert posted() == []


def test_a_site_without_chats_has_nothing_coming(wait):
    assert morning.chats_due(days.today()) == ([], None)


def test_an_announcement_finds_the_chat_of_its_group_and_the_clubs_is_the_sites(group):
    club, other = Group.objects.create(name="Club", is_club=True), Group.objects.create(name="Other")
    own, site = Chat.objects.get(), Chat.objects.create(group_id=SITE, address="a")
    for key, group_id in {"own": group.pk, "club": club.pk, "site": None, "other": other.pk, "off": None}.items():
        until = clock.now() + timedelta(hours=1)
        posts.announce(key, "%(name)s won", {"name": "Ann"}, "/", group_id=group_id, until=until)
    posts.withdraw("off")
    assert set(Message.objects.values_list("key", "recipient_id", "text")) == {
        ("own", own.pk, "Ann won"),
        ("club", site.pk, "Ann won"),
        ("site", site.pk, "Ann won"),
    }
