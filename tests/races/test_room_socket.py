from datetime import timedelta

import pytest
from websockets.exceptions import ConnectionClosed

from game import engine
from game.races import limits
from tests.races.room_socket import RoomSocket, begin, gather, make_room, skip_countdown, solution_of
from tests.support.waiting import wait_for


@pytest.fixture(scope="module")
def site(module_serve):
    """Its clock only ever moves forward."""
    return module_serve()


def test_racers_get_one_fresh_deal_and_a_latecomer_watches_their_progress(serve):
    site = serve(shortcuts=())
    ann, bob = gather(site.player(), site.player())
    deal = begin([ann, bob])
    skip_countdown(site)
    first, second = ann.table(), bob.table()
    assert first.state["view"] == second.state["view"]
    assert (first.state["secret"], first.state["hints"]) == (True, False)

    late = RoomSocket(site.player(), ann.code)
    with late.player.socket() as socket:
        assert socket.open(deal)["code"] == "not_found"
    solution = solution_of(site, deal)
    view = first.play(solution[:-5])["view"]
    late.until(lambda _: late.racer(ann)["home"] == sum(view["foundations"].values()))
    assert late.racer(ann)["reserve"] == view["reserve"]["count"]

    won = first.play(solution[-5:])
    bob.until(lambda _: bob.racer(ann)["time_ms"] == won["elapsed_ms"])
    assert bob.ask("give_up") == {"type": "ok"}
    assert [seat["score"] for seat in late.until_phase("waiting")["players"]] == [2, 0, 0]

    rematch = begin([ann, bob, late])
    assert solution_of(site, rematch) != solution


def test_no_move_is_taken_after_the_time_limit_and_the_race_ends_unwatched(site):
    ann, bob = gather(site.player(), site.player())
    begin([ann, bob])
    skip_countdown(site)
    table = ann.table()
    table.act(engine.DRAW)
    for racer in (ann, bob):
        racer.socket.close()
    site.set_clock(site.now() + timedelta(minutes=10, seconds=1))
    assert table.act(engine.DRAW)["message"] == "Time is up."
    wait_for(lambda: bob.player.get(f"/replay/{table.state['run']}/").status == 200)


@pytest.mark.parametrize("request_type", ["give_up", "leave"])
def test_after_giving_up_no_tab_can_move_restart_or_win(site, request_type):
    ann, bob = gather(site.player(), site.player())
    solution = solution_of(site, begin([ann, bob]))
    skip_countdown(site)
    open_tab = ann.table()
    run = open_tab.play(solution[:-1])["run"]
    assert ann.ask(request_type) == {"type": "ok"}

    for tab in (open_tab, ann.table()):
        assert tab.act(solution[-1])["message"] == "You have given up this race."
    open_tab.send({"type": "restart", "run": run})
    assert open_tab.receive()["code"] == "illegal_move"
    bob.ask("give_up")
    bob.until_phase("waiting")
    assert (bob.racer(ann)["gave_up"], bob.racer(ann)["time_ms"]) == (True, None)


def test_a_closed_socket_shows_as_away_and_another_tab_keeps_a_player_present(site):
    ann, bob, cy = gather(site.player(), site.player(), site.player())
    RoomSocket(cy.player, cy.code).socket.close()
    bob.socket.close()
    room = ann.until(lambda room: len(room["players"]) == 3 and not room["players"][1]["present"])
    assert [seat["present"] for seat in room["players"]] == [True, False, True]


def test_bad_requests_are_refused_in_the_players_language_and_the_socket_stays(site):
    ann, bob = gather(site.player(), site.player(headers={"Accept-Language": "nl"}))
    assert ann.ask("shout")["code"] == ann.ask("limit", minutes="long")["code"] == "bad_request"
    assert ann.ask("limit", minutes=10**30)["code"] == "bad_request"
    assert bob.ask("start")["message"] == "Alleen de host kan dat doen."
    assert bob.ask("leave") == {"type": "ok"}
    assert bob.ask("ready")["code"] == "illegal_move"
    assert bob.ask("join") == bob.ask("ready") == {"type": "ok"}
    assert ann.ask("ping") == {"type": "pong"}


def test_a_code_or_link_leads_to_the_room_and_a_wrong_one_is_explained(site):
    player = site.player()
    code = make_room(player, minutes=5)
    for path in (f"/races/{code.lower()}/", f"/races/?code=+{code.lower()}", f"/races/?code={site.url}/races/{code}/"):
        assert player.get(path).headers["Location"] == f"/races/{code}/"
    assert code in player.get("/races/").text
    assert RoomSocket(player, code).room["minutes"] == 5

    missing, malformed = player.get("/races/AAAAAA/"), player.get("/races/?code=%3Cb%3E")
    assert (missing.status, malformed.status, player.post("/races/", {"minutes": "7"}).status) == (404, 400, 400)
    assert "no room with that code" in missing.text and "&lt;b&gt;" in malformed.text
    with player.socket("/ws/races/AAAAAA/") as socket:
        assert socket.receive()["code"] == "not_found"
        with pytest.raises(ConnectionClosed):
            socket.receive()


def test_looking_at_a_link_takes_no_seat(site):
    (ann,) = gather(site.player())
    assert site.player().get(f"/races/{ann.code}/").status == 200
    ann.reconnect()
    assert len(ann.room["players"]) == 1


def test_an_idle_room_expires_by_itself(site):
    player = site.player()
    code = make_room(player)
    site.set_clock(site.now() + limits.IDLE_ROOM_LIFE + timedelta(minutes=5))
    wait_for(lambda: player.get(f"/races/{code}/").status == 404)


def test_a_socket_is_told_when_its_room_is_gone(site):
    (ann,) = gather(site.player())
    site.shell(f"from game.races.models import Room; Room.objects.filter(code={ann.code!r}).delete()")
    assert ann.socket.receive("expired") == {"type": "expired"}
    assert ann.ask("ready")["code"] == "not_found"


def test_watchers_are_limited_but_a_player_with_a_seat_always_gets_in(serve):
    site = serve(limits=True)
    (host,) = gather(site.player())
    others = [
        site.player().socket(f"/ws/races/{host.code}/") for _ in range(limits.SEATS - 1 + limits.WATCHERS_PER_ROOM)
    ]
    assert {socket.receive()["type"] for socket in others} == {"you"}
    assert site.player().socket(f"/ws/races/{host.code}/").receive()["code"] == "rate_limited"
    host.reconnect()
    assert len(host.room["players"]) == limits.SEATS
