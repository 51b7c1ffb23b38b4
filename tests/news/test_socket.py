from game.players.cookie import COOKIE_NAME
from tests.live.listening import until
from tests.news.planting import plant

NEWS = "/ws/live/?with=news&without=standings"


def types_before_pong(socket):
    socket.send({"type": "ping"})
    return list(iter(lambda: socket.receive()["type"], "pong"))


def test_only_a_socket_that_asks_gets_news_and_seeing_it_tells_the_others(shared_server):
    me = shared_server.player()
    deal = plant(shared_server, me.cookies[COOKIE_NAME], "decided(me, rival).duelist.duel.deal")
    with me.socket("/ws/live/?with=changes,crowd") as released, me.socket(NEWS) as one, me.socket(NEWS) as other:
        message = one.receive()
        (item,) = message["items"]
        assert item == {
            "id": item["id"],
            "text": "Zoë beat your recording",
            "link": f"/duels/{deal}/",
            "action": "View",
        }
        assert other.receive()["items"] == [item]

        seen = {"type": "seen", "news": [item["id"]]}
        assert "news" not in types_before_pong(released)
        assert released.ask(seen)["code"] == "bad_request"
        assert one.ask({"type": "seen", "news": [1]})["code"] == "bad_request"
        one.send(seen)
        one.receive("ok")
        until(other, "news", lambda message: not message["items"])
        assert "standings" not in types_before_pong(other)


def test_a_visitor_who_has_become_a_player_says_so_on_the_same_socket(shared_server):
    visitor = shared_server.player()
    with visitor.socket("/ws/live/?with=crowd") as live, visitor.socket(NEWS) as news, visitor.socket() as table:
        assert live.receive("you")["id"] is None
        player = table.open(13)["player"]
        live.send({"type": "identify"})
        assert live.receive("you")["id"] == player
        live.receive("ok")
        assert news.ask({"type": "identify"})["code"] == "bad_request"


def test_news_needs_no_cookie(shared_server):
    with shared_server.player(cookies={"none": ""}).socket(NEWS) as socket:
        assert socket.receive()["items"] == []
        socket.send({"type": "seen", "news": ["duel-result:1"]})
        assert socket.receive("ok", "error") == {"type": "ok"}
