"""A guest's and an account's Chromium, each closed in flight mode with games that the server has not seen."""

from playwright.sync_api import expect, sync_playwright

from tests.browser.support.line import Line
from tests.browser.support.profiles import PATIENCE_MS, new_profile
from tests.browser.support.table_page import TablePage
from tests.releases.club import PASSWORD
from tests.support.programs import require
from tests.support.vectors import WINS

OPTIONS = ["Burgundy", "Four-colour suits", "Stock on the right"]
WON_ONLINE = 1


def play_offline(server, shared_run):
    """By player: the cookies and storage as Playwright saves them, and the games that must reach the server."""
    expect.set_options(timeout=PATIENCE_MS)
    saved = {}
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=require("headless-chromium"), args=["--disable-gpu"])
        for name, has_account in (("Traveller", False), ("Commuter", True)):
            line, faults = Line(server), []
            profile = new_profile(chromium, line.url, faults, "phone", timezone_id="Europe/Amsterdam")
            profile.clock.set_system_time(server.now())
            table = TablePage(profile.new_page(), touch=True)
            settle_in(server, table, name, has_account, shared_run)
            games = lose_the_signal(table, line)
            table.page.goto("about:blank")
            saved[name] = {"has_account": has_account, "storage": profile.storage_state(), "games": games}
            profile.close()
            line.close()
            assert not faults, faults
    return saved


def send_form(table, path, **fields):
    table.goto(path)
    for name, value in fields.items():
        table.page.locator(f"main [name={name}]").fill(value)
    with table.page.expect_navigation():
        table.page.keyboard.press("Enter")


def settle_in(server, table, name, has_account, shared_run):
    table.goto("/lesson/")
    table.goto("/leaderboard/")
    if has_account:
        send_form(table, "/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD)
    else:
        send_form(table, "/profile/", name=name)
    cookies = {cookie["name"]: cookie["value"] for cookie in table.page.context.cookies()}
    server.player(cookies=cookies).win(WON_ONLINE, WINS[WON_ONLINE])
    table.goto(f"/?deal={WON_ONLINE}")
    expect(table.page.locator("#win-dialog")).to_be_visible()
    table.goto(f"/?deal=13&beat={shared_run}")
    table.goto("/?deal=2")
    table.press("Options")
    for label in OPTIONS:
        table.dialog.get_by_label(label, exact=True).click()
    if not has_account:
        table.goto("/profile/")
        with table.page.expect_navigation():
            table.page.locator("button[name=language][value=nl]:visible").first.click()
    table.goto("/?day=today")
    table.start()
    table.play(["D"], "keys")
    table.wait_until_saved()
    table.page.wait_for_function("() => navigator.serviceWorker.controller")


def lose_the_signal(table, line):
    def deal_offline(address):
        table.page.goto(address)
        expect(table.page.locator(".connection")).to_be_visible()
        expect(table.pile("reserve").locator("[data-card]")).to_be_visible()

    def pause():
        table.page.keyboard.press("p")
        expect(table.page.locator(".table-board .card:visible")).to_have_count(0)

    line.cut()
    expect(table.page.locator(".connection")).to_be_visible()
    table.play(["undo"], "keys")
    pause()

    deal_offline("/?deal=13")
    table.play(WINS[13], "keys")

    deal_offline("/?deal=3")
    table.play(["D", "D"], "keys")
    table.click(table.page.locator("[data-action=restart]").first)
    table.play(["D"], "keys")

    deal_offline("/?deal=4&rules=draw-one")
    table.play(["D", "D", "D"], "keys")
    pause()
    return [
        {"deal": "today", "rules": "classic", "actions": ["D", "undo"], "paused": True},
        {"deal": 13, "rules": "classic", "actions": WINS[13], "status": "won"},
        {"deal": 3, "rules": "classic", "actions": ["D"]},
        {"deal": 4, "rules": "draw-one", "actions": ["D", "D", "D"], "paused": True},
    ]
