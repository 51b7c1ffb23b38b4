"""The address follows the game, and the game follows the address."""

import re
from datetime import timedelta

from playwright.sync_api import expect

from tests.browser.support.profiles import BOTH_DEVICES
from tests.browser.support.situations import Situation

BEGUN = Situation(13, ["3F", "D"])


@BOTH_DEVICES
def test_a_link_opens_its_deal_and_can_be_copied(visit, shared_server, device):
    table = visit(shared_server, device, permissions=["clipboard-read", "clipboard-write"]).goto("/?deal=4,210")
    table.expect_view(Situation(4210, []).view)
    expect(table.page.get_by_role("heading", name="Deal 4210")).to_be_visible()
    expect(table.page).to_have_url("/?deal=4210")

    table.press("Copy link")

    expect(table.toast).to_have_text("Link copied")
    assert table.page.evaluate("navigator.clipboard.readText()") == f"{shared_server.url}/?deal=4210"


def test_without_a_clipboard_the_link_is_shown_to_copy_by_hand(table_at):
    table = table_at(BEGUN)
    table.page.evaluate("delete Navigator.prototype.clipboard")
    table.press("Copy link")
    expect(table.dialog.get_by_role("textbox")).to_have_value(table.page.url)


def test_new_game_deals_a_numbered_deal_and_back_returns_to_the_old_one(table_at, device):
    table = table_at(BEGUN, device)

    table.press("New game")
    expect(table.page).to_have_url(re.compile(r"\?deal=(?!13$)\d+$"))
    table.expect_view(Situation(int(table.page.url.split("=")[1]), []).view)

    table.page.go_back()
    expect(table.page.get_by_role("heading", name="Deal 13", exact=True)).to_be_visible()
    table.expect_view(BEGUN.view)


def test_coming_back_resumes_the_game(table_at):
    table = table_at(BEGUN).goto("/how-to-play/").goto("/")
    table.expect_view(BEGUN.view)
    expect(table.page).to_have_url("/?deal=13")


def test_the_deal_of_the_day_waits_for_start_once(table_at, shared_server, device):
    table = table_at(BEGUN, device)
    table.go_to_today()
    expect(table.button("Start")).to_be_visible()
    expect(table.page.locator("[data-card]")).to_have_count(0)
    assert table.reload().button("Start").is_visible()
    table.start()
    table.play(["D"])
    table.wait_until_saved()
    daily = table.view()

    table.goto("/?deal=13").go_to_today().start()

    expect(table.page).to_have_url(f"/?day={shared_server.now().date()}")
    table.expect_view(daily)


def test_a_past_day_can_be_played(visit, shared_server):
    day = shared_server.now().date() - timedelta(days=2)
    table = visit(shared_server).goto(f"/?day={day}")
    table.start()
    assert table.view()["base"] == shared_server.daily(day)["deck"][13]


def test_a_bad_address_is_explained_and_leaves_the_game_alone(table_at):
    table = table_at(BEGUN)
    problems = {"deal=0": "from 1 to 999,999,999", "day=2026-02-30": "not a date", "day=2999-01-01": "has not begun"}
    for query, message in problems.items():
        expect(table.goto(f"/?{query}").page.locator(".address-problem")).to_contain_text(message)
        table.expect_view(BEGUN.view)
        expect(table.page).to_have_url("/?deal=13")


def test_a_typed_number_starts_its_deal_and_a_bad_one_does_not(table_at, device):
    table = table_at(BEGUN, device)
    table.press("Options")
    table.dialog.get_by_label("Deal number").fill("forty")
    table.press("Play this deal")
    expect(table.dialog.get_by_role("alert")).to_contain_text("whole number")
    table.expect_view(BEGUN.view)

    table.dialog.get_by_label("Deal number").fill(" #4.210 ")
    table.press("Play this deal")

    expect(table.dialog).to_have_count(0)
    table.expect_view(Situation(4210, []).view)


def test_the_page_shows_its_visitors_name_and_a_message_that_waited(visit, shared_server):
    table = visit(shared_server).goto("/")
    token = next(cookie["value"] for cookie in table.page.context.cookies() if cookie["name"] == "canfield_csrf")
    table.page.request.post("/profile/", form={"name": "Wilhelmina", "csrfmiddlewaretoken": token}, max_redirects=0)

    table.goto("/?deal=nonsense")

    expect(table.toast).to_contain_text("Your name is now Wilhelmina.")
    expect(table.page.locator(".profile-link")).to_have_text("Wilhelmina")
