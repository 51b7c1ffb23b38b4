import re

import pytest
from playwright.sync_api import expect

from game.players.cookie import COOKIE_NAME
from tests.browser.support.situations import Situation
from tests.browser.table.test_layout import at_every_size

NAMES = {"en": ["Daily", "Duel", "Practice"], "nl": ["Dagspel", "Duel", "Oefenen"]}
# Those that are cut off, spill, are small for a finger or lie under something else.
UNCLEAR = """(controls) => controls.filter((control) => {
  const {x, y, width, height} = control.getBoundingClientRect();
  const shows = [0.15, 0.85].every((part) =>
    control.contains(document.elementFromPoint(x + width * part, y + height * part)));
  return !shows || control.scrollWidth > control.clientWidth || Math.min(width, height) < 40;
}).map((control) => control.innerText)"""
ROWS = "(links) => new Set(links.map((link) => link.offsetTop)).size"


def choice(table, name):
    return table.page.locator(f".playfield [data-choice={name}]:visible")


def check_the_choices(table, language, beside):
    expect(table.page.locator(".playfield .choices:visible strong")).to_have_text(NAMES[language])
    for size in at_every_size(table):
        assert table.page.locator(f".playfield [data-choice]:visible, {beside}").evaluate_all(UNCLEAR) == [], size
    table.check_accessibility()


@pytest.mark.parametrize("language", NAMES)
def test_the_three_choices_are_clear_to_a_newcomer_and_after_the_daily_is_won(visit, shared_server, language):
    table = visit(shared_server, "phone", language).goto("/")
    expect(table.page.locator(".start-card .challenge")).to_be_visible()
    check_the_choices(table, language, beside="[data-action=start], .lesson-offer a")
    expect(choice(table, "duel")).to_have_attribute("href", "/duels/?find")

    token = next(cookie["value"] for cookie in table.page.context.cookies() if cookie["name"] == COOKIE_NAME)
    shared_server.player(cookies={COOKIE_NAME: token}).win("daily", shared_server.daily()["solution"])
    expect(table.goto("/").page.locator("#win-dialog")).to_be_visible()
    table.page.keyboard.press("Escape")
    check_the_choices(table, language, beside=".result-button")
    expect(choice(table, "daily")).to_contain_text(re.compile("Solved today|Vandaag opgelost"))
    table.click(choice(table, "practice"))
    expect(table.page).to_have_url(re.compile(r"\?deal=\d+$"))
    expect(choice(table, "practice")).to_have_count(0)


def test_the_header_leads_to_each_and_practice_takes_up_an_unfinished_game(visit, shared_server):
    table = visit(shared_server, "phone", "nl").goto("/how-to-play/")
    for size in at_every_size(table):
        assert table.page.locator(".site-header nav a").evaluate_all(UNCLEAR.replace("< 40", "< 36")) == [], size

    table.page.set_viewport_size({"width": 320, "height": 640})
    assert table.page.locator(".site-header nav a").evaluate_all(ROWS) == 2

    def follow(name):
        table.goto("/how-to-play/").page.get_by_role("link", name=name, exact=True).click()

    table.page.evaluate("""localStorage["canfield.options"] = '{"level": "easy"}'""")
    sent = []
    table.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    follow("Oefenen")
    table.wait_until_saved()
    assert any('"winnable_deal"' in frame and '"easy"' in frame for frame in sent)
    address = table.page.url
    table.play(["D"], "keys")
    expect(table.page.locator("[data-moves]")).to_have_text("1")
    table.wait_until_saved()

    follow("Oefenen")
    expect(table.page).to_have_url(address)
    follow("Dagspel")
    expect(table.button("Start")).to_be_visible()


def test_in_mid_game_the_menu_has_the_choices_and_offline_a_duel_says_why_not(table_at):
    table = table_at(Situation(13, ["D"]), "phone")
    table.choose("practice")
    expect(table.dialog).to_have_count(0)
    expect(table.page).to_have_url("/?deal=13")

    table.page.context.set_offline(True)
    expect(table.page.locator(".connection")).to_contain_text("Reconnecting")
    table.choose("duel")
    expect(table.toast).to_have_text("A duel needs a connection.")
    table.page.context.set_offline(False)
    expect(table.page.locator(".connection")).to_be_empty()
    table.press("Close")
    table.choose("daily")
    expect(table.button("Start")).to_be_visible()
