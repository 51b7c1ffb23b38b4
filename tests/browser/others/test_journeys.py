"""The main journeys, in Firefox and in WebKit."""

import pytest

from tests.browser.support.situations import Situation
from tests.support.vectors import WINS
from tests.support.waiting import wait_for

WON = Situation(13, WINS[13])
# Draws, taps, and drags of a card and of a whole column. Each costs several round trips to the driver.
ENDGAME = WON.moves[WON.moves.index("12*") :]
OPENED = Situation(13, ["3F", "2F", "RF", "D"])
BOTH_SIZES = pytest.mark.parametrize("device", ["desktop", "phone"])


@pytest.fixture
def stored(table, site):
    def state():
        with table.same_player(site).socket() as socket:
            return socket.open(13)

    return state


@pytest.fixture
def assert_agreed(table, stored):
    def check(situation):
        table.wait_until_saved()
        state = stored()
        assert state["actions"] == situation.moves
        assert table.view() == state["view"] == situation.view

    return check


def seat_for_the_endgame(table, site):
    player = site.player()
    player.win(13, WON.moves[: -len(ENDGAME)])
    return table.become(player).goto("/?deal=13")


@BOTH_SIZES
def test_a_win_by_taps_and_drags(table, site, assert_agreed):
    seat_for_the_endgame(table, site).play(ENDGAME)
    table.wait_for("#win-dialog")
    assert_agreed(WON)


def test_a_win_by_keys(table, site, assert_agreed):
    seat_for_the_endgame(table, site).play_by_keys(ENDGAME)
    table.wait_for("#win-dialog")
    assert_agreed(WON)


def test_a_mouse_without_pressure_taps_and_drags(table, assert_agreed):
    """As Safari's has none. WebKitGTK's has."""
    table.goto("/?deal=13").evaluate("() => void Object.defineProperty(PointerEvent.prototype, 'pressure', {value: 0})")
    table.play(WON.moves[:5])
    assert_agreed(Situation(13, WON.moves[:5]))


def test_a_reload_goes_on_with_the_game(table, assert_agreed):
    table.goto("/?deal=13").play(OPENED.moves)
    table.wait_until_saved()

    assert table.reload().view() == OPENED.view

    table.play(["undo", "D"])
    assert_agreed(OPENED.then("undo", "D"))


def test_moves_made_on_a_broken_line_are_stored_after_it_is_mended(table, line, stored, assert_agreed):
    table.goto("/?deal=13").play(OPENED.moves)
    table.wait_until_saved()

    line.cut()
    table.play(["undo", "D"])
    wait_for(lambda: table.shown(".connection:not(:empty)"), what="word of the broken line")
    assert stored()["actions"] == OPENED.moves

    line.mend()
    assert_agreed(OPENED.then("undo", "D"))


def test_a_pause_covers_the_cards_and_stops_the_clock(table, stored, assert_agreed):
    table.goto("/?deal=13").play(OPENED.moves)

    table.press("Pause")
    wait_for(lambda: stored()["paused"], what="the pause")
    stopped_at_ms = stored()["elapsed_ms"]
    table.reload().wait_for("button", "Resume")
    assert not table.shown(".table-board [data-card]")
    assert stored()["elapsed_ms"] == stopped_at_ms

    table.press("Resume")
    table.wait_for(".table-board [data-card]")
    table.play(["D"])
    assert_agreed(OPENED.then("D"))
    assert stored()["elapsed_ms"] > stopped_at_ms


@BOTH_SIZES
def test_the_live_panel_shows_a_rivals_win(table, site, device):
    table.goto("/").press("No thanks")
    rival, name = site.player(), f"{table.driver.name} {device}"[:18]
    rival.post("/api/name/", {"name": name})
    rival.win("daily", site.daily()["solution"])
    table.wait_for_text(".live-panel", name)


def test_the_faults_of_a_page_are_noticed(table):
    table.goto("/?deal=13")
    table.evaluate("""() => {
      const src = new URL("faulty.js", document.querySelector("script[src$='/watcher.js']").src);
      document.head.append(Object.assign(document.createElement("script"), {src}));
    }""")
    for fault in ("thrown", "rejected", "style-src"):
        wait_for(lambda fault=fault: fault in str(table.faults()), what=fault)
    table.evaluate("() => sessionStorage.removeItem('faults')")


def test_the_browser_is_not_called_too_old(table):
    table.goto("/how-to-play/")
    assert table.evaluate("() => getComputedStyle(document.querySelector('.old-browser')).display") == "none"


def test_the_workers_copy_gives_way_to_the_servers_page(table):
    table.goto("/?deal=13")
    wait_for(lambda: table.evaluate("() => Boolean(navigator.serviceWorker.controller)"), what="the worker")
    table.evaluate("() => { document.cookie = 'canfield_language=nl; path=/'; }")

    table.driver.get(f"{table.url}/?today")

    wait_for(lambda: table.evaluate("() => document.documentElement.lang") == "nl", what="the server's page")
    table.wait_for(".today[aria-busy=false]")
