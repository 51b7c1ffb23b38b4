/** Carries what the server has not stored yet across a reload, a closed tab or a crash. */

import * as browserStorage from "../lib/storage.js";
import { Run } from "./run.js";

/** @import { Faces } from "../rules/position.js" */
/** @import { Deal } from "./run.js" */

/**
 * By the id of a run: its actions, and then those of each restart that the server has not answered. All tabs share this.
 * @typedef {Record<string, {deal: Deal, faces: Faces, tries: string[][]}>} Kept
 */

const NAME = "unsent-runs";

export class Unsent {
  /** @type {string[]} the ids that this page answers for */
  #ids = [];
  #fingerprint = "";
  #storage;

  constructor(storage = browserStorage) {
    this.#storage = storage;
  }

  /** @returns {Run[]} what earlier pages left, in the order played. This page now answers for it. */
  adopt() {
    /** @type {Kept} */
    const kept = this.#storage.recall(NAME) ?? {};
    this.#ids = Object.keys(kept);
    this.#fingerprint = this.#ids.join();
    return this.#ids.flatMap((id) => {
      try {
        return rebuild(id, kept[id]);
      } catch {
        return []; // Damaged, and no reason not to play.
      }
    });
  }

  /**
   * Called as the runs change, since a page that is going away cannot be counted on to write anything.
   * @param {Run[]} runs all that are not saved, in the order played
   */
  keep(runs) {
    const fingerprint = runs.map((run) => `${run.id} ${run.actions.length}`).join();
    if (fingerprint === this.#fingerprint) return;
    this.#fingerprint = fingerprint;
    /** @type {Kept} */
    const own = {};
    for (const run of runs) {
      const tries = run.lineage;
      own[String(tries[0].id)] = { deal: run.deal, faces: run.faces, tries: tries.map(({ actions }) => actions) };
    }
    const others = Object.entries(this.#storage.recall(NAME) ?? {}).filter(([id]) => !this.#ids.includes(id));
    this.#storage.remember(NAME, { ...Object.fromEntries(others), ...own });
    this.#ids = Object.keys(own);
  }
}

/**
 * @param {string} id
 * @param {Kept[string]} kept
 */
function rebuild(id, { deal, faces, tries }) {
  const runs = [new Run(deal, faces)];
  Object.assign(runs[0], { id, stored: -1 });
  for (const [index, actions] of tries.entries()) {
    if (index) runs.push(runs[index - 1].restarted());
    runs[index].replaceActions(actions);
  }
  return runs;
}
