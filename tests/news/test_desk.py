import json
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.duels import news, notices
from game.duels.models import Duel, DuelOutcome, DuelSearch
from game.models import Player
from game.news import limits
from game.news.desk import SEEN_TOPIC, NewsDesk
from game.news.models import SeenItem
from game.players.handshake import Handshake
from game.players.visitor import Visitor
from game.realtime.feed import Viewer
from game.refusals import Unavailable
from leaderboard.accounts.merging import adopt_guest
from tests.leaderboard.world import account, client_of, downloaded, guest, visitor_of
from tests.news.happenings import decided, rematch, took_part
from tests.support.realtime import own_services

pytestmark = pytest.mark.django_db


class Tab(Viewer):
    def __init__(self, services, language):
        super().__init__(services)
        self.handshake = Handshake(None, None, "", language)
        self.messages = []

    def push(self, topic, text):
        self.messages.append(json.loads(text))

    def listed(self, field="text", of="items"):
        return [entry[field] for entry in self.messages[-1][of]]


class Site:
    """A desk whose turns are taken by hand, with its queries on the test's own connection."""

    def __init__(self):
        self.services = own_services()
        self.services.read = self.services.write = lambda job, *arguments: sync_to_async(job)(*arguments)
        self.services.scheduler.spawn = lambda work: work.close()
        self.desk = NewsDesk(self.services, [news.Results(), news.Challenges()], [news.Searching()])

    def open(self, player=None, language="en", visitor=None):
        tab = Tab(self.services, language)
        visitor = visitor_of(player) if player else visitor
        self.desk.add(tab, visitor)
        return tab

    def turn(self, *changed, topic=notices.CHANGED):
        if changed:
            self.services.bus._deliver({"topic": topic, "notice": {"players": [player.pk for player in changed]}})
        self.services.bus._deliver({"topic": notices.SEARCHING, "notice": {}})
        with CaptureQueriesContext(connection) as queries:
            async_to_sync(self.desk.refresh)()
        return len(queries)

    def reread(self):
        self.desk._reread_at = 0
        return self.turn()

    def see(self, tab, ids):
        async_to_sync(self.desk.mark_seen)(tab, ids)


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(NewsDesk, "reread_seconds", float("inf"))
    return Site()


@pytest.mark.parametrize(
    ("how", "english", "dutch"),
    [
        ({"result": "lost"}, "Zoë beat your recording", "Zoë heeft je opname verslagen"),
        ({"result": "won"}, "Your recording held against Zoë", "Je opname hield stand tegen Zoë"),
        ({"result": "drawn"}, "Zoë drew with your recording", "Zoë speelde gelijk tegen je opname"),
        (
            {"result": "lost", "is_challenge": True},
            "Zoë took your challenge and won",
            "Zoë nam je uitdaging aan en won",
        ),
        ({"result": "won", "against": "live"}, "You won your duel with Zoë", "Je won je duel tegen Zoë"),
    ],
)
def test_a_result_is_told_to_its_player_alone_in_each_tabs_language(site, how, english, dutch):
    me, rival = guest(), guest("Zoë")
    outcome = decided(me, rival, **how)
    decided(rival, me, is_news=False)
    tabs = [site.open(me), site.open(me, "nl"), site.open(rival), site.open()]
    site.turn()
    assert [tab.listed() for tab in tabs] == [[english], [dutch], [], []]
    assert tabs[0].listed("link") == [f"/duels/{outcome.duelist.duel.deal}/"]


def test_a_name_is_text_and_a_banned_or_deleted_one_is_left_out(site):
    me, banned, deleted = guest(), guest("Rude"), guest("Gone")
    for rival in (guest("100%s %(name)s"), banned, deleted):
        decided(me, rival)
    rematch(banned, me)
    Player.objects.filter(pk=banned.pk).update(banned=True)
    deleted.delete()
    tab = site.open(me)
    site.turn()
    assert tab.listed() == ["You lost a duel while you were away"] * 2 + ["100%s %(name)s beat your recording"]


@pytest.mark.parametrize("happen", [decided, lambda me, rival: rematch(rival, me)], ids=["result", "rematch"])
def test_news_is_sent_until_it_is_seen_and_then_leaves_every_tab(site, happen):
    me, rival = account(), guest()
    first, rivals = site.open(me), site.open(rival)
    site.turn()
    happen(me, rival)
    site.turn(me)
    second = site.open(me)
    site.turn()
    (item,) = first.listed("id")

    site.see(rivals, [item])
    site.see(first, ["duel-result:x", "duel-result:" + "9" * 30, "", "\0"])
    site.turn(me)
    assert second.listed("id") == [item]

    for _twice in range(2):
        site.see(first, [item])
    site.turn(me, topic=SEEN_TOPIC)
    later = site.open(me)
    site.turn()
    assert [tab.listed() for tab in (first, second, later)] == [[], [], []]


def test_a_rematch_is_news_only_while_it_waits_and_its_mark_is_cleared_away(site):
    me, rival = guest(), guest("Zoë")
    rematch(rival, me, waits=timedelta(seconds=-1))
    tab = site.open(me)
    for _round in range(3):
        duel = rematch(rival, me)
        site.turn(me)
        assert tab.listed() == ["Zoë wants a rematch"]
        site.see(tab, tab.listed("id"))
        Duel.objects.filter(pk=duel.pk).update(waits_until=None)
    assert [seen.key for seen in SeenItem.objects.all()] == [duel.deal]


def test_what_was_seen_is_merged_downloaded_and_deleted():
    me, owner = guest(), account()
    for player, key in [(me, "both"), (owner, "both"), (me, "mine")]:
        SeenItem.objects.create(player=player, kind="kind", key=key)
    adopt_guest(owner.user, me.browser)
    assert downloaded(client_of(owner))["news_seen"] == ["kind:both", "kind:mine"]
    owner.delete()
    assert not SeenItem.objects.exists()


def test_the_newest_come_first_and_the_rest_once_those_are_seen(site):
    me = guest()
    for number in range(limits.ITEMS_AT_ONCE + 1):
        decided(me, guest(str(number)))
    tab = site.open(me)
    site.turn()
    assert [int(text.split()[0]) for text in tab.listed()] == list(range(limits.ITEMS_AT_ONCE, 0, -1))
    site.see(tab, tab.listed("id"))
    site.turn(me)
    assert tab.listed() == ["0 beat your recording"]


def test_a_search_calls_everyone_who_is_free_while_it_lasts(site):
    searcher, idle, duelling = guest(), guest(), guest()
    took_part(duelling, lasted_ms=None)
    tabs = [site.open(player) for player in (searcher, duelling, idle, None)]
    search = DuelSearch.objects.create(player=searcher)
    site.turn()
    assert [tab.listed("link", "calls") for tab in tabs] == [[], [], ["/duels/?find"], ["/duels/?find"]]
    search.delete()
    site.turn()
    assert [tab.listed(of="calls") for tab in tabs] == [[]] * 4


def test_nobody_is_called_by_a_challenger_or_by_someone_absent_or_banned(site):
    DuelSearch.objects.create(player=guest(), is_challenge=True)
    DuelSearch.objects.create(player=guest(), present=False)
    DuelSearch.objects.create(player=Player.objects.create(banned=True))
    tab = site.open()
    site.turn()
    assert tab.listed(of="calls") == []


def test_a_newcomer_stores_nothing_and_is_not_called_by_their_own_first_search(site):
    tab = site.open(visitor=Visitor("b" * 32, ""))
    site.turn()
    site.see(tab, ["duel-result:1"])
    assert not Player.objects.exists()

    me = Visitor("b" * 32, "").stored_player()
    DuelSearch.objects.create(player=me)
    site.turn()
    assert tab.messages == [{"type": "news", "items": [], "calls": []}]
    decided(me, guest("Zoë"))
    site.turn(me)
    assert tab.listed() == ["Zoë beat your recording"]


def test_a_turn_costs_one_query_and_a_whole_reading_no_more_for_a_crowd(site):
    assert site.turn() == 0
    costs = []
    for crowd in (1, 30):
        for number in range(crowd):
            player = guest()
            decided(player, guest())
            rematch(guest(), player)
            site.open(player)
            site.open(visitor=Visitor(f"new-{crowd}-{number}", ""))
        site.turn()
        assert site.turn() == 1
        costs.append(site.reread())
    assert costs == [6, 6]


def test_sources_that_have_nothing_for_a_reader_are_not_asked(site):
    decided(guest(), guest())
    rematch(guest(), guest())
    site.turn()
    site.open(guest())
    assert site.turn() == 2


def test_a_missed_notice_or_an_outage_only_delays(site, monkeypatch):
    me = guest()
    tab = site.open(me)
    site.turn()
    decided(me, guest())

    def fail(_source, _players):
        raise Unavailable

    with monkeypatch.context() as patch, pytest.raises(Unavailable):
        patch.setattr(news.Results, "unseen", fail)
        site.turn(me)
    site.turn()
    assert len(tab.listed()) == 1

    DuelOutcome.objects.update(is_news=False)
    site.reread()
    assert tab.listed() == []
