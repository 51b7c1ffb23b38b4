import asyncio
import json
import re
import time
from types import SimpleNamespace

from channels.layers import InMemoryChannelLayer

from game import clock, days
from game.realtime import feed
from game.realtime.feed import Frame, Viewer
from leaderboard.live import crowd, playing
from leaderboard.live.neighbours import SHOWN, Neighbours
from leaderboard.live.playing import CardCounts, NowPlaying
from leaderboard.models import Group, Membership
from tests.leaderboard.world import guest, start
from tests.live.listening import names_in, until
from tests.support import realtime
from tests.support.realtime import own_services

SERVICES = own_services()


def test_players_see_who_is_near_with_their_group_first_until_those_leave(server):
    solution = server.daily()["solution"]
    me, friend = server.player(), server.player()
    group = me.get(me.post("/groups/", {"name": "Family", "own_name": "Olga"}).headers["Location"])
    friend.post(re.search(r"/groups/join/\w+/", group.text)[0], {"name": "Friend"})
    friend.post("/api/name/", {"name": "Friend"})
    tables = [player.socket() for player in (me, friend, *(server.player() for _ in range(10)))]
    for table in tables:
        table.open("daily")
    view = tables[1].play(solution[:-3])["view"]
    elsewhere = server.player().socket()
    elsewhere.open(13)

    with me.socket("/ws/live/?with=crowd") as socket:
        you = socket.receive("you")["id"]
        seen = socket.receive("crowd")
        assert (seen["playing"], len(seen["near"])) == (12, SHOWN)
        others = [row for row in seen["near"] if row["player"] != you]
        progress = {"home": sum(view["foundations"].values()), "reserve": view["reserve"]["count"]}
        assert others[0] == {"player": others[0]["player"], "name": "Friend", "friend": True, **progress}
        assert {(row["home"], row["friend"]) for row in others[1:]} == {(1, False)}

        tables[1].play(solution[-3:])
        tables[2].close()
        tables[3].open(13)
        assert "Friend" not in names_in(until(socket, "crowd", lambda message: message["playing"] == 9)["near"])


def test_the_nearest_are_chosen_from_any_crowd():
    players = {player: CardCounts(player % 50 + 1, 0) for player in range(5000)}
    assert [players[player].home for player in Neighbours(players).near(20, frozenset())] == [20] * SHOWN
    few = {1: CardCounts(3, 9), 2: CardCounts(30, 0), 3: CardCounts(11, 5), 4: CardCounts(50, 0)}
    assert Neighbours(few).near(10, frozenset({4, 99})) == [4, 3, 1, 2]


class Run:
    def __init__(self, player_id, home=1):
        self.player_id, self.deal, self.won = player_id, days.today().isoformat(), False
        self.progress, self.paused = (home, 13), False


def test_a_tab_left_open_stops_counting_and_two_tabs_count_once(monkeypatch):
    now, site = time.monotonic(), NowPlaying(own_services())
    for tab, (player, ago) in enumerate([(1, 0), (1, 5), (2, playing.IDLE_SECONDS + 1)]):
        monkeypatch.setattr(time, "monotonic", lambda ago=ago: now - ago)
        site.note(tab, Run(player))
    monkeypatch.undo()
    assert site.everyone() == ({1: CardCounts(1, 13)}, 0)


def test_what_a_worker_hears_of_another_does_not_grow_with_its_players():
    async def run():
        layer = InMemoryChannelLayer()
        workers = [own_services(layer), own_services(layer)]
        busy, quiet = map(NowPlaying, workers)
        for player in range(1, 5001):
            busy.note(player, Run(player, home=player % 50 + 1))
        quiet.note("tab", Run(1))
        for worker in workers:
            worker.scheduler.start()
        await realtime.until(lambda: quiet.everyone().unnamed and len(quiet.everyone().known) > 1)
        return quiet.everyone()

    known, unnamed = asyncio.run(run())
    assert (len(known), len(known) + unnamed) == (50 * playing.NAMED_PER_CARDS_HOME, 5000)
    assert {progress.home for progress in known.values()} == {*range(1, 51)}


def test_a_friend_whom_another_worker_does_not_name_is_shown_from_their_run(today):
    me, friend, paused, stranger = guest("Me"), guest("Friend"), guest("Paused"), guest("Stranger")
    group = Group.objects.create(name="Family")
    for player in (me, friend, paused):
        Membership.objects.create(group=group, player=player)
    start(friend, cards_home=9, reserve_left=4, active_at=clock.now())
    start(paused, stops_at_ms=5, active_at=clock.now())
    start(stranger, active_at=clock.now())
    reads = {crowd.read_friends: crowd.read_friends({me.pk}), crowd._read_names: {friend.pk: "Friend"}}
    reads[crowd.read_progress] = crowd.read_progress({me.pk, friend.pk, paused.pk})

    async def read(query, *_arguments):
        return reads[query]

    async def broadcast():
        services, viewer = own_services(), SlowViewer()
        services.read, viewer.player_id = read, me.pk
        services.scheduler.spawn = lambda work: work.close()
        viewer.reading.set()
        everyone = crowd.Crowd(services, SimpleNamespace(everyone=lambda: playing.PlayersNow({}, 700)))
        everyone.follow(viewer, None)
        await everyone.refresh()
        await asyncio.sleep(0)
        return json.loads(viewer.received[0])

    near = [{"player": friend.pk, "name": "Friend", "friend": True, "home": 9, "reserve": 4}]
    assert asyncio.run(broadcast()) == {"type": "crowd", "playing": 700, "near": near}
    assert reads[crowd.read_progress].keys() == {friend.pk}


class SlowViewer(Viewer):
    """Takes each message only when it is allowed to."""

    is_open = True

    def __init__(self):
        super().__init__(SERVICES)
        self.received, self.reading = [], asyncio.Event()

    async def send(self, text):
        await self.reading.wait()
        self.received.append(text)


def test_a_state_that_could_be_sent_at_once_does_not_overtake_one_that_waits():
    async def broadcast():
        viewer = SlowViewer()
        viewer._send_at_once = lambda text: text != "behind" and not viewer.received.append(text)
        for text in ("first", "behind", "newest"):
            viewer.show("standings", Frame(text, text))
            await asyncio.sleep(0)
        viewer.reading.set()
        await asyncio.sleep(0)
        return viewer.received

    assert asyncio.run(broadcast()) == ["first", "behind", "newest"]


def test_a_slow_viewer_gets_the_newest_state_and_no_backlog():
    async def broadcast():
        slow, quick = SlowViewer(), SlowViewer()
        quick.reading.set()
        for state in [*range(100), 99]:
            for viewer in (slow, quick):
                viewer.show("standings", Frame(str(state), str(state)))
            await asyncio.sleep(0)
        slow.reading.set()
        await asyncio.sleep(0)
        return slow.received, quick.received

    assert asyncio.run(broadcast()) == (["0", "99"], [str(state) for state in range(100)])


def test_a_message_is_encoded_once_however_many_viewers_get_it(monkeypatch):
    encodings = []

    async def read(query, *arguments):
        return {1: "Ann"}

    async def broadcast():
        services = own_services()
        services.read, services.scheduler.spawn = read, lambda work: work.close()
        site = NowPlaying(services)
        site.note("tab", Run(1))
        everyone, viewers = crowd.Crowd(services, site), [SlowViewer() for _ in range(500)]
        for viewer in viewers:
            viewer.reading.set()
            everyone.follow(viewer, None)
        await everyone.refresh()
        await asyncio.sleep(0)
        return [viewer.received for viewer in viewers]

    monkeypatch.setattr(feed, "encode", lambda message: encodings.append(message) or "encoded")
    assert asyncio.run(broadcast()) == [["encoded"]] * 500
    assert len(encodings) == 1
