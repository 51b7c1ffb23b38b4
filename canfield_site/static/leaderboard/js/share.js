/** A result to share. Its grid has only totals: a row for each suit would tell the base card's, and which suit is slow. */

import { shareText } from "../../game/js/lib/clipboard.js";
import { el, icon, siteName } from "../../game/js/lib/dom.js";
import { gettext, language } from "../../game/js/lib/i18n.js";
import { formatDay, formatTime } from "../../game/js/lib/time.js";
import { daysInARow, placeOf } from "../../game/js/lib/words.js";
import { PACK_SIZE } from "../../game/js/rules/rules.js";

/** @import { Day } from "./result-card.js" */

/**
 * @typedef {object} Extras
 * @property {string} [label] what sets it apart from a best time among everyone
 * @property {string} [title] in place of the date
 * @property {string} [link] in place of the day's
 */

/** As many as fit on a line of a phone's chat. */
const SQUARES = 10;
/** @type {Record<string, string>} */
const MEDAL_SIGNS = { bronze: "🥉", silver: "🥈", gold: "🥇" };

/** @param {number} home only a win fills the row */
function row(home) {
  const filled = Math.max(Math.floor((home * SQUARES) / PACK_SIZE), 1);
  return `${(home === PACK_SIZE ? "🟩" : "🟨").repeat(filled)}${"⬜".repeat(SQUARES - filled)} ${home}/${PACK_SIZE}`;
}

/** @param {Day & Extras} day */
export function shareResult({ date, result, streak, medal, tries, label, title, link }) {
  const { solved, home, time_ms: ms, rank, of } = result;
  const lines = [
    title ?? `${siteName()}, ${formatDay(String(date))}`,
    ...(tries?.length ? tries : [solved ? PACK_SIZE : home]).map(row),
    [ms && `${MEDAL_SIGNS[medal ?? ""] ?? "⏱"} ${formatTime(ms)}`, label && `(${label})`].filter(Boolean).join(" "),
    rank && of && `🏆 ${placeOf(rank, of)}`,
    streak && `🔥 ${daysInARow(streak)}`,
    location.origin + (link ?? `/?day=${date}${language === "en" ? "" : `&language=${language}`}`),
  ];
  return shareText(lines.filter(Boolean).join("\n"));
}

/**
 * @param {Day & Extras} day
 * @param {() => Promise<Extras>} [prepare] for what is known only at the press
 */
export function shareButton(day, prepare) {
  const onclick = async () => shareResult({ ...day, ...(await prepare?.()) });
  return el("button", { class: "button", onclick }, icon("share"), gettext("Share"));
}
