"""A dialog that is left open over the cards."""

from playwright.sync_api import expect

from tests.browser.support.situations import stored_state
from tests.support.waiting import wait_for


def test_it_pauses_the_daily_with_the_cards_covered_until_the_player_acts(visit, shared_server):
    table = visit(shared_server, "phone")
    table.page.clock.install()
    table.goto("/").start()
    cards = table.page.locator(".table-board .card:visible")

    def leave_open(name):
        table.press(name)
        expect(table.dialog).to_be_visible()
        table.page.clock.fast_forward("00:10")
        expect(cards).to_have_count(0)
        wait_for(lambda: stored_state(table, shared_server, "daily")["paused"])

    leave_open("Statistics")
    table.page.keyboard.press("Escape")
    expect(cards).not_to_have_count(0)
    wait_for(lambda: not stored_state(table, shared_server, "daily")["paused"])

    leave_open("Hint")
    table.press("Show hint")
    expect(table.toast).to_contain_text("Hint:")
    expect(cards).not_to_have_count(0)
