/** Carries what the server has not stored yet across a reload, a closed tab or a crash. */

import * as browserStorage from "../lib/storage.js";
import { fingerprintOf, restore, snapshotOf } from "./snapshot.js";

/** @import { Run } from "./run.js" */
/** @import { Snapshot } from "./snapshot.js" */

/** @typedef {Pick<typeof browserStorage, "recall" | "remember">} Storage */

/** Snapshots by the id of their run. All tabs share this. */
export const UNSENT_RUNS = "unsent-runs";

/** @type {(snapshot: Snapshot | undefined) => number} */
const progressOf = (snapshot) => (Array.isArray(snapshot?.tries) ? snapshot.tries.flat().length + snapshot.tries.length : 0);

export class Unsent {
  /** @type {Map<string, {fingerprint: string, progress: number}>} what this page answers for, as it last knew it */
  #own = new Map();
  #storage;
  /** Whether the browser refused the last write. */
  isRefused = false;

  /** @param {Storage} storage */
  constructor(storage = browserStorage) {
    this.#storage = storage;
  }

  /** @returns {Run[]} what earlier pages left, in the order played. This page now answers for it. */
  adopt() {
    return Object.entries(this.#read()).flatMap(([id, snapshot]) => {
      const tries = restore(id, snapshot);
      // A snapshot of several tries is written again, as one for each.
      const fingerprint = tries.length === 1 ? fingerprintOf(tries[0]) : "";
      this.#own.set(id, { fingerprint, progress: progressOf(snapshot) });
      return tries;
    });
  }

  /**
   * Called as the runs change, since a page that is going away cannot be counted on to write anything.
   * What another tab has taken further is left to that tab.
   * @param {Run[]} runs all that are not settled, in the order played
   * @param {{run: Run, tab: string, renew: boolean} | null} watched
   */
  keep(runs, watched = null) {
    const latest = new Map(runs.map((run) => [run.id, run]));
    const gone = [...this.#own].filter(([id]) => !latest.has(id));
    const changed = [...latest].filter(
      ([id, run]) => fingerprintOf(run) !== this.#own.get(id)?.fingerprint || (run === watched?.run && watched.renew),
    );
    if (!gone.length && !changed.length) return;
    const all = this.#read();
    for (const [id, { progress }] of gone) {
      if (progressOf(all[id]) <= progress) delete all[id];
      this.#own.delete(id);
    }
    for (const [id, run] of changed) {
      const snapshot = snapshotOf(run, run === watched?.run ? watched.tab : undefined);
      const progress = progressOf(snapshot);
      if (progressOf(all[id]) <= Math.max(progress, this.#own.get(id)?.progress ?? 0)) all[id] = snapshot;
      this.#own.set(id, { fingerprint: fingerprintOf(run), progress });
    }
    // A run that was taken back goes behind the one that it replaced.
    const ids = [...Object.keys(all).filter((id) => !latest.has(id)), ...latest.keys()];
    this.isRefused = !this.#storage.remember(UNSENT_RUNS, Object.fromEntries(ids.map((id) => [id, all[id]])));
  }

  /** @param {Run[]} runs this page no longer answers for them, and so will not remove them */
  leave(runs) {
    for (const { id } of runs) this.#own.delete(id);
  }

  /** @returns {Record<string, Snapshot>} */
  #read() {
    const all = this.#storage.recall(UNSENT_RUNS);
    return all?.constructor === Object ? all : {};
  }
}
