/** A run as JSON, for the browser's storage. */

import { rulesNamed } from "../rules/rules.js";
import { Run } from "./run.js";

/** @import { Faces } from "../rules/position.js" */
/** @import { Deal } from "./run.js" */
/** @import { Reading } from "./run-clock.js" */

/**
 * Release 1.0 wrote only the first three fields.
 * @typedef {object} Snapshot
 * @property {Deal} deal
 * @property {Faces} faces
 * @property {string[][]} tries the run's actions. Releases 1.0 and 1.1 added those of each unanswered restart
 * @property {string} [rules]
 * @property {Partial<Run>} [facts] of the last try, as are the fields below
 * @property {{reading: Reading, stop: Reading | null}} [clock]
 * @property {string} [watchedBy] the tab that was showing it, and that renews the snapshot for as long as it does
 */

export const RENEW_MS = 2000;
/** A tab that has not renewed a snapshot for this long has crashed. */
const CRASHED_AFTER_MS = 4 * RENEW_MS;
/** For a restart whose times were not kept: slower than anyone plays, so that it sets no record. */
const UNKNOWN_PACE_MS = 10_000;
/** A daily this old has closed in every time zone. */
const SURELY_CLOSED_MS = 48 * 3600_000;

/** @type {(keyof Run)[]} */
const FACTS = [
  "kind",
  "player",
  "restartOf",
  "ranked",
  "secret",
  "hinted",
  "hints",
  "canPause",
  "pageMayTime",
  "dealtAt",
  "times",
  "playedSeq",
  "pauseToReport",
  "stoodMs",
  "resumeUnderWay",
  "hintToReport",
];

/**
 * @param {Run} run
 * @param {string} [watchedBy]
 * @returns {Snapshot}
 */
export function snapshotOf(run, watchedBy) {
  return {
    deal: run.deal,
    rules: run.rules,
    faces: run.faces,
    tries: [run.actions],
    facts: Object.fromEntries(FACTS.map((name) => [name, run[name]])),
    clock: { reading: run.clock.read(), stop: run.clock.stop },
    watchedBy,
  };
}

/** @type {(run: Run) => string} changes when the snapshot has more to tell than that time has passed */
export const fingerprintOf = (run) =>
  [run.id, run.actions.length, run.clock.stop?.at, run.stoodMs, JSON.stringify(run.pauseToReport), run.dealtAt, run.hinted].join();

/** @type {(snapshot: Snapshot | undefined) => boolean} */
export const wasCutShort = (snapshot) =>
  Boolean(snapshot?.watchedBy) && Date.now() - Number(snapshot?.clock?.reading?.at) > CRASHED_AFTER_MS;

/**
 * @param {string} id
 * @param {Snapshot} snapshot
 * @returns {Run[]} each try; none if the snapshot is damaged, which is no reason not to play
 */
export function restore(id, snapshot) {
  try {
    const { deal, rules, faces, tries, facts, clock, watchedBy = "" } = snapshot;
    const runs = tries.map((actions, index) => {
      const run = Object.assign(new Run(deal, faces, rulesNamed(rules)), { id: idOfTry(id, index), stored: -1 });
      run.replaceActions(actions);
      return run;
    });
    const run = runs[runs.length - 1];
    if (facts && clock) {
      Object.assign(run, Object.fromEntries(FACTS.map((name) => [name, facts[name] ?? run[name]])));
      run.pageMayTime ||= run.kind === "daily" && !run.secret;
      run.clock.runningMs = clock.reading.ms + Math.max(Date.now() - clock.reading.at, 0);
      run.clock.stop = clock.stop;
      if (run.game.won) run.clock.wonAtMs = run.times.at(-1) ?? clock.reading.ms;
      if (wasCutShort(snapshot)) run.pause({ tab: watchedBy, seq: run.playedSeq }, clock.reading);
      // A pause from a page long closed must not stop a game that has gone on since.
      if (run.pauseToReport) run.pauseToReport.seq ??= run.actions.length;
    }
    const isPublic = typeof deal === "number" || run.pageMayTime || Date.now() - Date.parse(deal) > SURELY_CLOSED_MS;
    runs.slice(1).forEach((restart, before) => (isPublic ? timeRestart(restart) : (restart.restartOf = runs[before].id)));
    for (const each of runs) if (each.pageMayTime) each.timedSeq = each.actions.length;
    return runs;
  } catch {
    return [];
  }
}

/** @type {(id: string, index: number) => string} the same in every tab, so that the try is stored once */
const idOfTry = (id, index) => (index ? BigInt.asUintN(64, BigInt(`0x${id}`) + BigInt(index)).toString(16).padStart(16, "0") : id);

/** @param {Run} run a restart that the server has not answered, which it is now told of as a run from offline */
function timeRestart(run) {
  if (!run.kind) {
    run.times = run.actions.map((_, index) => (index + 1) * UNKNOWN_PACE_MS);
    run.clock.runningMs = run.actions.length * UNKNOWN_PACE_MS;
  }
  run.dealtHere(null).dealtAt = Date.now() - run.elapsedMs;
}
