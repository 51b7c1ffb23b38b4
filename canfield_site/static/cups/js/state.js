/** The messages of /ws/cups/KEY/, and what a page reads from them. */

import { ContestClock } from "../../contests/js/clock.js";
import { runnerOf } from "../../contests/js/results.js";
import { ContestSocket } from "../../contests/js/socket.js";
import { readJson } from "../../game/js/lib/dom.js";
import { gettext } from "../../game/js/lib/i18n.js";
import { toast } from "../../game/js/lib/toast.js";

/** @typedef {{rank: number, name: string, player: number, points: number}} Standing */
/**
 * @typedef {{
 *   place: number | null, name: string, player: number, points: number, time_ms: number | null, home: number,
 *   status: string, played: boolean, run: string | null
 * }} Result
 */
/** @typedef {{standings: Standing[], champions: Standing[], results: {round: number, rows: Result[]}[]}} Scores */
/**
 * @typedef {{
 *   id: number, name: string, place: number, home: number, reserve: number, time_ms: number | null, gave_up: boolean,
 *   status: string
 * }} Progress
 */
/**
 * @typedef {Scores & {
 *   phase: "waiting" | "playing" | "between" | "ended", round: number, entrants: number, playing: number,
 *   have_sat: number, field: number, runners: Progress[], you: Standing | null, removed: boolean, has_sat: boolean,
 *   play: {round: number, deal: string | null, time_ms: number | null, gave_up: boolean} | null, clock: ContestClock
 * }} Cup
 */

/** @type {{key: string, name: string, rounds: number, open: boolean}} */
export const terms = readJson("terms");

/** @param {(cup: Cup) => void} show */
export function followCup(show) {
  const socket = new ContestSocket(`/ws/cups/${terms.key}/`);
  /** @type {Partial<Cup>} */
  let known = {};
  socket.on("message", (message) => {
    // The page at this address explains that the cup is gone.
    if (message.type === "called_off" || message.code === "not_found") return location.reload();
    if (message.type === "error") return toast(message.message);
    known = { ...known, ...message };
    if (message.type === "cup") known.clock = new ContestClock(message.clock_ms, message.limit_ms);
    if (known.clock && known.standings) show(/** @type {Cup} */ (known));
  });
  return socket;
}

/** @param {Cup} cup */
export const runnersOf = ({ runners, you }) => runners.map((one) => runnerOf(one, you?.player, one.gave_up ? gettext("Gave up") : ""));
