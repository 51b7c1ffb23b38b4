import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.leaderboard.world import PASSWORD


def as_player(visitor, player):
    cookies = [{"name": name, "value": value, "url": player.url} for name, value in player.cookies.items()]
    visitor.page.context.add_cookies(cookies)
    return visitor


def named(server, name):
    player = server.player()
    player.post("/api/name/", {"name": name})
    return player


def test_open_boards_follow_wins_and_renames_without_a_reload(server, visit):
    solution = server.daily()["solution"]
    player = named(server, "<b>Anna</b>")
    pushed, fetched = as_player(visit(server), player), as_player(visit(server), player)
    # Today's first page is painted from the socket alone, so a crowd of viewers need not fetch it.
    pushed.page.route("**/standings/", lambda route: route.fulfill(status=503, json={}))
    pages = pushed.goto("/leaderboard/").page, fetched.goto("/leaderboard/?board=first").page
    with player.socket() as socket:
        socket.ask({"type": "pause", "run": socket.open("daily")["run"]})
        server.set_clock(server.now() + timedelta(minutes=5))
        socket.play(solution)
    for page in pages:
        expect(page.locator("tr.you bdi")).to_have_text("<b>Anna</b>")
        expect(page.locator("tr.you .badge")).to_have_text(["paused"])
        expect(page.get_by_text("Nobody is on this board yet")).to_be_hidden()
    player.post("/api/name/", {"name": "山田たろう"})
    for page in pages:
        expect(page.locator("tr.you bdi")).to_have_text("山田たろう")
    expect(fetched.page.get_by_text("Nobody is ahead of you.")).to_be_visible()
    assert len({page.locator("#ranking tbody").first.inner_text() for page in pages}) == 1
    painted = pushed.page.locator("#ranking tbody tr").inner_html()
    assert fetched.goto("/leaderboard/").page.locator("#ranking tbody tr").inner_html() == painted


def test_the_unsolved_climb_live_and_the_own_row_stays_in_sight(server, visit):
    solution, players = server.daily()["solution"], [server.player() for _ in range(14)]
    for player in players[1:]:
        player.win("daily", solution[:-5])
    watcher = as_player(visit(server, device="phone"), players[0]).goto("/leaderboard/")
    own = watcher.page.locator("tr.you")
    with players[0].socket() as socket:
        socket.open("daily")
        for moves in (solution[:-12], solution[-12:-6]):
            home = sum(socket.play(moves)["view"]["foundations"].values())
            expect(own).to_contain_text(f"{home} of 52")
    expect(own).to_be_in_viewport(ratio=1)
    watcher.check_accessibility()


def test_the_calendar_leads_to_past_days_and_the_countdown_to_the_next_deal(server, visit):
    today, player = server.now().date(), server.player()
    player.win("daily", server.daily()["solution"])
    visitor = as_player(visit(server), player)
    page = visitor.goto("/leaderboard/?board=first").page
    page.locator("#calendar summary").click()
    expect(page.locator(".calendar .solved")).to_have_text(f"{today.day} solved")
    page.get_by_role("button", name="Previous month").click()
    visitor.check_accessibility()
    page.locator(".calendar").get_by_role("link", name="15", exact=True).click()
    expect(page).to_have_url(f"/leaderboard/{(today.replace(day=1) - timedelta(days=1)).replace(day=15)}/?board=first")

    page.clock.install()
    page.goto("/leaderboard/")
    expect(page.locator("#countdown")).to_contain_text("11:5")
    page.clock.fast_forward("12:00:00")
    expect(page.get_by_role("link", name="A new deal is ready")).to_be_visible()


def test_the_win_dialog_tells_a_player_whose_win_is_held(serve, visit):
    server = serve(limits=True, CANFIELD_PACE_MS="60000")
    player = server.player()
    player.win("daily", server.daily()["solution"])
    visitor = as_player(visit(server), player).goto("/?day=today")
    expect(visitor.dialog).to_contain_text("held for review")
    expect(visitor.button("Share")).to_have_count(0)


@pytest.mark.parametrize(("device", "language"), [("phone", "nl"), ("desktop", "en")])
def test_every_page_is_accessible_and_fits_the_screen(serve, visit, device, language):
    server = serve(EMAIL_URL="smtp://127.0.0.1:1")
    player = named(server, "W" * 30)
    player.win("daily", server.daily()["solution"])
    group = player.post("/groups/", {"name": "M" * 30, "own_name": "Olga"}).headers["Location"]
    invitation = re.search(r"/groups/join/\w+/", player.get(group).text)[0]
    visitor = visit(server, device=device, language=language)

    def check(*paths):
        for path in paths:
            assert visitor.page.goto(path).ok
            visitor.check_accessibility()
            assert (
                visitor.page.evaluate("document.documentElement.scrollWidth") == visitor.page.viewport_size["width"]
            ), path

    check(invitation, "/leaderboard/2026-01-01/", "/accounts/login/", "/accounts/signup/", "/accounts/password/reset/")
    player.post("/accounts/signup/", {"username": "W" * 30, "password1": PASSWORD, "password2": PASSWORD})
    as_player(visitor, player)
    check("/leaderboard/standings/month/", "/leaderboard/", "/profile/", "/groups/", group, "/profile/delete/")
    day = server.now().date().isoformat()
    season = player.post(f"{group}seasons/new/", {"first_day": day, "last_day": day, "board": "best"}).headers[
        "Location"
    ]
    check(season, f"{season}edit/", *(f"{group}{page}/" for page in ("members", "settings", "invitation")))
    check("/accounts/email/", "/accounts/password/change/", "/accounts/logout/")
