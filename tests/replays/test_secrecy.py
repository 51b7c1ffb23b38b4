"""Walks every route and every message, looking for what a player must not know yet.

Yesterday's daily (not yet closed), today's, a running race, cup and duel all have the same deck here, and tomorrow's
has another. A rival has won all five. The spy has drawn once in each; the stranger has seen no card at all. The rival
has also won a recording and a challenge that still wait, and the round of an open cup that the spy has yet to play.
"""

import itertools
import json
import re
from datetime import timedelta
from types import SimpleNamespace

import pytest

from game import engine
from tests.cups.served import make_cup, skip
from tests.duels import duel_socket as duels
from tests.races.room_socket import RoomSocket, begin, gather, skip_countdown
from tests.replays import surface
from tests.support.vectors import WINS

DEAL = 13
DECK = engine.numbered_deck(DEAL)
SEEN_AFTER_DRAWING = set(DECK[12:21])

CARD = re.compile(r"(?<![\w%])[A2-9TJQK][CDHS]\b")
# Moves between columns look like numbers. No win does without the others.
MOVE = re.compile(r"(?<![\w%])(?:[RW][F1-4]|[1-4]F)\b")
VERDICT = re.compile(r'"(?:verdict|solution|searching)":\s*[^n\s]')
# Its pictures are of a made-up game.
GUIDE = "/how-to-play/"
# These go last, since they end the spy's access.
PARTINGS = re.compile("leave|logout|delete")
UNASKED = {"/ws/play/": [], "/ws/live/": ["crowd", "standings", "changed", "news"], "/ws/duel/": ["duel|idle"]}

PLANT_THE_DECK = f"""
from datetime import timedelta
from game import days
from game.models import DailyDeal
deck, solution = {engine.format_deck(DECK)!r}, {" ".join(WINS[DEAL])!r}
DailyDeal.objects.filter(day__range=(days.today(), days.today() + timedelta(1))).update(deck=deck, solution=solution)
DailyDeal.objects.filter(day=days.today() + timedelta(2)).update(deck={engine.format_deck(DECK[::-1])!r})
"""
PLANT_IN_THE_ROOM = f"""
from game.races.models import Room
Room.objects.update(next_deck={engine.format_deck(DECK)!r}, next_solution={" ".join(WINS[DEAL])!r})
"""
PLANT_IN_THE_CUPS = f"""
from game.cups.models import Round
Round.objects.update(deck={engine.format_deck(DECK)!r}, solution={" ".join(WINS[DEAL])!r})
"""


def leaks(text, seen):
    return sorted(set(CARD.findall(text)) - seen) + MOVE.findall(text) + VERDICT.findall(text)


@pytest.fixture
def world(server):
    spy, rival, stranger = server.player(), server.player(), server.player()
    group_path = spy.post("/groups/", {"name": "Family", "own_name": "Olga"}).headers["Location"]
    invitation = re.search(r"/groups/join/(\w+)/", spy.get(group_path).text)[1]
    rival.post(f"/groups/join/{invitation}/", {"name": "Rival"})
    server.shell(PLANT_THE_DECK + duels.STOCK_THE_DECK)
    days = [(server.now() + timedelta(days=ahead)).date().isoformat() for ahead in range(3)]
    own_runs, rival_runs = [], []

    def both_play(deal):
        rival_runs.append(rival.win(deal, WINS[DEAL])["run"])
        own_runs.append(spy.win(deal, [engine.DRAW])["run"])

    terms = {"first_day": days[0], "last_day": days[2], "board": "first"}
    season_path = spy.post(f"{group_path}seasons/new/", terms).headers["Location"]
    both_play(days[0])
    server.set_clock(server.now().replace(hour=0, minute=1) + timedelta(days=1))
    both_play(days[1])
    organiser = server.player()
    cups = [make_cup(server, organiser, rounds=1, minutes=60, days=days_open) for days_open in (0, 2)]
    for player, cup in itertools.product((organiser, spy, rival), cups):
        player.post(f"/api{cup}enter/")
    server.shell(PLANT_IN_THE_CUPS)
    skip(server, minutes=10)
    rival.post(f"/api{cups[1]}sit/")
    skip(server, seconds=5)
    cup_deals = [rival.get(f"/api{cup}").json()["deal"] for cup in cups]
    both_play(cup_deals[0])
    rival_runs.append(rival.win(cup_deals[1], WINS[DEAL])["run"])

    (host,) = gather(server.player())
    server.shell(PLANT_IN_THE_ROOM)
    host.ask("limit", minutes=30)
    racers = [host, RoomSocket(spy, host.code), RoomSocket(rival, host.code)]
    race = begin(racers)
    skip_countdown(server)
    both_play(race)

    rival_duelist, duel_deals = duels.DuelSocket(rival), []
    for request, seconds in (("find", 330), ("find", 0), ("challenge", 0)):
        duel_deals.append(duels.begin(server, rival_duelist, request=request))
        duels.skip(server, seconds)
        rival_runs.append(rival.win(duel_deals[-1], WINS[DEAL])["run"])
        rival_duelist.until_phase("ended")
    assert duels.begin(server, duels.DuelSocket(spy)) == duel_deals[0]
    own_runs.append(spy.win(duel_deals[0], [engine.DRAW])["run"])
    recording = rival_runs[-len(duel_deals)]

    runs = own_runs + rival_runs
    values = {
        "day": (*days, "today", race),
        "deal": (*days, "today", race, *duel_deals, *cup_deals),
        "period": ("week", "month"),
        "rematch": duel_deals,
        **dict.fromkeys(["run", "run_key"], runs),
        **dict.fromkeys(["player_id", "object_id", "content_type_id", "id"], (racers[2].id,)),
        "code": [host.code],
        "cup_key": [cup.split("/")[-2] for cup in cups],
        "puzzle_key": [spy.get("/api/puzzles/").json()["daily"]["key"]],
        "key": [group_path.split("/")[-2]],
        "invitation": [invitation],
        "season_id": [season_path.split("/")[-2]],
        "ghost_id": ["leader", "best", f"friend-{racers[2].id}", *(f"shared-{run}" for run in rival_runs)],
        "action": [engine.UNDO, engine.FINISH],
        "seq": [2],
        "tried": [[engine.DRAW]],
        "moves": [0, 1],
        **dict.fromkeys(["ready", "take_up", "given", "away", "goes_on"], (True,)),
        "player": [None, racers[2].id],
        "new_run": [None, *rival_runs[:1]],
        "level": ("easy",),
        **dict.fromkeys(["away_ms", "at_ms", "age_ms", "elapsed_ms"], (1000,)),
        "tab": ["first"],
        "rules": ["draw-one"],
        "news": [["duel-result:1", f"duel-rematch:{race}"]],
        "minutes": [5],
        "month": sorted({day[:7] for day in days}),
        "app_label": ["game"],
        "url": ["game/dailydeal/"],
        "language": ["nl"],
        **dict.fromkeys(["version", "uidb36", "secret"], ("x",)),
    }
    return SimpleNamespace(**locals())


def without_other_puzzles(path, response):
    """A puzzle shows all of its deck, which must not be a secret one."""
    if not path.startswith("/api/puzzles/") or response.status != 200:
        return response
    puzzles = response.json().get("puzzles", [response.json()])
    return response._replace(text=json.dumps([each for each in puzzles if tuple(each["deck"]) in (DECK, DECK[::-1])]))


def walk_http(player, values, after_change=lambda: None, before_parting=lambda: None):
    paths = surface.http_paths(values)
    queries = [f"{name}={value}" for name in ("deal", "day") for value in values[name]]
    paths += [f"{path}?{query}" for path in ("/", "/api/deal/", "/api/visit/") for query in queries]
    paths += [f"{path}?board=first" for path in paths if "leaderboard/" in path and "admin" not in path]
    paths += [f"/leaderboard/{day}/?group={key}" for day in values["day"] for key in values["key"]]
    paths += [f"{path}?format=csv" for path in paths if "/seasons/" in path]
    for path in paths:
        response = without_other_puzzles(path, player.get(path, {"Accept": "text/html"}))
        # A picture's compressed bytes spell every card by chance.
        yield path, response._replace(text="") if response.headers["Content-Type"] == "image/png" else response
    after_change()
    for path in itertools.filterfalse(PARTINGS.search, paths):
        yield path, (response := player.post(path))
        if response.status not in (403, 404, 405) and not path.startswith("/admin/"):
            after_change()
    before_parting()
    for path in filter(PARTINGS.search, paths):
        yield path, player.post(path)


def walk_sockets(player, values, *, never_opening=(), before_change=lambda: None):
    """Gives each request with all that came up to its reply, and each socket's first unasked messages."""
    for path, requests in surface.sockets(values):
        address = f"{path}?with=changes,crowd,news&idle&deal={values['rematch'][0]}"
        with player.socket(address) as socket:
            for kind in UNASKED.get(path, ["room|cup"]):
                with player.socket(address) as listener:
                    yield {"type": kind}, socket_text(listener, until=kind)
            for request in requests:
                # Giving up ends the duel, and so its secret. Its messages are those of any other end.
                if path == "/ws/duel/" and request["type"] == "give_up":
                    continue
                # So does taking the challenge, whose run is over within a second.
                if request["type"] == "accept" and request["deal"] == values["rematch"][-1]:
                    continue
                if request["type"] != "ping" and not (
                    request["type"] == "open" and request.get("deal") in never_opening
                ):
                    before_change()
                    socket.send(request)
                socket.send({"type": "ping"})
                yield request, socket_text(socket, until="pong")


def socket_text(socket, until):
    messages = [socket.receive()]
    while not re.fullmatch(until, messages[-1]["type"]):
        messages.append(socket.receive())
    return json.dumps(messages)


def without_own_state(text):
    """The table's socket must carry its run's cards, so that Resume works at once and offline."""
    messages = [message for message in json.loads(text) if message["type"] != "state"]
    return json.dumps([message | {"state": None} for message in messages])


def shown_in_a_pause(world):
    """A player who has won today's deal, and left a second try, pauses a third. Any card is then one too many."""
    player, today = world.server.player(), world.days[1]
    won = player.win(today, WINS[DEAL])["run"]
    with player.socket() as table:
        table.open(today)
        runs = [won]
        for _try in range(2):
            runs.append(table.restart()["run"])
            table.play([engine.DRAW])

    def pause():
        """A request may have resumed the run, turned to another, or closed the player's sockets."""
        with player.socket() as table:
            run = table.open(today)
            while not run["ranked"] or run["status"] == "won":
                run = table.restart()
            assert run["paused"] or table.ask({"type": "pause", "run": run["run"]})["paused"]

    found = []
    values = world.values | dict.fromkeys(["day", "deal"], (today,)) | dict.fromkeys(["run", "run_key"], runs)
    values["ghost_id"] = ["leader", "best", *(f"shared-{run}" for run in runs)]
    for request, text in walk_sockets(player, values, before_change=pause):
        if request["type"] != "winnable_deal":
            found += [(request, leak) for leak in leaks(without_own_state(text), set())]
    pause()
    for path, response in walk_http(player, values, after_change=pause):
        if path != GUIDE:
            found += [(path, card) for card in CARD.findall(response.text)]
    return found


def test_no_route_or_message_gives_away_an_open_paused_or_future_daily_or_a_contest(world):
    found, showed_cards, onlooker = [], set(), world.server.player()

    def check_secrets_hold(runs=world.rival_runs):
        assert [onlooker.get(f"/replay/{run}/").status for run in runs] == [404] * len(runs)

    # Opening a daily is how a player comes to see its first cards, so the stranger leaves that to the spy.
    for player, seen, never_opening in (
        (world.stranger, set(), (*world.days[:2], "today")),
        (world.spy, SEEN_AFTER_DRAWING, ()),
    ):
        for request, text in walk_sockets(player, world.values, never_opening=never_opening):
            if request["type"] in ("hint", "advise"):
                text = MOVE.sub("", text, count=1)  # The plain hint, which knows only what the player has seen.
            if request["type"] != "winnable_deal":
                found += [(request, leak) for leak in leaks(text, seen)]
            if request.get("run") in world.rival_runs:
                # A game that was kept for someone else is refused before its run is looked for.
                code = "other_player" if request.get("player") else "not_found"
                assert f'"code": "{code}"' in text, request
            if CARD.search(text):
                showed_cards.add(request["type"])
        for path, response in walk_http(player, world.values, before_parting=check_secrets_hold):
            assert response.status < 500, path
            if path != GUIDE:
                found += [(path, leak) for leak in leaks(response.text, seen)]
            if CARD.search(response.text):
                showed_cards.add(path)
    assert not found
    assert showed_cards >= {"open", "act", "/profile/download/", *(f"/api/replay/{run}/" for run in world.own_runs)}

    assert not shown_in_a_pause(world)

    # The secrets held all along, and the same search finds them once they are out. The spy's deletion ended their duel.
    check_secrets_hold([run for run in world.rival_runs if run != world.recording])
    world.server.set_clock(world.server.now() + timedelta(minutes=30))
    assert set(leaks(onlooker.get(f"/replay/{world.rival_runs[0]}/").text, set())) > set(DECK)


def test_a_new_parameter_or_field_must_be_given_values():
    with pytest.raises(AssertionError, match="no values"):
        surface.http_paths({})
    with pytest.raises(AssertionError, match="no values"):
        list(surface.sockets({}))
