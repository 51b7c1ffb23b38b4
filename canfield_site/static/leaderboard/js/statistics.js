/** A player's statistics, for the table's dialog and the profile. */

import { el, figure } from "../../game/js/lib/dom.js";
import { dotChart } from "../../game/js/lib/dot-chart.js";
import { format, formatNumber, gettext, language, ngettext } from "../../game/js/lib/i18n.js";
import { preferences } from "../../game/js/lib/preferences.js";
import { formatClock, formatDay, formatTime } from "../../game/js/lib/time.js";
import { DRAW_ONE } from "../../game/js/rules/rules.js";
import { monthTable } from "./calendar.js";
import { signed } from "./casino-score.js";
import { averagesView, triesView } from "./tries.js";

/**
 * @typedef {{current: number, longest: number}} Streak
 * @typedef {{deal: number | string, time_ms: number}} Win
 * @typedef {object} Games those under one set of rules
 * @property {number} played
 * @property {number} won
 * @property {number | null} win_percent
 * @property {number | null} best_ms
 * @property {Streak} winning_streak
 * @property {Win[]} times
 * @property {number} casino_balance
 * @property {import("./tries.js").Try[]} tries
 * @property {import("./tries.js").Averages} averages
 */

/**
 * @typedef {object} Dailies
 * @property {Streak} daily_streak
 * @property {string} today
 * @property {string[]} solved_this_month
 * @property {string[]} solved_late_this_month
 * @property {Record<string, number>} home_this_month by day
 * @property {Record<string, string>} medals_this_month by day
 */

/** @typedef {Games & Dailies & {draw_one: Games}} Statistics */

const GRID_STEPS_MS = [15, 30, 60, 120, 300, 600, 1800].map((seconds) => seconds * 1000);
const HOUR_MS = 3_600_000;
const MOST_GRID_STEPS = 4;

/**
 * @param {Statistics} statistics
 * @param {string} [rules] whose figures show first
 */
export function statisticsView(statistics, rules) {
  const shown = el("div");
  const tabs = [gettext("Draw three"), gettext("Draw one")].map((label, index) =>
    el("button", { class: "button small", onclick: () => show(index) }, label),
  );
  const show = (/** @type {number} */ chosen) => {
    tabs.forEach((tab, index) => (tab.ariaPressed = String(index === chosen)));
    shown.replaceChildren(chosen ? gamesView(statistics.draw_one) : gamesView(statistics, statistics));
  };
  const isDrawOne = rules ? rules === DRAW_ONE.name : !statistics.played && statistics.draw_one.played > 0;
  show(Number(isDrawOne));
  const hasBoth = isDrawOne || statistics.draw_one.played > 0;
  return el("div", {}, hasBoth && el("div", { class: "statistics-rules", role: "group", "aria-label": gettext("Rules") }, ...tabs), shown);
}

/**
 * @param {Games} games
 * @param {Dailies} [dailies]
 */
function gamesView({ played, won, win_percent, best_ms, winning_streak, times, casino_balance, tries, averages }, dailies) {
  const totals = el(
    "dl",
    { class: "figures" },
    figure(gettext("Played"), formatNumber(played)),
    figure(gettext("Won"), formatNumber(won)),
    figure(gettext("Win rate"), win_percent === null ? "–" : `${win_percent}%`),
    figure(gettext("Best time"), best_ms === null ? "–" : formatTime(best_ms)),
  );
  const streaks = el(
    "dl",
    { class: "figures streaks" },
    figure(gettext("Winning streak"), formatNumber(winning_streak.current)),
    figure(gettext("Longest winning streak"), formatNumber(winning_streak.longest)),
    dailies && figure(gettext("Daily streak"), formatNumber(dailies.daily_streak.current)),
    dailies && figure(gettext("Longest daily streak"), formatNumber(dailies.daily_streak.longest)),
  );
  return el(
    "div",
    { class: "statistics stack" },
    totals,
    streaks,
    preferences.casino === true && el("dl", { class: "figures balance" }, figure(gettext("Casino balance, in play money"), signed(casino_balance, language))),
    ...(dailies ? calendarView(dailies) : []),
    el("h3", {}, gettext("Your times")),
    times.length ? chart(times) : el("p", { class: "muted" }, gettext("Win a game to see your times here.")),
    ...(played ? [el("h3", {}, gettext("Averages")), averagesView(averages), triesView(tries)] : []),
  );
}

/** @param {Dailies} dailies */
function calendarView({ today, solved_this_month: solved, solved_late_this_month: late, home_this_month: homes, medals_this_month: medals }) {
  return [
    el("h3", {}, format(gettext("Dailies in %(month)s"), { month: formatDay(today, { month: "long" }) })),
    monthTable(today, { today, current: today }, { solved, homes, late, medals }),
    el("p", { class: "legend muted" }, gettext("A day fills up as your cards go home. A ringed one was solved later.")),
    el(
      "p",
      { class: "row" },
      el("a", { href: "/archive/" }, gettext("Past dailies")),
      el("a", { href: "/reminder/" }, gettext("Daily reminder")),
    ),
  ];
}

/** @param {Win[]} wins oldest first */
function chart(wins) {
  const times = wins.map((win) => win.time_ms);
  const sorted = times.toSorted((a, b) => a - b);
  const fastest = Math.min(...times);
  // A game left open overnight sits on the top line instead of flattening all the others.
  const highest = Math.min(Math.max(...times), 4 * (sorted[(sorted.length - 1) >> 1] ?? 0)) || 1;
  const step = GRID_STEPS_MS.find((ms) => highest <= ms * MOST_GRID_STEPS) ?? Math.ceil(highest / MOST_GRID_STEPS / HOUR_MS) * HOUR_MS;
  const grid = Array.from({ length: Math.ceil(highest / step) + 1 }, (_, line) => line * step);
  const dots = times.map((ms) => ({ value: ms, title: formatTime(ms), kind: ms === fastest && "best" }));
  const label = ngettext("Your last win took %(times)s", "Your last wins, oldest first, took %(times)s", wins.length);
  return dotChart(dots, { grid, write: formatClock, label: format(label, { times: times.map(formatClock).join(", ") }) });
}
