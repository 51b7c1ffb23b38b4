/** The line of news that every page has. An item counts as seen only when someone can have read it. */

import { find, setText } from "../../game/js/lib/dom.js";
import { gettext } from "../../game/js/lib/i18n.js";
import { feed } from "../../live/js/feed.js";
import { Calls } from "./calls.js";
import { Inbox } from "./inbox.js";

/** @import { Entry } from "./inbox.js" */
/** @typedef {{items: boolean, calls: boolean}} Room which news the player has room for now */

const LOOK_MS = 250;
const LOOKS_TO_READ = 12;
/** With no sign of life for this long, a page that shows may have nobody in front of it. */
const ATTENTION_MS = 60_000;
const RETRY_MS = 3000;

const bar = find("#news");
const link = find("a", HTMLAnchorElement, bar);
const closer = find("button", HTMLElement, bar);
const loadedAt = location.pathname;
const inbox = new Inbox();
const calls = new Calls();

/** A page with a table has no room, unless it makes some. */
const isTable = () => document.body.classList.contains("playing");
/** @type {(() => Room) | null} */
let roomAtTable = null;
/** @type {Entry | null} */
let shown = null;
let [looks, timer, attendedAt] = [0, 0, performance.now()];
/** @type {(() => void)[]} */
let subscriptions = [];

/**
 * Shows the news on a page with a table, in a place where no card can lie.
 * @param {HTMLElement} place
 * @param {() => Room} room
 */
export function showNewsIn(place, room) {
  place.prepend(bar);
  roomAtTable = room;
  listen();
}

export function updateNews() {
  const room = roomAtTable?.() ?? { items: !isTable(), calls: !isTable() };
  if (!room.items) inbox.dropSeen();
  else if (!document.hidden) dropWhatThePageTells();
  const call = calls.current(room.calls && !document.hidden && !document.querySelector("dialog[open]"));
  const items = room.items ? inbox.items : [];
  const entry = call ?? items[0] ?? null;
  if (entry?.id !== shown?.id) looks = 0;
  shown = entry;
  draw(call ? 0 : items.length - 1);
  // Dialogs, pauses and the tab itself come and go unannounced.
  if (!timer && (inbox.items.length || calls.any)) timer = setTimeout(look, LOOK_MS);
}

/** An item that leads to the very page that was loaded would only cover it. */
function dropWhatThePageTells() {
  for (const item of inbox.items.filter(({ link }) => link === loadedAt && link === location.pathname)) {
    markSeen(item);
    inbox.close(item);
  }
}

/** @param {number} waiting how many items come after this one */
function draw(waiting) {
  bar.hidden = !shown;
  if (!shown) return setText(find("#news-voice"), "");
  link.href = shown.link;
  bar.classList.toggle("is-call", calls.has(shown));
  setText(find(".news-text"), shown.text);
  setText(find(".news-action"), shown.action);
  setText(find(".news-waiting"), waiting ? `+${waiting}` : "");
  closer.title = closer.ariaLabel = waiting ? `${gettext("Next news")} (+${waiting})` : gettext("Close the news");
}

function isInSight() {
  const { x, y, width, height } = bar.getBoundingClientRect();
  // A toast lets taps through, so the test below does not find it.
  const toast = document.querySelector(".toast")?.getBoundingClientRect();
  if (toast && toast.top < y + height && toast.bottom > y && toast.left < x + width && toast.right > x) return false;
  return !document.hidden && bar.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

function look() {
  timer = 0;
  updateNews();
  if (!shown || !isInSight()) return;
  // Not sooner, since a screen reader is silent about all that lies behind a dialog.
  setText(find("#news-voice"), shown.text);
  if (performance.now() - attendedAt < ATTENTION_MS && ++looks === LOOKS_TO_READ) markSeen(shown);
}

/** @param {Entry} entry */
function markSeen(entry) {
  if (calls.has(entry)) return;
  inbox.see(entry);
  void report();
}

async function report() {
  const news = inbox.unreported;
  if (!news.length) return;
  const { code } = await feed.request({ type: "seen", news }, "ok");
  // A new connection brings the items again, and that is the next try.
  if (code && code !== "offline") setTimeout(report, RETRY_MS);
}

function listen() {
  const wanted = Boolean(roomAtTable) || !isTable();
  if (wanted === subscriptions.length > 0) return;
  /** @param {{items?: Entry[], calls?: Entry[]}} message */
  const receive = (message) => {
    if (message.items) inbox.receive(message.items);
    calls.receive(message.calls ?? []);
    updateNews();
    void report();
  };
  for (const stop of subscriptions) stop();
  const forget = () => {
    inbox.dropSeen();
    receive({ items: [] });
  };
  subscriptions = wanted ? [feed.on("news", receive), feed.on("close", () => receive({})), feed.on("signed-out", forget)] : [];
  if (!wanted) forget();
}

link.addEventListener("click", () => shown && markSeen(shown));
closer.addEventListener("click", () => {
  if (!shown) return;
  markSeen(shown);
  if (calls.has(shown)) calls.decline();
  else inbox.close(shown);
  updateNews();
});
for (const name of ["pointerdown", "pointermove", "keydown", "scroll", "focus", "visibilitychange"]) {
  addEventListener(name, () => (attendedAt = performance.now()), { capture: true, passive: true });
}
new MutationObserver(listen).observe(document.body, { attributeFilter: ["class"] });
listen();
