/** What to say on /ws/play/ about a run. docs/protocol.md describes the messages. */

/** @import { Message } from "../lib/socket.js" */
/** @import { Run } from "./run.js" */

/** @type {(ms: number) => number} */
const whole = (ms) => Math.max(Math.round(ms), 0);

/** @type {(run: Run) => Message} */
export function opening({ id, player, deal, rules, dealtAt, elapsedMs, restartOf, stoodMs, pauseToReport }) {
  if (restartOf) return { type: "restart", run: restartOf, new_run: id };
  if (dealtAt === null) return { type: "open", run: id, player, away: stoodMs !== null || pauseToReport !== null };
  const clock = { age_ms: whole(Date.now() - dealtAt), elapsed_ms: whole(elapsedMs) };
  return { type: "offline_run", run: id, player, deal, rules, ...clock };
}

/** @type {(run: Run, seq: number) => Message} */
export function acting({ id, actions, times, timedSeq }, seq) {
  const atMs = seq <= timedSeq ? times[seq - 1] : null;
  return { type: "act", run: id, seq, action: actions[seq - 1], ...(atMs !== null && { at_ms: whole(atMs) }) };
}

/** @type {(run: Run) => Message} */
export function pausing({ id, player, clock, countedMs, pauseToReport }) {
  const awayMs = Date.now() - (clock.stop?.at ?? 0) + countedMs;
  return { type: "pause", run: id, player, ...pauseToReport, away_ms: whole(awayMs) };
}

/** @type {(run: Run, tab: string) => Message} says how long the pause was, since this may arrive much later */
export const resuming = ({ id, stoodMs, countedMs, pauseToReport, pageMayTime, elapsedMs }, tab) => ({
  type: "resume",
  run: id,
  tab,
  away_ms: whole((stoodMs ?? 0) + countedMs),
  goes_on: pauseToReport?.goes_on,
  at_ms: pageMayTime ? whole(elapsedMs) : undefined,
});
