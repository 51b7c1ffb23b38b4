/** The leaderboard page: live standings, the countdown, the calendar and sharing. */

import { find, readJson } from "../../game/js/lib/dom.js";
import { formatClock } from "../../game/js/lib/time.js";
import { feed, onBoardChange } from "../../live/js/feed.js";
import { monthPicker } from "./calendar.js";
import { getFragment, paint } from "./fragments.js";
import "./pickers.js";
import { paintTop } from "./rows.js";
import { shareResult } from "./share.js";

/** @import { Days } from "./calendar.js" */
/** @import { Row } from "./rows.js" */
/** @typedef {{date: string, total: number, results: Row[]}} Standings */

/**
 * @typedef {object} View
 * @property {string} day
 * @property {string} standings where to fetch them again
 * @property {boolean} is_default_view
 * @property {number | null} player
 * @property {number} many_players from which guests are marked
 * @property {number} next_deal_in_ms
 * @property {string} first_day
 * @property {Days} calendar
 * @property {{stamp: string, at: number} | null} as_of
 */

/** @type {View} */
const view = readJson("leaderboard");
const standings = find("#standings");
const calendar = find("#calendar", HTMLDetailsElement);
const nextDealAt = Date.now() + view.next_deal_in_ms;

/** @type {Standings | null} */
let pushed = null;

function paintPushed() {
  if (pushed) paintTop(pushed.results, pushed.total, view);
}

async function refresh() {
  const pushedBefore = pushed;
  const reply = await getFragment(view.standings);
  paint(standings, reply.html);
  view.player = reply.player;
  if (pushed !== pushedBefore) paintPushed();
}

function countDown() {
  const left = nextDealAt - Date.now();
  find("#countdown strong").textContent = formatClock(left + 999);
  find("#countdown").hidden = left <= 0;
  find("#new-deal").hidden = left > 0;
  if (left > 0) setTimeout(countDown, left % 1000 || 1000);
}

feed.on("standings", (/** @type {Standings} */ message) => {
  if (!view.is_default_view || message.date !== view.day) return;
  pushed = message;
  paintPushed();
});
onBoardChange(view.day, refresh, view.as_of);
countDown();
const fillCalendar = () => find(".box", HTMLElement, calendar).prepend(...monthPicker(view.calendar, view.first_day));
if (calendar.open) fillCalendar();
else calendar.addEventListener("toggle", fillCalendar, { once: true });

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const result = target.closest("#share")?.getAttribute("data-result");
  if (result) void shareResult(JSON.parse(result));
});
