/** A month of days, each leading to its leaderboard. Days are written YYYY-MM-DD. */

import { dataTable, el, iconButton } from "../../game/js/lib/dom.js";
import { getJson } from "../../game/js/lib/http.js";
import { format, gettext } from "../../game/js/lib/i18n.js";
import { formatDay } from "../../game/js/lib/time.js";
import { MEDALS } from "../../game/js/lib/words.js";
import { PACK_SIZE } from "../../game/js/rules/rules.js";

/** @typedef {{today: string, current: string, query?: string}} Days `query` ends each link */

/**
 * @typedef {object} Marks
 * @property {string[]} solved
 * @property {Record<string, number>} homes the cards home of each other day that was played
 * @property {string[]} [late] solved after the day itself
 * @property {Record<string, string>} [medals] by day
 */

const A_WEEK_FROM_MONDAY = [1, 2, 3, 4, 5, 6, 7].map((day) => `2024-01-0${day}`);

/**
 * The first day of a month that many months from the day's own.
 * @param {string} day
 * @param {number} months
 */
function firstOfMonth(day, months = 0) {
  const date = new Date(day);
  return new Date(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + months)).toISOString().slice(0, 10);
}

/**
 * @param {string} day
 * @param {Days} days
 */
function dayLink(day, { today, current, query = "" }) {
  const number = Number(day.slice(-2));
  if (day > today) return el("span", { class: "to-come" }, number);
  return el("a", { href: `/leaderboard/${day}/${query}`, "data-day": day, "aria-current": day === current && "date" }, number);
}

/**
 * @param {HTMLElement} link
 * @param {Marks} marks
 */
function markDay(link, { solved, homes, late = [], medals = {} }) {
  const day = String(link.dataset.day);
  const home = homes[day] ?? 0;
  /** @type {[string, string][]} a class and its words */
  const kinds = [];
  if (solved.includes(day)) kinds.push(["solved", gettext("solved")]);
  if (home) kinds.push(["played", format(gettext("%(home)s of 52 cards home"), { home })]);
  if (late.includes(day)) kinds.push(["late", gettext("solved later")]);
  link.className = kinds.map(([name]) => name).join(" ");
  link.title = kinds.map(([, text]) => text).join(", ");
  if (link.title) link.append(el("span", { class: "visually-hidden" }, " ", link.title));
  if (medals[day]) link.append(el("span", { class: "medal", "data-medal": medals[day], role: "img", "aria-label": MEDALS[medals[day]] }));
  link.style.setProperty("--home", `${(100 * home) / PACK_SIZE}%`);
}

/**
 * @param {string} anyDay of the month
 * @param {Days} days
 * @param {Marks | Promise<Marks>} marks
 */
export function monthTable(anyDay, days, marks) {
  const [date, end] = [new Date(firstOfMonth(anyDay)), new Date(firstOfMonth(anyDay, 1))];
  const cells = Array.from({ length: (date.getUTCDay() + 6) % 7 }, () => el("td"));
  for (; date < end; date.setUTCDate(date.getUTCDate() + 1)) {
    cells.push(el("td", {}, dayLink(date.toISOString().slice(0, 10), days)));
  }
  const weeks = [];
  while (cells.length) weeks.push(cells.splice(0, 7));
  const names = A_WEEK_FROM_MONDAY.map((day) => formatDay(day, { weekday: "short" }).slice(0, 2));
  const table = dataTable({ class: "calendar" }, names, weeks);
  void Promise.resolve(marks).then((known) => table.querySelectorAll("a").forEach((link) => markDay(link, known)));
  return table;
}

/**
 * A month with buttons to go to the others.
 * @param {Days} days
 * @param {string} firstDay the earliest that has a deal
 */
export function monthPicker(days, firstDay) {
  let month = days.current;
  const title = el("strong", { "aria-live": "polite" });
  const shown = el("div");
  const earlier = iconButton("left", gettext("Previous month"), () => canShift(-1) && shiftMonth(-1));
  const later = iconButton("right", gettext("Next month"), () => canShift(1) && shiftMonth(1));

  /** @param {number} months */
  const canShift = (months) => firstOfMonth(month, months) >= firstDay && firstOfMonth(month, months) <= days.today;

  /** @param {number} months */
  function shiftMonth(months) {
    month = firstOfMonth(month, months);
    title.textContent = formatDay(month, { month: "long", year: "numeric" });
    // The days lead to their boards even if the marks cannot be had.
    const marks = getJson(`/leaderboard/${month}/calendar/`).catch(() => ({ solved: [], homes: {} }));
    shown.replaceChildren(monthTable(month, days, marks));
    // Not `disabled`, which would drop the focus.
    earlier.ariaDisabled = String(!canShift(-1));
    later.ariaDisabled = String(!canShift(1));
  }

  shiftMonth(0);
  return [el("div", { class: "month" }, earlier, title, later), shown];
}
