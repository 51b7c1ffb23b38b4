/** A player's statistics, for the table's dialog and the profile. */

import { el, svg } from "../../game/js/lib/dom.js";
import { format, formatNumber, gettext, ngettext } from "../../game/js/lib/i18n.js";
import { formatClock, formatDay, formatTime } from "../../game/js/lib/time.js";

/**
 * @typedef {{current: number, longest: number}} Streak
 * @typedef {{deal: number | string, time_ms: number}} Win
 * @typedef {object} Statistics
 * @property {number} played
 * @property {number} won
 * @property {number | null} win_percent
 * @property {number | null} best_ms
 * @property {Streak} winning_streak
 * @property {Streak} daily_streak
 * @property {string} today
 * @property {string[]} solved_this_month
 * @property {string[]} solved_late_this_month
 * @property {Win[]} times
 */

const A_MONDAY_WEEK = [1, 2, 3, 4, 5, 6, 7].map((day) => `2024-01-0${day}`);
const CHART = { width: 320, height: 110, left: 42, margin: 7 };
const GRID_STEPS_MS = [15, 30, 60, 120, 300, 600, 1800].map((seconds) => seconds * 1000);
const HOUR_MS = 3_600_000;
const MOST_GRID_STEPS = 4;

/**
 * @param {[string, ...(string | Node)[]][]} pairs a label and its value each
 * @param {string} [kind]
 */
export function figures(pairs, kind = "") {
  const items = pairs.map(([label, ...value]) => el("div", {}, el("dt", {}, label), el("dd", {}, ...value)));
  return el("dl", { class: `figures ${kind}` }, ...items);
}

/** @param {Statistics} statistics */
export function statisticsView(statistics) {
  const { played, won, win_percent, best_ms, winning_streak, daily_streak, today, times } = statistics;
  const totals = figures([
    [gettext("Played"), formatNumber(played)],
    [gettext("Won"), formatNumber(won)],
    [gettext("Win rate"), win_percent === null ? "–" : `${win_percent}%`],
    [gettext("Best time"), best_ms === null ? "–" : formatTime(best_ms)],
  ]);
  const streaks = figures(
    [
      [gettext("Winning streak"), formatNumber(winning_streak.current)],
      [gettext("Longest winning streak"), formatNumber(winning_streak.longest)],
      [gettext("Daily streak"), formatNumber(daily_streak.current)],
      [gettext("Longest daily streak"), formatNumber(daily_streak.longest)],
    ],
    "streaks",
  );
  return el(
    "div",
    { class: "statistics stack" },
    totals,
    streaks,
    el("h3", {}, format(gettext("Dailies in %(month)s"), { month: formatDay(today, { month: "long" }) })),
    calendar(statistics),
    el("p", { class: "legend muted" }, gettext("A filled day was solved on the day itself, a ringed one later.")),
    el("h3", {}, gettext("Your times")),
    times.length ? chart(times) : el("p", { class: "muted" }, gettext("Win a game to see your times here.")),
  );
}

/** @param {Statistics} statistics */
function calendar({ today, solved_this_month, solved_late_this_month }) {
  const month = today.slice(0, -2);
  const first = new Date(`${month}01`);
  const length = new Date(Date.UTC(first.getUTCFullYear(), first.getUTCMonth() + 1, 0)).getUTCDate();
  const cells = Array.from({ length: (first.getUTCDay() + 6) % 7 }, () => el("td"));
  for (let number = 1; number <= length; number++) {
    const day = month + String(number).padStart(2, "0");
    const [kind, note] = solved_this_month.includes(day)
      ? ["solved", gettext("solved")]
      : solved_late_this_month.includes(day)
        ? ["late", gettext("solved later")]
        : [];
    const attributes = { href: `/leaderboard/${day}/`, class: kind, "aria-current": day === today && "date" };
    const link = el("a", attributes, number, note && el("span", { class: "visually-hidden" }, ` ${note}`));
    cells.push(el("td", {}, day > today ? el("span", { class: "to-come" }, number) : link));
  }
  const weeks = [];
  while (cells.length) weeks.push(el("tr", {}, ...cells.splice(0, 7)));
  const names = A_MONDAY_WEEK.map((day) => el("th", { scope: "col" }, formatDay(day, { weekday: "short" }).slice(0, 2)));
  return el("table", { class: "calendar" }, el("thead", {}, el("tr", {}, ...names)), el("tbody", {}, ...weeks));
}

/** @param {Win[]} wins oldest first */
function chart(wins) {
  const { width, height, left, margin } = CHART;
  const times = wins.map((win) => win.time_ms);
  const sorted = times.toSorted((a, b) => a - b);
  const fastest = Math.min(...times);
  // A game left open overnight sits on the top line instead of flattening all the others.
  const reach = Math.min(Math.max(...times), 4 * (sorted[(sorted.length - 1) >> 1] ?? 0)) || 1;
  const step = GRID_STEPS_MS.find((ms) => reach <= ms * MOST_GRID_STEPS) ?? Math.ceil(reach / MOST_GRID_STEPS / HOUR_MS) * HOUR_MS;
  const steps = Math.ceil(reach / step);
  const y = (/** @type {number} */ ms) => height - margin - Math.min(ms / (steps * step), 1) * (height - 2 * margin);
  const x = (/** @type {number} */ index) => left + ((index + 0.5) / wins.length) * (width - left);

  const grid = Array.from({ length: steps + 1 }, (_, line) => line * step).flatMap((ms) => [
    svg("line", { x1: left, x2: width, y1: y(ms), y2: y(ms) }),
    svg("text", { x: left - 6, y: y(ms) }, formatClock(ms)),
  ]);
  const dots = times.map((ms, index) =>
    svg("circle", { cx: x(index), cy: y(ms), r: 3.2, class: ms === fastest && "best" }, svg("title", {}, formatTime(ms))),
  );
  const label = ngettext("Your last win took %(times)s", "Your last wins, oldest first, took %(times)s", wins.length);
  return svg(
    "svg",
    { class: "times", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": format(label, { times: times.map(formatClock).join(", ") }) },
    ...grid,
    svg("polyline", { points: times.map((ms, index) => `${x(index)},${y(ms)}`).join(" ") }),
    ...dots,
  );
}
