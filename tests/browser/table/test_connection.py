"""Play goes on ahead of a slow, broken or unwilling server, and the two end up agreeing."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.support.profiles import BOTH_DEVICES
from tests.browser.support.situations import Situation, same_player, seat, stored_state
from tests.support.vectors import WINS
from tests.support.waiting import wait_for

OPENING = Situation(13, [])
ALL_SEEN = Situation(13, WINS[13][:17])


@pytest.fixture
def line(line_to, shared_server):
    return line_to(shared_server)


@pytest.fixture
def assert_agreed(shared_server):
    def check(table, situation, server=shared_server):
        table.wait_until_saved()
        state = stored_state(table, server, situation.deal)
        assert state["actions"] == situation.moves
        assert table.view() == state["view"] == situation.view

    return check


@pytest.mark.parametrize(("device", "how"), [("desktop", "keys"), ("phone", "mixed")])
def test_a_whole_game_played_ahead_of_a_200_ms_round_trip(visit, shared_server, line, assert_agreed, device, how):
    line.round_trip_ms = 200
    table = seat(visit(line, device, reduced_motion="no-preference"), shared_server, OPENING)
    table.win(WINS[13], how)
    assert_agreed(table, Situation(13, WINS[13]))


def test_moves_show_without_a_reply_and_an_unseen_card_flips_when_it_comes(visit, shared_server, line, assert_agreed):
    table = seat(visit(line), shared_server, OPENING)
    line.stall("replies")

    table.tap("column-3")
    after = OPENING.then("3F").view
    assert table.view() == after | {"reserve": {"count": 12, "top": None}}
    expect(table.page.locator(".connection")).not_to_be_empty()

    line.mend()
    assert_agreed(table, OPENING.then("3F"))
    expect(table.page.locator(".connection")).to_be_empty()


@BOTH_DEVICES
def test_taps_on_a_card_that_has_not_arrived_are_kept_in_order(visit, shared_server, line, assert_agreed, device):
    table = seat(visit(line, device), shared_server, OPENING)
    line.stall("replies")
    for pile in ("column-3", "column-2", "reserve", "stock"):
        table.tap(pile)
    line.mend()
    assert_agreed(table, OPENING.then("3F", "2F", "RF", "D"))


@pytest.mark.parametrize("lost", ["requests", "replies"])
def test_what_was_unanswered_is_resent_and_applied_once(visit, shared_server, line, assert_agreed, lost):
    table = seat(visit(line), shared_server, ALL_SEEN)
    line.stall(lost)
    table.play(["D", "D", "undo"])
    if lost == "replies":
        wait_for(lambda: stored_state(table, shared_server, 13)["seq"] == len(ALL_SEEN.moves) + 3)
    line.cut()
    table.play(["D"])
    expect(table.page.locator(".connection")).to_contain_text("Reconnecting")

    line.mend()

    assert_agreed(table, ALL_SEEN.then("D", "D", "undo", "D"))


def test_a_connection_that_dies_without_closing_is_noticed(visit, shared_server, line, assert_agreed):
    table = seat(visit(line), shared_server, OPENING)
    line.go_dead()
    table.play(["D"])
    assert_agreed(table, OPENING.then("D"))


def test_an_idle_page_notices_a_dead_connection_too(visit, shared_server, line):
    table = seat(visit(line), shared_server, OPENING)
    with table.page.expect_websocket(lambda socket: socket.url.endswith("/ws/play/")):
        line.go_dead()


def leave_unsent(table, line, moves):
    line.cut()
    table.play(moves, "keys")
    table.page.goto("about:blank")
    line.mend()


def test_unsent_moves_outlive_a_reload(visit, shared_server, line, assert_agreed):
    table = seat(visit(line), shared_server, OPENING)
    leave_unsent(table, line, ["3F", "D"])
    assert_agreed(table.goto("/"), OPENING.then("3F", "D"))


def test_a_win_and_a_restart_made_offline_are_both_stored(visit, shared_server, line, assert_agreed):
    table = seat(visit(line), shared_server, Situation(13, WINS[13][:-1]))
    first_run = stored_state(table, shared_server, 13)["run"]
    line.cut()
    table.win(WINS[13][-1:])
    table.press("Close")
    table.press("Restart")
    table.play(["3F", "2F", "RF"])
    assert table.view() == OPENING.then("3F", "2F", "RF").view

    line.mend()

    assert_agreed(table, OPENING.then("3F", "2F", "RF"))
    with same_player(table, shared_server).socket() as socket:
        assert socket.open(run=first_run)["status"] == "won"


@pytest.mark.parametrize("lost", ["requests", "replies"])
def test_a_win_and_the_restarts_after_it_outlive_a_closed_tab(visit, shared_server, line, assert_agreed, lost):
    table = seat(visit(line), shared_server, Situation(13, WINS[13][:-1]))
    first_run = stored_state(table, shared_server, 13)["run"]
    line.stall(lost)
    table.play(WINS[13][-1:])
    table.press("Restart")
    table.play(["3F", "2F"])
    table.press("Restart")
    table.play(["D"])
    line.cut()
    table.page.goto("about:blank")
    line.mend()

    assert_agreed(table.goto("/?deal=13"), OPENING.then("D"))
    with same_player(table, shared_server).socket() as socket:
        assert socket.open(run=first_run)["status"] == "won"
    runs = same_player(table, shared_server).get("/profile/download/").json()["runs"]
    assert [[action for action, _ms in run["actions"]] for run in runs[1:]] == [["3F", "2F"], ["D"]]
    assert table.page.evaluate("localStorage['canfield.unsent-runs']") == "{}"


def test_unsent_moves_are_stored_though_the_next_visit_is_to_another_deal(visit, shared_server, line, assert_agreed):
    table = seat(visit(line), shared_server, OPENING)
    leave_unsent(table, line, ["3F", "D"])

    table.goto("/?deal=1").play(["D"])

    assert_agreed(table, Situation(1, ["D"]))
    assert stored_state(table, shared_server, 13)["actions"] == ["3F", "D"]


def test_a_restart_from_a_closed_tab_gives_way_to_play_elsewhere(visit, shared_server, line, assert_agreed):
    table = seat(visit(line), shared_server, OPENING.then("3F"))
    line.stall("requests")
    table.press("Restart")
    table.play(["D"])
    table.page.goto("about:blank")
    line.cut()
    line.mend()
    same_player(table, shared_server).win(13, ["2F"])

    assert_agreed(table.goto("/"), OPENING.then("3F", "2F"))


def test_damaged_storage_does_not_stop_play(table_at, assert_agreed):
    table, situation = table_at(OPENING), OPENING
    for kept in ("{", '{"0123456789abcdef": {"tries": 3}}', '{"0123456789abcdef": null}', '"text"'):
        table.page.evaluate("(kept) => localStorage.setItem('canfield.unsent-runs', kept)", kept)

        table.reload().play(["D"])

        assert_agreed(table, situation := situation.then("D"))


def test_a_refused_move_rolls_back_with_all_that_followed_it(visit, shared_server, assert_agreed):
    def garble_the_second_move(browser_side):
        server_side = browser_side.connect_to_server()
        browser_side.on_message(lambda text: server_side.send(text.replace('"2F"', '"1F"')))

    table = visit(shared_server)
    table.page.route_web_socket("**/ws/play/", garble_the_second_move)
    seat(table, shared_server, OPENING)

    table.page.evaluate("""() => ["column-3", "column-2", "stock"].forEach((pile) =>
      document.querySelector(`[data-pile=${pile}]`).click())""")

    expect(table.toast).to_contain_text("not allowed")
    assert_agreed(table, OPENING.then("3F"))
    table.play(["D"])
    assert_agreed(table, OPENING.then("3F", "D"))


def test_a_tab_that_is_behind_takes_over_the_current_game(table_at, shared_server, assert_agreed):
    table = table_at(OPENING)
    same_player(table, shared_server).win(13, ["3F", "2F"])

    table.play(["D"])

    assert_agreed(table, OPENING.then("3F", "2F"))
    expect(table.page.locator("[data-moves]")).to_have_text("2")


def test_the_page_says_so_and_retries_while_the_database_is_locked(visit, server, assert_agreed):
    table = seat(visit(server), server, OPENING)

    with closing(sqlite3.connect(server.data_dir / "canfield.sqlite3", timeout=60)) as database:
        database.execute("BEGIN IMMEDIATE")
        table.play(["3F", "D"], "keys")
        expect(table.page.locator(".connection")).to_contain_text("cannot save")

    assert_agreed(table, OPENING.then("3F", "D"), server)


def test_a_table_that_was_signed_out_of_a_closed_site_while_away_says_so(visit, server, line_to):
    line = line_to(server)
    table = seat(visit(line), server, OPENING)
    line.cut()
    server.shell(
        "from game.club.models import Club; from game.models import Device; "
        "Club.objects.update_or_create(id=1, defaults={'invitation_only': True}); Device.objects.all().delete()"
    )
    line.mend()
    expect(table.page.get_by_text("by invitation only")).to_be_visible()
