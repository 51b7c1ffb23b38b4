/** A result to share. It tells nothing of the cards. */

import { shareText } from "../../game/js/lib/clipboard.js";
import { siteName } from "../../game/js/lib/dom.js";
import { format, formatNumber, gettext, ngettext } from "../../game/js/lib/i18n.js";
import { formatDay, formatTime } from "../../game/js/lib/time.js";

/**
 * @typedef {object} SharedResult
 * @property {string} date
 * @property {number} timeMs
 * @property {number | null} rank null for a win that does not rank
 * @property {number} total
 * @property {number} streak
 * @property {string} label what sets it apart from a best time among everyone
 */

/** @param {SharedResult} result */
export function shareResult({ date, timeMs, rank, total, streak, label }) {
  const place = rank && format(gettext("Rank %(rank)s of %(total)s"), { rank: formatNumber(rank), total: formatNumber(total) });
  const lines = [
    `${siteName()}, ${formatDay(date)}`,
    `⏱ ${formatTime(timeMs)}${label && ` (${label})`}`,
    place && `🏆 ${place}`,
    streak && `🔥 ${format(ngettext("%(days)s day in a row", "%(days)s days in a row", streak), { days: streak })}`,
    new URL(`/?day=${date}`, location.href).href,
  ];
  return shareText(lines.filter(Boolean).join("\n"));
}
