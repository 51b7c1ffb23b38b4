import json
import re

from playwright.sync_api import expect

from game.players.cookie import COOKIE_NAME, new_token
from tests.browser.table.test_layout import at_every_size
from tests.browser.table.test_lesson import FIND_CLASHES
from tests.duels.duel_socket import DuelSocket
from tests.news.planting import plant
from tests.support.waiting import wait_for

LONG_NAME = "<b>Wilhelmina van der Meer</b>"
NOTE_WHAT_SHOWS = """() => new MutationObserver(() => {
  const link = document.querySelector("#news a");
  if (link.checkVisibility()) window.shown = [link.textContent, link.getAttribute("href")];
}).observe(document.querySelector("#news"), {attributes: true})"""


def with_news(visit, server, code, *device, name="Zoë"):
    """A visitor, and a way to ask the server what they have not seen."""
    token = new_token()
    plant(server, token, code, name)
    table = visit(server, *device)
    table.page.context.add_cookies([{"name": COOKIE_NAME, "value": token, "url": server.url}])

    def unseen():
        with server.player(cookies={COOKIE_NAME: token}).socket("/ws/live/?with=news") as socket:
            return [item["text"] for item in socket.receive("news")["items"]]

    return table, unseen


def bar(table):
    return table.page.locator("#news")


def test_news_lies_beside_the_cards_and_is_seen_one_item_at_a_time(visit, shared_server):
    code = "decided(me, rival, 'won'), decided(me, rival)"
    table, unseen = with_news(visit, shared_server, code, "phone", "nl", name=LONG_NAME)
    sockets = []
    table.page.on("websocket", lambda socket: sockets.append(socket))
    table.goto("/?deal=13")
    beaten = f"{LONG_NAME} heeft je opname verslagen"
    expect(table.page.locator("[aria-live=polite]#news-voice")).to_have_text(beaten)
    assert bar(table).evaluate("(bar) => !bar.contains(document.activeElement)")
    assert len([socket for socket in sockets if not socket.is_closed()]) == 2
    for size in at_every_size(table):
        assert table.page.evaluate(FIND_CLASHES, "#news") == [], size
    table.check_accessibility()

    def has_read_one():
        table.page.keyboard.press("Shift")
        return unseen() == [f"Your recording held against {LONG_NAME}"]

    wait_for(has_read_one)
    expect(bar(table)).to_contain_text(beaten)
    table.press("Volgend bericht (+1)")
    expect(bar(table).get_by_role("link")).to_have_attribute("href", re.compile(r"^/duels/duel-\w+/$"))
    table.press("Nieuws sluiten")
    expect(bar(table)).to_be_hidden()
    wait_for(lambda: not unseen())


def test_news_waits_unseen_through_a_timed_daily_until_it_is_paused(visit, shared_server):
    table, unseen = with_news(visit, shared_server, "rematch(rival, me)")
    (cookie,) = table.page.context.cookies()
    shared_server.player(cookies={COOKIE_NAME: cookie["value"]}).win("daily", ["D"])
    table.page.clock.install()
    heard = []
    table.page.on("websocket", lambda socket: socket.on("framereceived", lambda text: heard.append(json.loads(text))))
    table.goto("/")
    wait_for(lambda: table.page.evaluate("1") and any(message["type"] == "news" for message in heard))
    table.page.clock.run_for(4000)
    expect(bar(table)).to_be_hidden()
    assert unseen() == ["Zoë wants a rematch"]

    table.press("Pause")
    expect(bar(table)).to_contain_text("Zoë wants a rematch")


def test_any_page_has_news_and_the_one_that_deletes_its_player_is_not_cut_short(visit, shared_server):
    table, _unseen = with_news(visit, shared_server, "decided(me, rival, is_challenge=True)", "phone")
    expect(bar(table.goto("/profile/delete/"))).to_contain_text("Zoë took your challenge and won")
    table.check_accessibility()
    table.page.locator("main button.danger").click()
    expect(table.page.locator(".messages")).to_contain_text("deleted")
    expect(bar(table)).to_be_hidden()


def test_a_search_calls_a_newcomer_for_as_long_as_it_lasts(visit, server):
    table = visit(server, "phone").goto("/")
    table.page.evaluate(NOTE_WHAT_SHOWS)

    def was_called():
        """On a busy machine, a search may be over before the page has looked."""
        searcher = DuelSocket(server.player())
        searcher.ask("find")
        searcher.until_phase("searching", "countdown", "playing")
        wait_for(lambda: table.page.evaluate("window.shown") or (searcher.ask("ping") and searcher.duel["deal"]))
        searcher.ask("cancel")
        searcher.socket.close()
        return table.page.evaluate("window.shown")

    assert wait_for(was_called) == ["Someone is looking for a duel now Take them on", "/duels/?find"]
    expect(bar(table)).to_be_hidden()
