/** The sentences that say what a room is waiting for, and why a race went as it did. Each is empty if it does not apply. */

import { format, gettext, ngettext } from "../../game/js/lib/i18n.js";
import { formatClock, formatTime } from "../../game/js/lib/time.js";

/** @import { Race, Room } from "./state.js" */

/** A win that took less than this to arrive had only the usual lag. */
const LATE_MS = 3000;

/** @param {Room} room */
export function whatNext(room) {
  const { ownSeat, running, phase, podium, players, you } = room;
  const expected = players.filter((seat) => seat.expected);
  const awaited = expected.filter((seat) => !(seat.ready && seat.present) && seat.id !== you);
  if (!ownSeat) return gettext("You are watching.");
  if (running) return gettext("The next race can start when this one is over.");
  if (phase === "dealing") return gettext("Shuffling a deal that can be won…");
  if (expected.length < 2) return gettext("Share the link: a race needs at least two players.");
  if (!ownSeat.ready) return gettext("The race starts when everyone is ready.");
  if (podium && !awaited.length) return gettext("Everyone is ready. The next race starts in a few seconds.");
  const count = awaited.length;
  if (count !== 1) return format(ngettext("Waiting for %(count)s player…", "Waiting for %(count)s players…", count), { count });
  const [{ name, present }] = awaited;
  const words = present ? gettext("Waiting for %(name)s…") : gettext("%(name)s is away. We wait for up to two minutes.");
  return format(words, { name });
}

/**
 * For someone who watches a running race.
 * @param {Room} room
 */
export function whyStillRunning(room) {
  const { running, deserted, stillPlaying } = room;
  if (!running || !stillPlaying.length) return "";
  if (deserted) return gettext("Everyone who was still playing has gone.");
  if (stillPlaying.every(({ id }) => !room.seatOf(id)?.present)) {
    return gettext("Those who were still playing are away. If they stay away for a minute, the race can be ended.");
  }
  const [{ name }, count] = [stillPlaying[0], stillPlaying.length];
  if (running.settled) return format(gettext("The order is settled. %(name)s plays on for the point for solving the deal."), { name });
  if (count === 1) return format(gettext("%(name)s is still playing, and can still move up."), { name });
  return format(ngettext("%(count)s player is still playing.", "%(count)s players are still playing.", count), { count });
}

/**
 * For someone who races. It must fit in two lines on a phone.
 * @param {Room} room
 */
export function racerNote({ running, stillPlaying }) {
  if (running?.settled) return gettext("Your place is settled. Solve the deal for a point, or give up to end the race.");
  if (running?.outage_ms) return gettext("The server was down. Wins that it held up share a place.");
  return stillPlaying.length === 1 ? gettext("Only you are still playing. More cards home can move you up.") : "";
}

/** @param {Race} race */
export function whyEnded({ ending, racers }) {
  if (ending === "time") return gettext("Time was up.");
  if (ending === "deserted") return gettext("The race was ended, because those who were still playing had gone.");
  if (ending !== "done") return "";
  const gaveUp = racers.filter((racer) => racer.gave_up).length;
  if (!gaveUp) return gettext("Everyone solved the deal.");
  return gaveUp === racers.length ? gettext("Everyone gave up.") : gettext("Everyone solved the deal or gave up.");
}

/** @param {Race} race */
export function outageNote({ outage_ms: ms }) {
  const words = gettext(
    "The server was down for %(time)s during this race. Wins that arrived within 30 seconds after that share a place, since nobody can tell which came first.",
  );
  return ms ? format(words, { time: formatClock(Math.max(ms, 1000)) }) : "";
}

/** @param {Race} race */
export function heldNote({ racers }) {
  const isHeld = racers.some(({ status }) => status === "held");
  return isHeld ? gettext("A very fast win is held for review. It gets no place or points until a moderator accepts it.") : "";
}

/**
 * @param {Room} room
 * @param {number | null} wonMs when the player won, by this device
 */
export function lateWinNote({ race, ownRacer }, wonMs) {
  if (!race || !ownRacer || wonMs === null || ownRacer.gave_up) return "";
  const { time_ms: countedMs } = ownRacer;
  const times = { time: formatTime(wonMs), counted: formatTime(countedMs ?? 0) };
  if (countedMs === null && race.ended) {
    return format(gettext("You solved the deal in %(time)s, but your last moves did not reach the server before the race ended, so they do not count."), times);
  }
  if (countedMs === null || countedMs - wonMs < LATE_MS) return "";
  return format(gettext("You solved the deal in %(time)s, but your last move reached the server at %(counted)s, and that time counts."), times);
}
