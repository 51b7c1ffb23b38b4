import re
from datetime import timedelta

from tests.pages.visiting import visit
from tests.support.vectors import WINS

COUNT_ROWS = (
    "from django.apps import apps; print([m.objects.count() for m in apps.get_models() if m.__name__ != 'Lease'])"
)


def test_loading_pages_stores_no_row(server):
    before = server.shell(COUNT_ROWS)
    player = server.player()
    paths = ("/", "/?deal=4210", "/leaderboard/", "/api/leaderboard/today/", "/profile/", "/races/")
    assert {player.get(path).status for path in paths} == {200}
    with player.socket() as socket, player.socket("/ws/live/") as live:
        assert socket.ask({"type": "ping"})["type"] == "pong"
        live.receive("standings")

    assert server.shell(COUNT_ROWS) == before


def test_each_visit_renews_the_same_long_lived_cookie(shared_server):
    player = shared_server.player()
    token = player.cookies["canfield_guest"]
    response = player.get("/leaderboard/")
    cookie = next(header for header in response.headers.get_all("Set-Cookie") if "canfield_guest" in header)

    assert set(cookie.split("; ")) >= {f"canfield_guest={token}", "HttpOnly", "Max-Age=34560000", "SameSite=Lax"}
    assert "private" in response.headers["Cache-Control"]


def test_a_damaged_cookie_is_replaced(shared_server):
    player = shared_server.player(cookies={"canfield_guest": "nonsense"})
    player.get("/")

    assert re.fullmatch("[0-9a-f]{40}", player.cookies["canfield_guest"])


def test_a_request_from_another_site_does_not_replace_the_cookie(shared_server):
    """Browsers leave the cookie out of these, and would store a new one over it."""
    player = shared_server.player()
    player.cookies.clear()
    player.post("/i18n/setlang/", {"language": "nl"})
    player.get("/", {"Sec-Fetch-Dest": "iframe"})

    assert "canfield_guest" not in player.cookies


def test_the_name_on_the_page_is_the_name_on_the_board(server):
    player = server.player()
    shown = visit(player)["name"]
    player.win("daily", server.daily()["solution"])
    name = player.get("/api/leaderboard/today/").json()["you"]["name"]

    assert re.fullmatch(r"\w+ \w+ \d\d", name)
    assert name == shown


def test_a_dutch_guest_gets_a_dutch_name(shared_server):
    cookies = {"canfield_guest": "1" * 40}
    dutch = shared_server.player(headers={"Accept-Language": "nl"}, cookies=cookies)
    in_dutch, in_english = visit(dutch)["name"], dutch.get("/api/visit/", {"Accept-Language": "en"}).json()["name"]
    dutch.win(13, WINS[13][:1])
    name = shared_server.shell("from game.models import Player; print(Player.objects.latest('id'))")

    assert name == in_dutch != in_english


def test_a_visit_keeps_a_guest_from_being_pruned(server):
    regular, gone = server.player(), server.player()
    runs = [player.win(13, ["D"])["run"] for player in (regular, gone)]
    server.set_clock(server.now() + timedelta(days=300))
    regular.get("/how-to-play/")
    server.set_clock(server.now() + timedelta(days=300))
    server.shell("import asyncio, game.pruning, canfield_site.wiring as w; asyncio.run(game.pruning.prune(w.services))")

    with regular.socket() as kept, gone.socket() as pruned:
        assert kept.open(run=runs[0])["actions"] == ["D"]
        assert pruned.open(run=runs[1])["code"] == "not_found"
