/** Phrases that several screens use. */

import { format, formatNumber, gettext, locale, ngettext } from "./i18n.js";
import { formatTime } from "./time.js";

/** @type {Record<string, string>} */
export const MEDALS = { bronze: gettext("Bronze"), silver: gettext("Silver"), gold: gettext("Gold") };

/** @param {string[]} items */
export const listOf = (items) => new Intl.ListFormat(locale).format(items);

/** @param {number} count */
export const cardCount = (count) => format(ngettext("%(count)s card", "%(count)s cards", count), { count });

/** @param {number} count */
export const pointCount = (count) => format(ngettext("%(count)s point", "%(count)s points", count), { count });

/** @param {number} count */
export const daysInARow = (count) => format(ngettext("%(count)s day in a row", "%(count)s days in a row", count), { count });

/** @type {(rank: number, of: number) => string} */
export const placeOf = (rank, of) => format(gettext("Place %(rank)s of %(of)s"), { rank: formatNumber(rank), of: formatNumber(of) });

/** @param {{time_ms: number | null, home: number}} result of a contest */
export const timeOrCards = ({ time_ms: ms, home }) => (ms === null ? cardCount(home) : formatTime(ms));
