/** The latest run of each of the last few deals, to go on with offline and to claim the pause that a crash began. */

import { isSameGame } from "../rules/rules.js";
import { restore, snapshotOf, wasCutShort } from "./snapshot.js";

/** @import { Deal, Run } from "./run.js" */
/** @import { Snapshot } from "./snapshot.js" */
/** @import { Storage } from "./unsent.js" */

/** @typedef {Snapshot & {id: string}} KeptGame */

export const KEPT_GAMES = "kept-games";
const MOST_KEPT = 10;

export class KeptGames {
  #storage;

  /** @param {Storage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /**
   * @param {Deal} [deal] by default, the one that was last on the table
   * @param {string} [rules]
   * @returns {Run | undefined}
   */
  find(deal, rules) {
    const game = this.#read().findLast((kept) => deal === undefined || isSameGame(kept, { deal, rules }));
    return game && restore(game.id, game)[0];
  }

  /** The runs of tabs that crashed, each paused from when its tab was last alive. */
  cutShort() {
    const games = this.#read().filter(wasCutShort);
    return games.flatMap((game) => restore(game.id, game)).filter((run) => run.pauseToReport);
  }

  /**
   * @param {Run} run the one on the table
   * @param {string} [watchedBy]
   */
  keep(run, watchedBy) {
    if (!run.canPause) return;
    const others = this.#read().filter((kept) => !isSameGame(kept, run));
    this.#write([...others, { id: run.id, ...snapshotOf(run, watchedBy) }].slice(-MOST_KEPT));
  }

  /**
   * @param {Run} run one that has left the table. Another tab's newer copy stays.
   * @param {{isLatest?: boolean}} options whether it is kept even if no run of its deal is yet
   */
  update(run, { isLatest = false } = {}) {
    const games = this.#read();
    if (isLatest && run.canPause && !games.some((kept) => isSameGame(kept, run))) {
      return this.#write([{ id: run.id, ...snapshotOf(run) }, ...games].slice(-MOST_KEPT));
    }
    const isOlder = (/** @type {KeptGame} */ kept) => kept.id === run.id && kept.tries[0].length <= run.actions.length;
    this.#write(games.map((kept) => (isOlder(kept) ? { id: kept.id, ...snapshotOf(run) } : kept)));
  }

  /** @param {Run} run */
  drop(run) {
    this.#write(this.#read().filter(({ id }) => id !== run.id));
  }

  /** @returns {KeptGame[]} oldest first */
  #read() {
    const games = this.#storage.recall(KEPT_GAMES);
    return Array.isArray(games) ? games.filter((game) => Array.isArray(game?.tries?.[0])) : [];
  }

  /** @param {KeptGame[]} games */
  #write(games) {
    this.#storage.remember(KEPT_GAMES, games);
  }
}
