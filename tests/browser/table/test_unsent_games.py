"""A game that the server lacks outlasts a sign-out, and a browser that keeps nothing says so."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.situations import same_player
from tests.leaderboard.world import PASSWORD
from tests.support.vectors import WINS
from tests.support.waiting import wait_for

UNSENT = "localStorage['canfield.unsent-runs']"


def sign_in(page, name, password):
    page.goto("/accounts/login/")
    page.locator("[name=login]").fill(name)
    page.locator("[name=password]").fill(password)
    page.get_by_role("button", name="Sign in", exact=True).click()
    page.wait_for_url("**/profile/")


@pytest.fixture
def unsent_win(request, visit, shared_server, line_to):
    """An account's browser that has won offline and left the table, and the same account elsewhere."""
    elsewhere, name = shared_server.player(), f"Zoë {request.node.name[-9:-1].replace('_', '')}"
    assert (
        elsewhere.post("/accounts/signup/", {"username": name, "password1": PASSWORD, "password2": PASSWORD}).status
        == 302
    )
    line = line_to(shared_server)
    table = visit(line, device="phone")
    sign_in(table.page, name, PASSWORD)
    table.goto("/?deal=13")
    line.cut()
    expect(table.page.locator(".connection")).to_contain_text("Reconnecting")
    table.play([*WINS[13][:179], "finish"], "rush")
    expect(table.page.locator(".connection")).to_contain_text("Won!")
    table.page.goto("about:blank")
    line.mend()
    return table, elsewhere, name


@pytest.mark.parametrize("how", ["signed_out", "new_password"])
def test_a_win_from_offline_is_kept_until_its_player_is_back(unsent_win, shared_server, how):
    table, elsewhere, name = unsent_win
    password = PASSWORD if how == "signed_out" else "another long password"
    if how == "signed_out":
        table.page.goto("/accounts/logout/")
        table.page.get_by_role("button", name="Sign out", exact=True).click()
        table.page.wait_for_url("**/profile/")
    else:
        form = {"oldpassword": PASSWORD, "password1": password, "password2": password}
        assert elsewhere.post("/accounts/password/change/", form).status == 302

    table.goto("/?deal=13")
    expect(table.toast).to_contain_text("not saved yet")
    table.wait_until_saved()
    assert same_player(table, shared_server).get("/api/statistics/").json()["won"] == 0

    sign_in(table.page, name, password)
    table.goto("/?deal=1").wait_until_saved()
    assert elsewhere.get("/api/statistics/").json()["won"] == 1


def test_it_goes_when_its_player_is_deleted(unsent_win):
    page = unsent_win[0].page
    page.goto("/profile/delete/")
    assert '"finish"' in page.evaluate(UNSENT)

    page.locator("main form [type=password]").fill(PASSWORD)
    page.locator("main form button").last.click()

    wait_for(lambda: page.evaluate(UNSENT) == "{}")


def test_the_page_asks_for_storage_that_lasts(visit, shared_server):
    table = visit(shared_server)
    table.page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")

    table.goto("/?deal=13").play(["D"])

    table.page.wait_for_function("() => window.asked")


def test_a_browser_that_keeps_nothing_says_so_while_moves_are_unsent(visit, shared_server, line_to):
    line = line_to(shared_server)
    table = visit(line, device="phone")
    table.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    table.goto("/?deal=13")
    line.cut()

    table.play(["D"])

    expect(table.page.locator(".connection")).to_contain_text("this browser keeps nothing")
