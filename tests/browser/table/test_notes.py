"""What the table says during play covers no card, and moves none."""

import pytest
from playwright.sync_api import expect

from tests.browser.support.situations import Situation, seat
from tests.browser.table.test_layout import LONGEST_COLUMN, SETTLED
from tests.browser.table.test_slips import DEAD_AFTER_A_PASS

SIZES = [(320, 500), (360, 740), (568, 320), (740, 360), (1440, 900)]
# With the move before it, this is about the longest that a hint gets.
REASON = "Na 3 keer pakken kun je de ruiten vrouw spelen. Laat de schoppen zeven nog liggen. Winkans: ongeveer 65%."
SHOW_HINT = """async (reason) => {
  const { page } = await import(new URL("../js/page.js", document.querySelector("link[href$='/site.css']").href));
  page.showHint("24*", { reason });
}"""
SHOW_PREVIEW = SHOW_HINT.replace('page.showHint("24*", { reason })', "await page.preview(page.run.faces, [])")
COVERED_RANKS = """() => {
  const notes = [...document.querySelectorAll(".toast, .note, .connection, .strip, .casino-panel")]
    .filter((note) => note.checkVisibility({ visibilityProperty: true }));
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return notes.flatMap((note) => [...document.querySelectorAll("[data-card] .rank")]
    .filter((rank) => meet(note.getBoundingClientRect(), rank.getBoundingClientRect()))
    .map((rank) => `${note.className} on ${rank.closest("[data-card]").dataset.card}`));
}"""
IS_ON_TOP = """(selector) => {
  const note = document.querySelector(selector);
  if (!note) return false;
  note.style.pointerEvents = "auto";
  const { left, right, top, bottom } = note.getBoundingClientRect();
  const shows = [0.1, 0.5, 0.9]
    .every((x) => note.contains(document.elementFromPoint(left + x * (right - left), (top + bottom) / 2)));
  note.style.pointerEvents = "";
  return shows;
}"""


def boards_at_every_size(table, note=None, show=lambda: None):
    """Checks the note at each size, and gives where the board then lay."""
    boards = []
    for width, height in SIZES:
        table.page.set_viewport_size({"width": width, "height": height})
        show()
        if note:
            table.page.wait_for_function(IS_ON_TOP, arg=note)
        table.page.evaluate(SETTLED)
        assert table.page.evaluate(COVERED_RANKS) == [], width
        boards.append(table.page.locator(".table-board").bounding_box())
    return boards


@pytest.mark.parametrize("language", ["en", "nl"])
def test_no_note_covers_a_rank_or_moves_the_board(visit, shared_server, line_to, language):
    line = line_to(shared_server)
    table = visit(line, "phone", language)
    page = table.page
    page.add_init_script(
        """localStorage['canfield.options'] = '{"casino": true}'; localStorage['canfield.introduced'] = 1"""
    )
    seat(table, shared_server, Situation(DEAD_AFTER_A_PASS, []))
    expect(page.locator(".casino-panel .strip")).to_be_visible()
    free = boards_at_every_size(table)
    table.play(["D"] * 12, "rush")
    assert boards_at_every_size(table, ".dead-end") == free

    seat(table, shared_server, LONGEST_COLUMN)
    assert boards_at_every_size(table, ".toast", lambda: page.evaluate(SHOW_HINT, REASON)) == free
    # Only for a note that is longer than any should be does the board give way.
    assert boards_at_every_size(table, ".toast", lambda: page.evaluate(SHOW_HINT, REASON * 3)) != free

    # A review may take the line of figures for its board, so the strip must go.
    page.set_viewport_size({"width": 320, "height": 500})
    page.evaluate(SHOW_PREVIEW)
    expect(page.locator(".casino-panel .strip")).to_be_hidden()
    page.keyboard.press("Escape")

    line.cut()
    table.play(["undo"], "keys")
    assert boards_at_every_size(table, ".connection") == free
    new_game = page.locator(".toolbar [data-command=new-game]")
    assert boards_at_every_size(table, ".toast", lambda: table.click(new_game)) == free


def test_a_long_hint_leaves_the_way_back_and_pause_in_sight(visit, shared_server):
    table = visit(shared_server, "phone", "nl")
    seat(table, shared_server, LONGEST_COLUMN)
    table.page.evaluate(SHOW_HINT, REASON)
    words = table.toast.locator("span").bounding_box()
    back, pause = (table.page.locator(f".{name} .icon").bounding_box() for name in ("to-today", "pause-button"))

    assert back["x"] + back["width"] <= words["x"] and words["x"] + words["width"] <= pause["x"]
    table.toast.evaluate("(toast) => (toast.style.pointerEvents = 'auto')")
    assert all(table.page.evaluate(IS_ON_TOP, f".{name} .icon") for name in ("to-today", "pause-button"))
    table.toast.evaluate("(toast) => (toast.style.pointerEvents = '')")
    table.page.locator(".pause-button .icon").tap()
    expect(table.page.locator(".pause-cover")).to_be_visible()
