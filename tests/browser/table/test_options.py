from playwright.sync_api import expect

from tests.browser.support.profiles import BOTH_DEVICES
from tests.browser.support.situations import Situation

# Its columns show one card of each suit.
EVERY_SUIT = next(
    situation
    for situation in (Situation(deal, []) for deal in range(1, 100))
    if len({column[0][1] for column in situation.view["columns"]}) == 4
)

LOOKS = {
    "Burgundy": "getComputedStyle(document.querySelector('.playfield')).backgroundImage",
    "Golden rays": "getComputedStyle(document.querySelector('.card .back')).backgroundImage",
    "Four-colour suits": "new Set([...document.querySelectorAll('.face')].map((f) => getComputedStyle(f).color)).size",
    "Stock on the right": "document.querySelector('[data-pile=stock]').offsetLeft > innerWidth / 2",
}

COUNT_SOUNDS = """
  window.sounds = 0;
  const stop = AudioScheduledSourceNode.prototype.stop;
  AudioScheduledSourceNode.prototype.stop = function (when) { sounds++; stop.call(this, when); };
"""
SOUNDS_SO_FAR = "new Promise((done) => requestAnimationFrame(() => setTimeout(() => setTimeout(() => done(sounds)))))"


def choose(table, label):
    table.press("Options")
    table.dialog.get_by_label(label, exact=True).click()
    table.press("Close")


def test_an_option_applies_at_once_and_is_remembered(table_at, device):
    table, chosen = table_at(EVERY_SUIT, device), {}
    table.press("Options")
    for option, look in LOOKS.items():
        before = table.page.evaluate(look)
        table.dialog.get_by_label(option, exact=True).click()
        chosen[option] = table.page.evaluate(look)
        assert chosen[option] != before, option

    table.reload().press("Options")

    for option, look in LOOKS.items():
        assert table.page.evaluate(look) == chosen[option], option
        expect(table.dialog.get_by_label(option, exact=True)).to_be_checked()
    # With four colours, red and black differ in more than hue.
    for card in table.page.locator("[data-pile^=column] [data-card]").all():
        index_is_white = card.locator(".index").evaluate("i => getComputedStyle(i).color") == "rgb(255, 255, 255)"
        assert index_is_white == (card.get_attribute("data-card")[1] in "DH")


@BOTH_DEVICES
def test_the_table_plays_with_the_stock_on_the_right(table_at, device):
    table = table_at(Situation(13, []), device)
    choose(table, "Stock on the right")
    table.play(["3F", "2F", "RF", "43", "D"])
    table.wait_until_saved()
    table.expect_view(Situation(13, ["3F", "2F", "RF", "43", "D"]).view)


def test_sound_is_synthesised_and_can_be_turned_off(table_at):
    table = table_at(Situation(13, []))
    table.page.add_init_script(COUNT_SOUNDS)
    table.reload().play(["3F"])
    assert table.page.evaluate(SOUNDS_SO_FAR) > 0

    choose(table, "Sound")

    table.reload().play(["2F", "D"])
    assert table.page.evaluate(SOUNDS_SO_FAR) == 0
