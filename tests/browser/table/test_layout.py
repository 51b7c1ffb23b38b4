import pytest

from tests.browser.support.profiles import DEVICES
from tests.browser.support.situations import Situation, find_situation
from tests.support.waiting import wait_for

LONGEST_COLUMN = find_situation(lambda position, _: len(position.columns[1]) == 30 and not position.columns[3])

OUT_OF_VIEW = """() => [...document.querySelectorAll(".card, .slot, .playfield button, .site-header a")]
  .filter((element) => {
    const {left, top, right, bottom} = element.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5;
  })
  .map((element) => element.outerHTML.slice(0, 80))"""
SCROLLS = """() => [
  document.documentElement.scrollWidth > document.documentElement.clientWidth,
  document.documentElement.scrollHeight > innerHeight,
]"""
# For each card, the height of its rank in pixels, or 0 if the rank or the suit is covered.
INDEX_HEIGHTS = """(cards) => cards.map((card) => {
  const boxes = [".rank", ".index-suit"].map((part) => card.querySelector(part).getBoundingClientRect());
  const shows = ({x, y, width, height}) => [0.2, 0.8].every((part) =>
    card.contains(document.elementFromPoint(x + width * part, y + height * part)));
  return boxes.every(shows) ? boxes[0].height : 0;
})"""


@pytest.mark.parametrize("device", DEVICES)
def test_the_whole_table_is_in_view_with_a_column_of_30_that_can_be_read_and_dragged(table_at, device):
    table = table_at(LONGEST_COLUMN, device, "nl")

    assert table.page.evaluate(OUT_OF_VIEW) == []
    assert table.page.evaluate(SCROLLS) == [False, False]
    assert min(table.pile("column-2").locator("[data-card]").evaluate_all(INDEX_HEIGHTS)) >= 6

    table.play(["24*", "42"])
    assert table.view() == LONGEST_COLUMN.then("24*", "42").view


@pytest.mark.parametrize("device", DEVICES)
def test_piles_lie_where_the_rules_put_them(table_at, device):
    table = table_at(Situation(1, ["D"]), device)
    stock, waste, reserve = (table.pile(name).bounding_box() for name in ("stock", "waste", "reserve"))
    foundations = [pile.bounding_box() for pile in table.page.locator("[data-pile^=foundation]").all()]
    columns = [table.pile(f"column-{number}").bounding_box() for number in "1234"]

    assert table.pile("foundation-D").bounding_box() == min(foundations, key=lambda box: box["x"])
    assert [box["x"] for box in foundations] == [box["x"] for box in columns]
    assert stock["y"] == foundations[0]["y"] < columns[0]["y"]
    assert reserve["y"] > waste["y"] + waste["height"]
    assert stock["x"] <= waste["x"] < waste["x"] + waste["width"] < columns[0]["x"]


@pytest.mark.parametrize("device", ["phone", "landscape"])
def test_start_and_the_guide_fit_a_phone(visit, shared_server, device):
    visitor = visit(shared_server, device, "nl").goto("/")
    assert visitor.page.evaluate(OUT_OF_VIEW) == []
    assert visitor.goto("/how-to-play/").page.evaluate(SCROLLS) == [False, True]


def test_turning_the_phone_refits_the_table(table_at):
    table = table_at(LONGEST_COLUMN, "phone")
    table.page.set_viewport_size(DEVICES["landscape"]["viewport"])
    table.page.wait_for_function(f"() => ({OUT_OF_VIEW})().length === 0")
    table.play(["24*"])
    assert table.view() == LONGEST_COLUMN.then("24*").view


def test_gestures_on_the_table_neither_zoom_nor_select_nor_refresh(table_at):
    table = table_at(Situation(1, []), "phone")

    def pinch():
        for spread in range(20, 140, 10):
            fingers = [{"x": 180 + side * spread, "y": 500, "id": side + 1} for side in (-1, 1)]
            kind = "touchStart" if spread == 20 else "touchMove"
            table.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        table.let_go()

    pinch()
    table.page.locator("[data-clock]").dblclick()

    assert table.page.evaluate("[visualViewport.scale, String(getSelection())]") == [1, ""]
    assert table.page.evaluate("getComputedStyle(document.documentElement).overscrollBehaviorY") == "none"
    # Where there is text to read, the same gesture does zoom.
    table.goto("/how-to-play/")
    wait_for(lambda: pinch() or table.page.evaluate("visualViewport.scale") > 1)
