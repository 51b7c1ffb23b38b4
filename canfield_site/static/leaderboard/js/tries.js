/** The latest tries in a player's statistics, and their averages. */

import { dataTable, el, figure, icon } from "../../game/js/lib/dom.js";
import { format, formatNumber, gettext } from "../../game/js/lib/i18n.js";
import { formatDay, formatTime } from "../../game/js/lib/time.js";

/**
 * @typedef {object} Try
 * @property {string} run
 * @property {string} kind
 * @property {number | string} deal
 * @property {boolean} won
 * @property {boolean} hinted
 * @property {number} cards_home
 * @property {number} moves
 * @property {number | null} time_ms
 */

/** @typedef {Record<"time_ms" | "last_5_ms" | "last_12_ms" | "moves" | "tries_a_game", number | null>} Averages */

/** @type {(value: number | null, write: (value: number) => string) => string} */
const orDash = (value, write) => (value === null ? "–" : write(value));

/** @param {Averages} averages */
export function averagesView({ time_ms, last_5_ms, last_12_ms, moves, tries_a_game }) {
  const ofLast = (/** @type {number} */ count) => format(gettext("Last %(count)s wins"), { count });
  return el(
    "dl",
    { class: "figures averages" },
    figure(ofLast(5), orDash(last_5_ms, formatTime)),
    figure(ofLast(12), orDash(last_12_ms, formatTime)),
    figure(gettext("All wins"), orDash(time_ms, formatTime)),
    figure(gettext("Moves in a win"), orDash(moves, formatNumber)),
    figure(gettext("Tries in a game"), orDash(tries_a_game, formatNumber)),
  );
}

/** @param {Try} attempt */
export function titleOf({ kind, deal }) {
  if (kind === "daily") return formatDay(String(deal), { day: "numeric", month: "short" });
  return { race: gettext("Race"), duel: gettext("Duel"), cup: gettext("Cup") }[kind] ?? `#${deal}`;
}

/** @param {Try} attempt */
function outcome({ won, hinted, cards_home, time_ms }) {
  if (!won) return [el("span", { class: "muted" }, format(gettext("%(count)s home"), { count: cards_home }))];
  const mark = hinted && el("span", { role: "img", "aria-label": gettext("with a hint"), title: gettext("with a hint") }, icon("hint"));
  return [mark, time_ms === null ? gettext("Won") : formatTime(time_ms)];
}

/** @param {Try[]} tries the latest first */
export function triesView(tries) {
  const rows = tries.map((attempt) => [
    el("td", {}, el("a", { href: `/replay/${attempt.run}/` }, titleOf(attempt))),
    el("td", {}, ...outcome(attempt)),
    el("td", {}, formatNumber(attempt.moves)),
  ]);
  return el(
    "details",
    { class: "tries" },
    el("summary", {}, gettext("Your latest tries")),
    dataTable({}, [gettext("Deal"), gettext("Result"), gettext("Moves")], rows),
    el("p", {}, el("a", { href: "/replays/" }, gettext("All your tries"))),
  );
}
