/** A result as a card, the same for a winner and for one who got stuck. */

import { el, figure } from "../../game/js/lib/dom.js";
import { format, formatNumber, gettext, locale } from "../../game/js/lib/i18n.js";
import { formatTime } from "../../game/js/lib/time.js";
import { MEDALS } from "../../game/js/lib/words.js";
import { CLASSIC, PACK_SIZE } from "../../game/js/rules/rules.js";

/**
 * As /api/today/ gives it. A practice game, or a page that is offline, has no rank and no points.
 * @typedef {object} Result
 * @property {boolean} solved
 * @property {number} home
 * @property {number | null} time_ms
 * @property {number | null} [rank]
 * @property {number} [of]
 * @property {number} [points]
 */

/**
 * @typedef {object} Day
 * @property {Result} result
 * @property {string} [date]
 * @property {number} [streak]
 * @property {string | null} [medal]
 * @property {number} [moves]
 * @property {number} [reserve_cleared]
 * @property {number[]} [tries] the cards home in each of the latest
 * @property {string | null} [review_opens_at]
 */

/** @type {(name: string, text: string | number) => HTMLElement} */
const named = (name, text) => el("span", { "data-figure": name }, text);

/** @type {(total: number) => HTMLElement} */
const outOf = (total) => el("small", {}, ` ${format(gettext("of %(total)s"), { total: formatNumber(total) })}`);

/** @param {Day} day */
function headline({ result: { solved, home, time_ms: ms }, medal }) {
  if (!solved) return [el("strong", {}, named("home", home), outOf(PACK_SIZE)), el("span", {}, gettext("Cards home"))];
  const award = medal && el("span", { class: "result-medal" }, MEDALS[medal]);
  return [el("strong", {}, named("time", ms === null ? gettext("Solved") : formatTime(ms))), award];
}

/** @param {Day} day */
function figures({ result: { solved, rank, of, points }, streak, moves, reserve_cleared: cleared }) {
  return [
    !solved && cleared !== undefined && figure(gettext("Reserve cleared"), named("reserve", cleared), outOf(CLASSIC.reserve)),
    moves !== undefined && figure(gettext("Moves"), named("moves", moves)),
    rank && of ? figure(gettext("Place"), named("place", formatNumber(rank)), outOf(of)) : null,
    points !== undefined && figure(gettext("Points"), named("points", points)),
    streak ? figure(gettext("Daily streak"), named("streak", formatNumber(streak))) : null,
  ];
}

/** @param {string} moment */
function reviewNote(moment) {
  const at = new Date(moment);
  const when = { day: at.toLocaleDateString(locale, { weekday: "long" }), time: at.toLocaleTimeString(locale, { timeStyle: "short" }) };
  return el("p", { class: "muted" }, format(gettext("Your review opens on %(day)s at %(time)s."), when));
}

/** @param {Day} day */
export function resultCard(day) {
  const { solved, home } = day.result;
  const cards = Array.from({ length: PACK_SIZE }, (_, index) => el("i", { class: (solved || index < home) && "home" }));
  return el(
    "div",
    { class: "result-card", "data-medal": day.medal },
    el("p", { class: "result-headline" }, ...headline(day)),
    el("div", { class: "result-pack", "aria-hidden": true }, ...cards),
    el("dl", { class: "figures" }, ...figures(day)),
    day.review_opens_at && reviewNote(day.review_opens_at),
  );
}
