"""Draw one on the real server: a second game of each numbered deal."""

import secrets

import pytest

from game import engine
from tests.pages.visiting import visit

DECK = engine.numbered_deck(4210)
DRAW_ONE = {"type": "open", "deal": 4210, "rules": "draw-one"}


@pytest.fixture
def player(shared_server):
    return shared_server.player()


def test_a_draw_turns_one_card_and_shows_no_other(player):
    with player.socket() as socket:
        assert socket.ask(DRAW_ONE)["rules"] == "draw-one"
        assert socket.play(["D", "D"])["view"]["waste"] == {"count": 2, "top": [DECK[19]]}
    with player.socket() as socket:
        assert socket.ask(DRAW_ONE)["seen"][18:21] == [*DECK[18:20], None]


def test_the_two_games_of_a_deal_leave_each_other_alone(player):
    with player.socket() as socket:
        classic = socket.open(4210)
        socket.act("D")
        socket.ask({"type": "pause", "run": classic["run"]})
        first = socket.ask(DRAW_ONE)
        second = socket.restart()
        assert (classic["rules"], first["seq"], second["rules"]) == ("classic", 0, "draw-one")
        assert socket.ask(DRAW_ONE)["run"] == second["run"]
        resumed = socket.ask(DRAW_ONE | {"rules": "classic"})
        assert (resumed["run"], resumed["paused"], resumed["view"]["waste"]["count"]) == (classic["run"], True, 3)
    assert [run["rules"] for run in player.get("/profile/download/").json()["runs"]] == ["classic", *["draw-one"] * 2]


def test_a_run_from_offline_keeps_its_rules(player):
    with player.socket() as socket:
        classic = socket.open(4210)
        socket.ask(DRAW_ONE | {"type": "offline_run", "run": secrets.token_hex(8)})
        assert socket.act("D")["view"]["waste"]["count"] == 1
        assert socket.open(4210)["run"] == classic["run"]


@pytest.mark.parametrize(("deal", "rules"), [("daily", "draw-one"), (4210, "draw-two"), (4210, ""), (4210, 1)])
def test_other_rules_are_refused_and_start_nothing(player, deal, rules):
    with player.socket() as socket:
        assert socket.ask({"type": "open", "deal": deal, "rules": rules})["code"] == "bad_request"
    assert "runs" not in player.get("/profile/download/").json()


def test_the_page_offers_the_rules_of_its_address_or_of_the_unfinished_game(player):
    assert visit(player, "?deal=4210")["offer"]["rules"] == "classic"
    assert visit(player, "?deal=4210&rules=draw-one")["offer"]["rules"] == "draw-one"
    assert "Draw one is for numbered deals" in visit(player, "?day=today&rules=draw-one")["problem"]
    assert player.get("/api/deal/?deal=%2F%3Fdeal%3D7%26rules%3Ddraw-one").json()["rules"] == "draw-one"
    assert player.get("/api/deal/?deal=7&rules=draw-two").status == 400
    with player.socket() as socket:
        socket.ask(DRAW_ONE)
    assert visit(player)["offer"].items() >= {"deal": 4210, "rules": "draw-one"}.items()
