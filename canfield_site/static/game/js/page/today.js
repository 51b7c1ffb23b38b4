/** The screen before the cards: Today, or its Start card alone for another day's deal or a time to beat. */

import { el, find, icon, setText } from "../lib/dom.js";
import { gettext, locale, ngettext } from "../lib/i18n.js";
import { formatClock, formatTime } from "../lib/time.js";
import { daysInARow, placeOf, pointCount } from "../lib/words.js";
import { PACK_SIZE } from "../rules/rules.js";
import { addDays, currentDay } from "./day.js";
import { lastToday } from "./visit.js";

/**
 * From leaderboard/today.py.
 * @typedef {{text: string, detail: string, link: string, icon: string, in_ms: number | null}} Row
 * @typedef {{solved: boolean, home: number, time_ms: number | null, rank: number | null, of: number, points: number}} Result
 * @typedef {object} Today
 * @property {string} date
 * @property {number} [heardAt] by this device's clock
 * @property {boolean} is_new whether the visitor has never played a daily
 * @property {"playing" | "won" | null} game the visitor's latest try at today's deal
 * @property {Result | null} result
 * @property {number} streak
 * @property {{title: string, rows: Row[]}[]} sections
 */

const HOUR_MS = 3600_000;
const LABELS = { playing: gettext("Continue"), won: gettext("Show result") };

const screen = find(".today");
const card = find(".start-card");
const start = find("[data-action=start]");
const connection = find(".connection");
const part = (/** @type {string} */ name) => find(`.today-${name}`);

let shown = "";
let ticker = 0;

/** @param {boolean} isShown or else the table is */
export function showScreen(isShown) {
  screen.hidden = card.hidden = !isShown;
  document.body.classList.toggle("playing", !isShown);
  // It also says why Start would not work, such as blocked cookies.
  const home = isShown ? part("deal") : find(".notes");
  if (connection.parentElement !== home) home.append(connection);
  if (!isShown) clearInterval(ticker);
}

/** @param {string} address of one of the five places */
export function markPlace(address) {
  for (const link of document.querySelectorAll(".places a")) link.ariaCurrent = link.getAttribute("href") === address ? "page" : null;
}

/** @type {(state: "asking" | "offline" | "fresh") => void} */
export function showFreshness(state) {
  screen.ariaBusy = String(state === "asking");
  if (state !== "asking") part("offline").hidden = state === "fresh";
}

/** @returns {Today | null} of an earlier day, only a streak that is still alive */
export function knownToday() {
  const [last, date] = [lastToday(), currentDay()];
  if (!last || last.date === date) return last;
  const streak = last.result && addDays(last.date, 1) === date ? last.streak : 0;
  return { date, is_new: last.is_new, game: null, result: null, streak, sections: [] };
}

/** @param {Today | null} today null for a Start card alone */
export function showToday(today) {
  const { is_new = false, game, result, streak = 0, sections = [], heardAt = 0 } = today ?? {};
  // An answer that changes nothing must not take a link from under a finger, or from the focus.
  const state = JSON.stringify(today, (name, value) => (["heardAt", "in_ms"].includes(name) ? undefined : value));
  if (state !== shown) {
    shown = state;
    screen.classList.toggle("for-newcomer", is_new);
    screen.classList.toggle("begun", Boolean(game));
    start.textContent = game ? LABELS[game] : gettext("Start");
    part("result").replaceChildren(...(result ? resultView(result) : []));
    part("streak").replaceChildren(...(streak ? [icon("flame"), daysInARow(streak)] : []));
    part("sections").replaceChildren(...sections.map(sectionView));
  }
  countDown(sections.flatMap(({ rows }) => rows), heardAt);
}

/** @param {Result} result */
function resultView({ solved, home, time_ms, rank, of, points }) {
  const figure = time_ms
    ? [gettext("Solved in"), " ", el("b", {}, formatTime(time_ms))]
    : solved
      ? [el("b", {}, gettext("Solved"))]
      : [el("b", {}, home), " ", ngettext("card home", "cards home", home)];
  const standing = [rank && placeOf(rank, of), pointCount(points)];
  return [
    el("p", {}, ...figure),
    el("progress", { max: PACK_SIZE, value: solved ? PACK_SIZE : home, "aria-hidden": true }),
    el("p", {}, standing.filter(Boolean).join(" · ")),
  ];
}

/** @param {Today["sections"][0]} section */
function sectionView({ title, rows }) {
  const rowView = (/** @type {Row} */ row) => {
    const words = el("span", {}, el("strong", {}, row.text), " ", row.detail && el("small", {}, row.detail));
    return el("a", { class: "way-in", href: row.link }, icon(row.icon), words, el("time"), icon("right"));
  };
  return el("section", {}, el("h2", {}, title), el("div", { class: "ways-in" }, ...rows.map(rowView)));
}

/**
 * The last hour ticks. Before that, the day and the hour say more.
 * @param {Row[]} rows
 * @param {number} heardAt
 */
function countDown(rows, heardAt) {
  const clocks = part("sections").querySelectorAll("time");
  const tick = () =>
    rows.forEach(({ in_ms }, index) => {
      const at = heardAt + (in_ms ?? -Infinity);
      const left = at - Date.now();
      // The answer took a moment to come, which must not turn 20:00 into 19:59.
      const hour = () => new Date(at + 30_000).toLocaleString(locale, { weekday: "short", hour: "2-digit", minute: "2-digit" });
      setText(clocks[index], left > HOUR_MS ? hour() : left > 0 ? formatClock(left) : "");
    });
  tick();
  clearInterval(ticker);
  if (rows.some(({ in_ms }) => in_ms)) ticker = setInterval(tick, 1000);
}
