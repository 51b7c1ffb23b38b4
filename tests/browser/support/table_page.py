"""A person at the table, who knows it only by what the page shows."""

import math
import time
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from django.utils.functional import cached_property
from playwright.sync_api import expect

PILES = {"R": "reserve", "W": "waste", **{number: f"column-{number}" for number in "1234"}}
KEYS = {"D": "d", "undo": "u", "finish": "a"}
IN_THE_MENU = {"Statistics", "Options", "Copy link"}
TABLE_OR_TODAY = ".playing .playfield[data-saved=true], .today:not([hidden], [aria-busy=true])"
TOUCH_EVENTS = {"press": "touchStart", "move": "touchMove", "release": "touchEnd"}
MOUSE_EVENTS = {"press": "mousePressed", "move": "mouseMoved", "release": "mouseReleased"}
# The page takes a second press in one place for a slip unless this long has passed: see lib/presses.js.
RHYTHM_MS = {"button": 500, "cards": 300, "repeating": 200}
SAME_PLACE_PX = 26
VIEW_WAIT_S = 15

READ_VIEW = """() => {
  const pile = (name) => document.querySelector(`.table-board [data-pile="${name}"]`);
  const cards = (name) => [...pile(name).querySelectorAll("[data-card]")].map((card) => card.dataset.card);
  const count = (name) => pile(name).querySelectorAll(".card").length;
  return {
    base: document.querySelector(".table-board [data-pile^=foundation] [data-card]")?.dataset.card ?? null,
    foundations: Object.fromEntries([..."CDHS"].map((suit) => [suit, cards(`foundation-${suit}`).length])),
    columns: [1, 2, 3, 4].map((number) => cards(`column-${number}`)),
    reserve: {count: count("reserve"), top: cards("reserve")[0] ?? null},
    stock: count("stock"),
    waste: {count: count("waste"), top: cards("waste")},
    can_finish: !document.querySelector("[data-action=finish]").hidden,
  };
}"""

# Where a card rests, by the layout, which a card in flight has already taken.
FIND_POINT = """([name, index]) => {
  const pile = document.querySelector(`.table-board [data-pile="${name}"]`);
  const cards = [...pile.querySelectorAll(".card")];
  const card = cards.at(index) ?? pile.firstElementChild;
  const next = cards[cards.indexOf(card) + 1];
  const shows = next && next.offsetTop > card.offsetTop ? next.offsetTop - card.offsetTop : card.offsetHeight;
  const {x, y} = pile.getBoundingClientRect();
  return [x + card.offsetLeft + card.offsetWidth / 2, y + card.offsetTop + shows / 2];
}"""

# The page times presses by their events, so this stands for a wait.
LET_TIME_PASS = """(ms) => {
  const {get} = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
  Object.defineProperty(Event.prototype, "timeStamp", {get() { return get.call(this) + ms; }});
}"""

FIND_VIOLATIONS = """async () => (await axe.run({resultTypes: ["violations"]})).violations.flatMap(({id, nodes}) =>
  nodes.map((node) => `${id}: ${node.html}\\n${node.failureSummary}`))"""

TYPE_KEYS = """(keys) => keys.forEach((name) => {
  const [shiftKey, key] = [name.startsWith("Shift"), name.at(-1)];
  const code = /\\d/.test(key) ? `Digit${key}` : `Key${key.toUpperCase()}`;
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, code, shiftKey, bubbles: true}));
})"""


def keys_for(move):
    if move in KEYS:
        return [KEYS[move]]
    return [f"Shift+Digit{move[0]}" if move.endswith("*") else move[0].lower(), move[1].lower()]


class TablePage:
    def __init__(self, page, *, touch=False):
        self.page = page
        self.touch = touch
        self.pointer_type = "mouse"
        self._pointer = (0, 0)
        self._last_press = (None, (math.inf, math.inf))

    def goto(self, path="/"):
        """On the game page, waits until the table is there, or Today with the server's answer."""
        self.page.goto(path)
        return self._wait_for_table()

    def reload(self):
        self.page.reload()
        return self._wait_for_table()

    def start(self):
        self.click(self.page.locator("[data-action=start]"))
        self.wait_until_saved()

    def button(self, name):
        """In the open dialog if there is one, since nothing else can be pressed then."""
        scope = self.dialog if self.dialog.count() else self.page
        return scope.get_by_role("button", name=name, exact=True)

    def press(self, name):
        """Opens the menu first, for a button that a phone has only there."""
        button = self.button(name)
        if name in IN_THE_MENU and not self.dialog.count() and not button.is_visible() and self.button("More").count():
            self.press("More")
            button = self.button(name)
        self.click(button, touch=self.touch)

    def go_to_today(self):
        self.click(self.page.locator("a[href='/?today']:visible").last, touch=self.touch)
        return self._wait_for_table()

    def click(self, button, *, touch=False):
        """At a person's rhythm, so that it is not taken for the double of the press before."""
        button.scroll_into_view_if_needed()
        box = button.bounding_box()
        repeats = button.get_attribute("data-repeats") is not None
        middle = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        with self._in_rhythm("repeating" if repeats else "button", middle):
            button.tap() if touch else button.click()

    @property
    def dialog(self):
        return self.page.locator("dialog[open]")

    @property
    def toast(self):
        return self.page.locator(".toast")

    def pile(self, name):
        return self.page.locator(f'.table-board [data-pile="{name}"]')

    def view(self):
        return self.page.evaluate(READ_VIEW)

    def expect_view(self, expected):
        """Waits for it, since a card that a move turns up shows only with the server's reply."""
        deadline = time.monotonic() + VIEW_WAIT_S
        while (shown := self.view()) != expected and time.monotonic() < deadline:
            self.page.wait_for_timeout(25)
        assert shown == expected

    def wait_until_saved(self):
        self.page.wait_for_selector(".playfield[data-saved=true]", state="attached")

    def play(self, moves, how="mixed"):
        """`mixed` taps where a tap is sure to make the move and drags otherwise. No reply is awaited.

        `rush` is for a test of what comes after the moves: it types them all in the page, which draws no frame between.
        """
        if how == "rush":
            self.page.evaluate(TYPE_KEYS, [key for move in moves for key in keys_for(move)])
            return
        for move in moves:
            if how == "keys":
                self._type(move)
            elif move in ("undo", "finish"):
                self.click(self.page.locator(f"[data-action={move}]"))
            elif move == "D":
                self.tap("stock")
            else:
                self._move_cards(move, how)

    def win(self, moves, how="mixed"):
        self.play(moves, how)
        expect(self.page.locator("#win-dialog")).to_be_visible()

    def point(self, pile, index=-1):
        """The middle of what shows of a card; by default, of the top card."""
        return self.page.evaluate(FIND_POINT, [pile, index])

    def tap(self, pile, index=-1):
        x, y = self.point(pile, index)
        with self._in_rhythm("cards", (x, y), always_counts=pile == "stock"):
            self.page.touchscreen.tap(x, y) if self.touch else self.page.mouse.click(x, y)

    def drag(self, source, target, index=-1):
        self.hold(self.point(source, index), self.point(target))
        self.let_go()

    def hold(self, start, *path):
        """Presses at `start` and moves through the path."""
        with self._in_rhythm("cards", start, always_counts=True):
            self._point_at("press", start)
        for point in path:
            self._point_at("move", point)

    def let_go(self):
        self._point_at("release", self._pointer)

    def check_accessibility(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        assert self.page.evaluate(FIND_VIOLATIONS) == []

    @cached_property
    def devtools(self):
        return self.page.context.new_cdp_session(self.page)

    @contextmanager
    def _in_rhythm(self, kind, point, *, always_counts=False):
        last_kind, last_point = self._last_press
        if math.dist(point, last_point) < SAME_PLACE_PX and not (always_counts and kind == last_kind):
            self.page.evaluate(LET_TIME_PASS, RHYTHM_MS[kind if kind == last_kind else "button"])
        yield
        self._last_press = (kind, point)

    def _wait_for_table(self):
        if self.page.locator(".game-page").count():
            self.page.wait_for_selector(TABLE_OR_TODAY, state="attached")
        return self

    def _point_at(self, step, point):
        x, y = self._pointer = point
        if self.touch:
            fingers = [] if step == "release" else [{"x": x, "y": y}]
            self.devtools.send("Input.dispatchTouchEvent", {"type": TOUCH_EVENTS[step], "touchPoints": fingers})
        else:
            button = {"button": "left", "clickCount": 1, "force": 0.5, "pointerType": self.pointer_type}
            self.devtools.send("Input.dispatchMouseEvent", {"type": MOUSE_EVENTS[step], "x": x, "y": y, **button})

    def _move_cards(self, move, how):
        source = PILES[move[0]]
        # A person sees a card before reaching for it.
        self.page.wait_for_function("() => !document.querySelector('.table-board .awaited')")
        if move[1] != "F":
            self.drag(source, PILES[move[1]], 0 if move.endswith("*") else -1)
        elif how == "drag":
            card = self.pile(source).locator("[data-card]").last.get_attribute("data-card")
            self.drag(source, f"foundation-{card[1]}")
        else:
            self.tap(source)

    def _type(self, move):
        for key in keys_for(move):
            self.page.keyboard.press(key)
