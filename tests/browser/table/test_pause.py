"""Pausing, by hand and by going away."""

from datetime import timedelta

from playwright.sync_api import expect

from tests.browser.support.situations import Situation, same_player, seat, stored_state
from tests.browser.support.table_page import TablePage
from tests.support.waiting import wait_for

OPENING = Situation(13, [])


def test_a_pause_covers_the_cards_until_one_tap_which_plays_none(table_at, shared_server):
    table = table_at(OPENING, "phone")
    spoken = table.page.locator("main").aria_snapshot
    assert "diamonds" in spoken().lower()

    table.press("Pause")

    expect(table.button("Resume")).to_be_focused()
    assert "diamonds" not in spoken().lower()
    expect(table.page.locator(".table-board .card:visible")).to_have_count(0)
    table.check_accessibility()
    table.page.keyboard.press("d")
    table.reload().tap("stock")
    expect(table.button("Resume")).to_be_hidden()
    table.reload()
    expect(table.button("Resume")).to_be_hidden()
    state = stored_state(table, shared_server, 13)
    assert (state["paused"], state["actions"]) == (False, [])


def test_a_pause_elsewhere_shows_here_and_the_key_ends_it(table_at, shared_server):
    table = table_at(OPENING)
    with same_player(table, shared_server).socket() as socket:
        socket.ask({"type": "pause", "run": socket.open(13)["run"]})
    expect(table.button("Resume")).to_be_visible()

    table.page.keyboard.press("p")

    table.wait_until_saved()
    assert not stored_state(table, shared_server, 13)["paused"]


def test_a_pause_is_as_long_as_the_servers_clock_says(visit, server):
    table = visit(server).goto("/")
    table.start()
    table.press("Pause")
    wait_for(lambda: stored_state(table, server, "daily")["paused"])
    server.set_clock(server.now() + timedelta(hours=8))

    table.press("Resume")

    wait_for(lambda: not stored_state(table, server, "daily")["paused"])
    assert 10_000 <= stored_state(table, server, "daily")["elapsed_ms"] < 600_000


def test_ten_idle_minutes_pause(visit, shared_server):
    table = visit(shared_server)
    table.page.clock.install()
    seat(table, shared_server, OPENING)

    table.page.clock.fast_forward("09:00")
    expect(table.button("Resume")).to_be_hidden()
    table.page.clock.fast_forward("01:05")

    expect(table.button("Resume")).to_be_visible()


def test_a_night_with_the_tab_closed_costs_the_daily_ten_seconds(visit, server):
    server.set_clock(server.now().replace(hour=2))
    table = visit(server).goto("/")
    table.start()
    table.play(["D"])
    table.wait_until_saved()
    context = table.page.context
    morning = TablePage(context.new_page())
    table.page.goto("/how-to-play/")
    table.page.close()
    stops_at_ms = wait_for(lambda: stored_state(morning, server, "today")["stops_at_ms"])
    server.set_clock(server.now() + timedelta(hours=8))

    morning.goto("/")

    expect(morning.page.locator(".pause-cover")).to_contain_text("10 seconds", use_inner_text=True)
    expect(morning.page.locator("[data-clock]")).to_have_text(f"{stops_at_ms // 60_000}:{stops_at_ms // 1000 % 60:02}")
