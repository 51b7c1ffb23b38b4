"""Taps and drags, with a mouse and with a finger."""

from playwright.sync_api import expect

from tests.browser.support.profiles import BOTH_DEVICES
from tests.browser.support.situations import Situation, find_situation
from tests.browser.support.table_page import LET_TIME_PASS


def waste_goes_to(position, legal):
    """The kinds of place that would take the waste's top card."""
    targets = [move[1] for move in legal if move[0] == "W"]
    return {"home" if target == "F" else "cards" if position.columns[int(target) - 1] else "gap" for target in targets}


def column_targets(legal):
    return [move for move in legal if move[0] == "W" and move != "WF"]


def marked_piles(table, mark):
    piles = table.page.locator(f"[data-pile]:has(.{mark})")
    return sorted(piles.evaluate_all("piles => piles.map(pile => pile.dataset.pile)"))


HOME_OR_COLUMN = find_situation(lambda position, legal: "WF" in legal and "W4" in legal and position.columns[3])
TWO_COLUMNS = find_situation(lambda position, legal: {"W2", "W3"} <= set(legal) and all(position.columns))
WHOLE_COLUMN = find_situation(
    lambda position, legal: "34*" in legal and len(position.columns[2]) > 2 and all(position.columns)
)
# Waste 2S QD AS, reserve 3C; columns KD..9H, KS..5C, TS..6C and QS; 3 to 6 of diamonds and 3 to 5 of two suits home.
MID_GAME = find_situation(lambda position, _: position.columns[0] == ("KD", "QC", "JH", "TC", "9H"))


def test_a_tap_prefers_a_column_with_cards_to_a_gap_before_it(table_at, device):
    def gap_comes_first(position, legal):
        first = column_targets(legal)[:1]
        return waste_goes_to(position, legal) == {"cards", "gap"} and not position.columns[int(first[0][1]) - 1]

    situation = find_situation(gap_comes_first)
    table = table_at(situation, device)
    table.tap("waste")
    assert table.view()["columns"].count([]) == situation.view["columns"].count([])
    assert table.view()["waste"]["count"] == situation.view["waste"]["count"] - 1


def test_a_tap_takes_a_gap_when_there_is_nothing_else(table_at, device):
    situation = find_situation(lambda position, legal: waste_goes_to(position, legal) == {"gap"})
    table = table_at(situation, device)
    table.tap("waste")
    table.expect_view(situation.then(f"W{situation.view['columns'].index([]) + 1}").view)


@BOTH_DEVICES
def test_a_tap_or_drag_on_a_covered_card_moves_the_whole_column(table_at, device):
    table = table_at(WHOLE_COLUMN, device)
    for card in (0, 1):
        table.tap("column-3", card)
        table.wait_until_saved()
        table.expect_view(WHOLE_COLUMN.then("34*").view)
        table.play(["undo"])
        table.drag("column-3", "column-4", card)
        table.expect_view(WHOLE_COLUMN.then("34*").view)
        table.play(["undo"])


@BOTH_DEVICES
def test_a_drag_shows_its_legal_targets_and_can_choose_against_the_foundation(table_at, device):
    table = table_at(HOME_OR_COLUMN, device)
    suit = HOME_OR_COLUMN.view["waste"]["top"][-1][1]

    table.hold(table.point("waste"), table.point("column-4"))
    expect(table.pile("column-4").locator(".aimed-at")).to_have_count(1)
    assert marked_piles(table, "target") == ["column-4", f"foundation-{suit}"]
    table.let_go()

    table.expect_view(HOME_OR_COLUMN.then("W4").view)
    assert marked_piles(table, "target") == []


@BOTH_DEVICES
def test_a_card_drops_on_the_legal_pile_that_it_overlaps_most(table_at, device):
    table = table_at(TWO_COLUMNS, device)
    for towards_third, move in ((0.4, "W2"), (0.6, "W3"), (1.6, "W3")):
        (second, y), (third, _) = table.point("column-2"), table.point("column-3")

        table.hold(table.point("waste"), (second + (third - second) * towards_third, y))
        table.let_go()

        table.expect_view(TWO_COLUMNS.then(move).view)
        table.play(["undo"])


def test_a_pen_drags_too(table_at):
    table = table_at(HOME_OR_COLUMN)
    table.pointer_type = "pen"
    table.drag("waste", "column-4")
    table.expect_view(HOME_OR_COLUMN.then("W4").view)


@BOTH_DEVICES
def test_an_illegal_try_slides_back_and_says_why(table_at, device):
    table = table_at(MID_GAME, device)
    resting_place = table.pile("column-1").locator("[data-card]").last.bounding_box()
    tries = [
        (("column-1", "column-3", 2), "Move the top card or the whole column"),
        (("column-1", "column-3"), "That column takes a red 5"),
        (("column-1", "foundation-H"), "The 6 of hearts goes home first"),
        (("column-1", "foundation-D", 0), "Cards go home one at a time"),
        (("column-1", "reserve"), "Cards go to a column or a foundation"),
        (("foundation-D", "column-4"), "Cards stay on the foundations"),
    ]
    for drag, reason in tries:
        table.drag(*drag)
        expect(table.toast).to_have_text(reason)
    table.tap("column-1")
    expect(table.toast).to_have_text("No place for this card yet")

    table.expect_view(MID_GAME.view)
    assert table.pile("column-1").locator("[data-card]").last.bounding_box() == resting_place


@BOTH_DEVICES
def test_a_card_that_is_put_back_stays_and_a_tap_prefers_the_foundation(table_at, device):
    table = table_at(HOME_OR_COLUMN, device)
    table.hold(table.point("waste"), table.point("column-4"), table.point("waste"))
    table.page.evaluate(LET_TIME_PASS, 1000)
    table.let_go()
    table.expect_view(HOME_OR_COLUMN.view)

    table.tap("waste")
    table.expect_view(HOME_OR_COLUMN.then("WF").view)


def test_a_dragged_column_follows_the_pointer_and_goes_back_if_it_is_undone_meanwhile(table_at):
    before = Situation(13, ["3F", "2F", "RF"])
    table = table_at(before.then("43"))
    x, y = table.point("column-3", 0)
    top_card = table.pile("column-3").locator("[data-card]").last
    resting = top_card.bounding_box()

    table.hold((x, y), (x - 200, y + 100))
    assert top_card.bounding_box() == resting | {"x": resting["x"] - 200, "y": resting["y"] + 100}
    table.play(["undo"], "keys")
    table.let_go()

    table.expect_view(before.view)
    assert table.pile("column-3").bounding_box()["x"] == resting["x"]


def test_two_thumbs_that_overlap_in_time_both_count(table_at):
    table = table_at(HOME_OR_COLUMN, "phone")
    piles = enumerate(["waste", "stock"])
    thumbs = [dict(zip("xy", table.point(pile), strict=True), id=number) for number, pile in piles]
    for kind, points in (("touchStart", thumbs[:1]), ("touchStart", thumbs), ("touchEnd", [])):
        table.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    table.wait_until_saved()
    table.expect_view(HOME_OR_COLUMN.then("WF", "D").view)


def test_the_table_shows_base_rank_counts_and_the_turn_over(table_at):
    table = table_at(Situation(1, ["D"] * 11))
    expect(table.pile("foundation-S").locator(".mark use[href$='#rank-K']")).to_have_count(1)
    badge = "pile => getComputedStyle(pile, '::after').content"
    assert [table.pile(name).evaluate(badge) for name in ("stock", "reserve")] == ['" 1"', '"Reserve 13"']
    assert len({card.bounding_box()["x"] for card in table.pile("waste").locator("[data-card]").all()}) == 3
    expect(table.pile("stock").locator(".icon")).to_be_hidden()

    table.tap("stock")

    expect(table.pile("stock").locator(".icon")).to_be_visible()
