"""`/` is filled in ahead of Django, and `/?django` is not. A visitor must get the same from both."""

import gzip
import re
import sqlite3
import urllib.request
from contextlib import closing
from datetime import timedelta

import pytest

from game.players.cookie import COOKIE_NAME, browser_of
from tests.support.vectors import WINS
from tests.support.waiting import wait_for

BROWSER = {"Accept": "text/html", "Accept-Language": "en"}
PASSWORD = "a long way home 52"
FLEETING = re.compile(r'(?<="csrfmiddlewaretoken" value=")\w{64}|(?<="day_ends_in_ms": )\d+|expires=[^;]+')


@pytest.fixture(scope="module")
def site(module_serve):
    return module_serve()


def page_of(player, path):
    response = player.get(path)
    headers = sorted((name.lower(), FLEETING.sub("", value)) for name, value in response.headers.items())
    return response.status, [pair for pair in headers if pair[0] != "content-length"], FLEETING.sub("", response.text)


def is_filled_in(player):
    """Django gives a gzipped page a file name of random length, against BREACH."""
    headers = player._all_headers() | {"Accept-Encoding": "gzip"}
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(urllib.request.Request(player.url, headers=headers)) as response:
        body = response.read()
    assert FLEETING.sub("", gzip.decompress(body).decode()) == page_of(player, "/?django")[2]
    return not body[3] & gzip.FNAME


def sql(site, statement, *values):
    with closing(sqlite3.connect(site.data_dir / "canfield.sqlite3", timeout=60)) as database, database:
        return database.execute(statement, values).fetchall()


def sign_up(player):
    player.win(13, ["D"])
    assert (
        player.post("/accounts/signup/", {"username": "Zoë", "password1": PASSWORD, "password2": PASSWORD}).status
        == 302
    )
    player.get("/profile/")


def take_a_name(player):
    player.win(13, WINS[13])
    assert player.post("/api/name/", {"name": "O'Neil & co"}).status == 200


@pytest.mark.parametrize(
    ("language", "history"),
    [
        ("en", lambda player: None),
        ("nl", lambda player: None),
        ("nl", lambda player: player.win(13, ["D"])),
        ("en", lambda player: player.win("daily", ["D"])),
        ("en", take_a_name),
        ("nl", sign_up),
    ],
    ids=["new", "new in Dutch", "in a numbered deal", "in the daily", "named", "signed in"],
)
def test_both_ways_give_the_same_page_and_headers(site, language, history):
    player = site.player(headers=BROWSER | {"Accept-Language": language})
    history(player)

    assert page_of(player, "/") == page_of(player, "/?django")
    assert is_filled_in(player)


def test_each_newcomer_gets_tokens_of_their_own_that_work(site):
    players = [site.player(headers=BROWSER) for _ in range(2)]
    assert not {*players[0].cookies.values()} & {*players[1].cookies.values()}

    tokens = [re.search(r'csrfmiddlewaretoken" value="(\w+)', player.get("/").text)[1] for player in players]
    forms = [f"language=nl&csrfmiddlewaretoken={token}".encode() for token in tokens]
    assert [players[0].request("/i18n/setlang/", form).status for form in forms] == [302, 403]


def test_the_game_page_copies_the_cookies_of_an_earlier_release(server):
    player = server.player(headers=BROWSER)
    sign_up(player)
    own = dict(player.cookies, canfield_language="nl")
    former = {"sessionid": own["canfield_session"], "csrftoken": own["canfield_csrf"], "django_language": "nl"}
    player.cookies = {COOKIE_NAME: own[COOKIE_NAME], **former}

    assert "Zoë" in player.get("/").text
    assert {name: value for name, value in own.items() if value} | former == player.cookies
    assert is_filled_in(player)


def test_what_changes_for_everyone_shows_at_once(server):
    player = server.player(headers=BROWSER)
    assert '"exists": false' in player.get("/").text
    server.player().win("daily", server.daily()["solution"])
    assert '"exists": true' in player.get("/").text

    server.shell("from game.club.models import Club; Club.objects.create(id=1, name='Kaartclub', notice='Tea at 3')")
    assert "Tea at 3" in player.get("/").text
    server.set_clock(server.now() + timedelta(days=1))
    assert page_of(player, "/") == page_of(player, "/?django")
    sql(server, "UPDATE club_club SET invitation_only = TRUE")
    assert player.get("/").status == 403


def test_a_guest_whose_name_is_in_another_language_is_renamed(site):
    player = site.player(headers=BROWSER)
    player.win(13, ["D"])
    query = ("SELECT name FROM game_player WHERE browser = ?", browser_of(player.cookies[COOKIE_NAME]))
    english = sql(site, *query)

    page = player.get("/", {"Accept-Language": "nl"}).text

    assert sql(site, *query) != english and sql(site, *query)[0][0] in page


def test_a_visit_after_a_long_time_is_noted(site):
    player = site.player(headers=BROWSER)
    player.win(13, ["D"])
    browser = browser_of(player.cookies[COOKIE_NAME])
    sql(site, "UPDATE game_player SET seen_at = '2020-01-01 00:00:00' WHERE browser = ?", browser)

    player.get("/")

    wait_for(lambda: sql(site, "SELECT seen_at > '2021' FROM game_player WHERE browser = ?", browser) == [(1,)])


def test_a_host_that_is_not_ours_gets_nothing_that_was_kept(site):
    player = site.player()
    paths = ["/", "/service-worker.js"]
    assert [player.get(path).status for path in paths] == [200, 200]
    assert [player.get(path, {"Host": "other.example"}).status for path in paths] == [400, 400]
