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
 * @property {string[][]} tries the actions of a run, and then those of each restart that the server has not answered
 * @property {string} [rules]
 * @property {Partial<Run>} [facts] of the last try, as are the fields below
 * @property {{reading: Reading, stop: Reading | null}} [clock]
 * @property {string} [watchedBy] the tab that was showing it, and that renews the snapshot for as long as it does
 */

export const RENEW_MS = 2000;
/** A tab that has not renewed a snapshot for this long has crashed. */
const CRASHED_AFTER_MS = 4 * RENEW_MS;

/** @type {(keyof Run)[]} */
const FACTS = [
  "kind",
  "sharedClock",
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
    tries: run.lineage.map(({ actions }) => actions),
    facts: Object.fromEntries(FACTS.map((name) => [name, run[name]])),
    clock: { reading: run.clock.read(), stop: run.clock.stop },
    watchedBy,
  };
}

/** @type {(run: Run) => string} changes when the snapshot has more to tell than that time has passed */
export const fingerprintOf = (run) =>
  [run.id, run.actions.length, run.clock.stop?.at, run.stoodMs, !run.pauseToReport, run.dealtAt, run.hinted].join();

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
    let run = new Run(deal, faces, rulesNamed(rules));
    Object.assign(run, { id, stored: -1 });
    for (const [index, actions] of tries.entries()) {
      if (index) run = run.restarted();
      run.replaceActions(actions);
    }
    if (!facts || !clock) return run.lineage;
    Object.assign(run, Object.fromEntries(FACTS.map((name) => [name, facts[name] ?? run[name]])));
    if (run.pageMayTime) run.timedSeq = run.actions.length;
    run.clock.runningMs = clock.reading.ms + Math.max(Date.now() - clock.reading.at, 0);
    run.clock.stop = clock.stop;
    if (run.game.won) run.clock.wonAtMs = run.times.at(-1) ?? clock.reading.ms;
    if (wasCutShort(snapshot)) run.pause({ tab: watchedBy, seq: run.playedSeq }, clock.reading);
    // A pause from a page long closed must not stop a game that has gone on since.
    if (run.pauseToReport) run.pauseToReport.seq ??= run.actions.length;
    return run.lineage;
  } catch {
    return [];
  }
}
