/** What a run has come to, for the table's win and stuck dialogs. */

import { el, figure, icon } from "../../game/js/lib/dom.js";
import { format, formatNumber, gettext } from "../../game/js/lib/i18n.js";
import { formatTime } from "../../game/js/lib/time.js";
import { shareResult } from "./share.js";

/** @import { Row } from "./rows.js" */

/**
 * @typedef {object} Outcome
 * @property {string} outcome
 * @property {string} explanation
 * @property {string} date
 * @property {number} total
 * @property {Row | null} you
 * @property {boolean} is_best
 * @property {boolean} has_many on the board, so that a percentage says something
 * @property {boolean} many_started
 * @property {Row | null} first_solve
 * @property {number} daily_streak
 * @property {number | null} faster_than_percent
 * @property {{cards_home: number, further_than_percent: number | null} | null} progress
 * @property {{is_best: boolean, previous_ms: number | null, of: "deal" | "all"} | null} personal_best
 */

/**
 * @param {Outcome} result
 * @param {number} elapsedMs of the run itself
 */
export function personalBestView({ personal_best: best, you }, elapsedMs) {
  if (!best) return [];
  /** @type {(text: string) => HTMLElement[]} */
  const line = (text) => [el("p", { class: best.is_best ? "personal-best new" : "personal-best", role: "status" }, text)];
  if (best.previous_ms === null) return line(gettext("Your first win!"));
  const figures = { time: formatTime(best.previous_ms), gain: formatTime(best.previous_ms - elapsedMs) };
  const ofDeal = best.of === "deal";
  if (best.is_best) {
    const text = ofDeal
      ? gettext("Personal best on this deal: %(gain)s faster!")
      : gettext("Personal best: %(gain)s faster than any win before!");
    return line(format(text, figures));
  }
  // For a deal on the board, the standing tells which time counts.
  if (ofDeal && you) return [];
  const text = ofDeal ? gettext("Your best on this deal is %(time)s.") : gettext("Your personal best is %(time)s.");
  return line(format(text, figures));
}

/** @param {Outcome} result */
export function winView({ explanation, total, you, is_best, first_solve, daily_streak, faster_than_percent, has_many }) {
  if (explanation || !you) return el("p", { class: "notice", role: "status" }, explanation);
  const outOf = format(gettext("of %(total)s"), { total: formatNumber(total) });
  const rank = figure(gettext("Rank"), `${formatNumber(you.rank)} `, el("small", { class: "out-of" }, outOf));
  const sentences = [
    !is_best && format(gettext("Your best time stays %(time)s."), { time: formatTime(you.time_ms) }),
    has_many &&
      faster_than_percent &&
      format(gettext("Faster than %(percent)s%% of the others."), { percent: faster_than_percent }),
    first_solve &&
      first_solve.tries > 1 &&
      format(gettext("First solve: %(time)s, rank %(rank)s."), {
        time: formatTime(first_solve.time_ms),
        rank: formatNumber(first_solve.rank),
      }),
  ].filter(Boolean);
  return el(
    "div",
    { class: "win-standing stack", role: "status" },
    el("dl", { class: "figures" }, rank, figure(gettext("Daily streak"), formatNumber(daily_streak))),
    sentences.length > 0 && el("p", {}, sentences.join(" ")),
  );
}

/**
 * @param {Outcome} result
 * @param {number} elapsedMs of the run itself
 */
export function winButtons({ outcome, date, total, you, daily_streak }, elapsedMs) {
  const leaderboard = el("a", { class: "button", href: `/leaderboard/${date}/` }, icon("trophy"), gettext("Leaderboard"));
  if (!you && outcome !== "hinted") return [leaderboard];
  const own = you
    ? { timeMs: you.time_ms, rank: you.rank, label: "" }
    : { timeMs: elapsedMs, rank: null, label: gettext("with a hint") };
  const onclick = () => shareResult({ date, total, streak: daily_streak, ...own });
  return [el("button", { class: "button", onclick }, icon("share"), gettext("Share")), leaderboard];
}

/** @param {Outcome} result */
export function progressView({ progress, many_started }) {
  if (!many_started || !progress?.further_than_percent) return [];
  const text = gettext("Your furthest try got %(cards)s cards home: further than %(percent)s%% of the others.");
  return [el("p", {}, format(text, { cards: progress.cards_home, percent: progress.further_than_percent }))];
}
