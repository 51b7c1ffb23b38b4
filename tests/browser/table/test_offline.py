"""Opening and playing without the server, and across an upgrade."""

import sys

from playwright.sync_api import expect

from tests.browser.support.situations import Situation, same_player, stored_state
from tests.support.checkout import build_bundles, copy_source
from tests.support.vectors import WINS
from tests.support.waiting import wait_for

VERSIONS_LOADED = """() => [...new Set(performance.getEntriesByType("resource")
  .map(({name}) => /\\/static\\/(\\w+)\\//.exec(name)?.[1]).filter(Boolean))]"""
HAS_NEW_WORKER = """async () => {
  const [names, {installing, waiting}] = [await caches.keys(), await navigator.serviceWorker.ready];
  return names.length === 2 && !installing && !waiting;
}"""


def wait_for_worker(table):
    table.page.wait_for_function("() => navigator.serviceWorker.controller")
    table.devtools.send("Network.clearBrowserCache")


def open_offline(table, path):
    table.page.goto(path)
    expect(table.page.locator(".connection")).to_contain_text("Reconnecting")


def test_draw_one_is_dealt_offline_and_stored_as_that_game(visit, shared_server, line_to):
    line = line_to(shared_server)
    table = visit(line, service_workers="allow").goto("/?deal=13")
    wait_for_worker(table)
    line.cut()

    open_offline(table, "/?deal=13&rules=draw-one")
    table.play(["D", "D"], "keys")
    open_offline(table, "/")
    expect(table.pile("waste").locator(".card")).to_have_count(2)
    line.mend()

    table.wait_until_saved()
    runs = same_player(table, shared_server).get("/profile/download/").json()["runs"]
    assert [(run["rules"], run["moves"]) for run in runs] == [("classic", 0), ("draw-one", 2)]


def test_a_numbered_deal_is_dealt_reloaded_and_won_offline(visit, shared_server, line_to):
    line = line_to(shared_server)
    table = visit(line, service_workers="allow").goto("/?deal=1")
    wait_for_worker(table)
    line.cut()

    open_offline(table, "/?deal=13")
    table.play([*WINS[13][:5], "D", "undo"], "keys")
    open_offline(table, "/")
    table.expect_view(Situation(13, WINS[13][:5]).view)
    table.press("Hint")
    expect(table.page.locator(".hinted").first).to_be_visible()
    expect(table.toast).to_contain_text("only a simple hint: the coach needs a connection")
    table.press("Deal of the day")
    expect(table.toast).to_contain_text("cannot be reached")
    table.play(WINS[13][5:], "rush")
    expect(table.page.locator(".connection")).to_contain_text("Won!")
    line.mend()

    expect(table.page.locator("#win-dialog")).to_be_visible()
    table.wait_until_saved()
    state = stored_state(table, shared_server, 13)
    assert (state["status"], state["hinted"]) == ("won", True)


def test_offline_a_daily_refuses_restart_and_unknown_cards_and_all_else_goes_on(visit, shared_server, line_to):
    line = line_to(shared_server)
    table = visit(line, service_workers="allow").goto("/")
    table.start()
    line.cut()
    expect(table.page.locator(".connection")).to_contain_text("Reconnecting")

    table.play(["D"])
    table.tap("waste")
    expect(table.toast).to_contain_text("not known")
    table.play(["undo"])
    table.press("Restart")
    expect(table.toast).to_contain_text("needs a connection")
    line.mend()

    table.wait_until_saved()
    assert stored_state(table, shared_server, "today")["actions"] == ["D", "undo"]


def test_blocked_cookies_are_named(visit, shared_server):
    table = visit(shared_server, service_workers="allow")
    table.devtools.send("Emulation.setDocumentCookieDisabled", {"disabled": True})
    table.page.route_web_socket("**/ws/play/", lambda socket: socket.close())

    table.page.goto("/?deal=13")

    expect(table.page.locator(".connection")).to_contain_text("Cookies are blocked")


def test_deleting_ones_data_forgets_the_kept_games(visit, shared_server):
    table = visit(shared_server, service_workers="allow").goto("/?deal=13")
    table.play(["D"])
    table.wait_until_saved()
    assert '"deal":13' in table.page.evaluate("localStorage['canfield.kept-games']")

    table.page.goto("/profile/delete/")
    table.page.locator("main form button").last.click()

    wait_for(lambda: table.page.evaluate("localStorage['canfield.kept-games']") == "[]")


def test_today_shows_before_the_server_answers_and_the_servers_page_wins(visit, serve, line_to):
    server = serve()
    line = line_to(server)
    table = visit(line, service_workers="allow").goto("/?deal=13").goto("/?today")
    wait_for_worker(table)
    loads = []
    table.page.on("load", loads.append)

    def open_on_stalled_line():
        table.page.goto("about:blank")
        loads.clear()
        line.stall("replies")
        table.page.goto("/")
        expect(table.page.locator(".today[aria-busy=true] [data-action=start]")).to_be_visible(timeout=5000)
        line.mend()
        expect(table.page.locator(".today[aria-busy=false]")).to_be_visible()

    open_on_stalled_line()
    assert len(loads) == 1

    table.page.context.add_cookies([{"name": "canfield_language", "value": "nl", "url": line.url}])
    open_on_stalled_line()
    expect(table.page.locator("html")).to_have_attribute("lang", "nl")
    assert len(loads) == 2


def test_the_visit_after_an_upgrade_runs_the_new_version_alone_and_loses_no_game(visit, serve, tmp_path):
    server = serve()
    table = visit(server, service_workers="allow").goto("/?deal=13")
    wait_for_worker(table)
    old = table.page.evaluate(VERSIONS_LOADED)
    server.kill()
    open_offline(table, "/?deal=13")
    table.play(["3F", "D"], "keys")
    table.page.goto("about:blank")
    source = copy_source(tmp_path / "upgrade")
    with (source / "canfield_site/static/game/js/rules/cards.js").open("a") as module:
        module.write("globalThis.upgraded = true;\n")
    build_bundles(source).check_returncode()
    server.program = [sys.executable, source / "manage.py"]
    server.start()

    table.page.goto("/")

    table.page.wait_for_function("() => globalThis.upgraded")
    table.wait_until_saved()
    new = table.page.evaluate(VERSIONS_LOADED)
    assert len(new) == 1 and new != old
    assert stored_state(table, server, 13)["actions"] == ["3F", "D"]
    wait_for(lambda: table.page.evaluate(HAS_NEW_WORKER))
    server.kill()
    open_offline(table, "/")
    assert table.page.evaluate(VERSIONS_LOADED) == new
    table.expect_view(Situation(13, ["3F", "D"]).view)
