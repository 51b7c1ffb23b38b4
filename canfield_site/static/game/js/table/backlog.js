/** The runs that the player has left until the server has all of them, and what the browser keeps of any run. */

import { isSameGame } from "../rules/rules.js";
import { KeptGames } from "./kept-games.js";
import { fingerprintOf } from "./snapshot.js";
import { Unsent } from "./unsent.js";

/** @import { GameName } from "../rules/rules.js" */
/** @import { Run } from "./run.js" */

const MOST_UNSENT_RUNS = 200;
/** The id of the player that this browser last was. */
export const PLAYER = "player";

export class Backlog {
  /** Those of an earlier page too, oldest first. */
  runs;
  kept;
  #storage;
  #unsent;
  #keptFingerprint = "";

  /** @param {import("./unsent.js").Storage} storage */
  constructor(storage) {
    this.#storage = storage;
    this.#unsent = new Unsent(storage);
    this.kept = new KeptGames(storage);
    const unsent = this.#unsent.adopt();
    this.runs = [...unsent, ...this.kept.cutShort().filter(({ id }) => !unsent.some((run) => run.id === id))];
  }

  get isFull() {
    return this.#own.length >= MOST_UNSENT_RUNS;
  }

  get isRefused() {
    return this.#unsent.isRefused;
  }

  /** @returns {number | null} */
  get player() {
    return this.#storage.recall(PLAYER);
  }

  set player(player) {
    if (player !== this.player) this.#storage.remember(PLAYER, player);
  }

  /** Not those of someone who has signed out. */
  get #own() {
    const { player } = this;
    return this.runs.filter((run) => run.player === null || run.player === player);
  }

  /**
   * @param {Run | null} left the run that leaves the table
   * @param {Run | null} run the one that takes its place
   */
  swap(left, run) {
    if (left && isSameGame(left, run)) this.kept.drop(left);
    else if (left) this.kept.keep(left);
    this.#keptFingerprint = "";
    if (left && !left.settled) this.runs.push(left);
    this.runs = this.runs.filter((other) => other.id !== run?.id);
  }

  /** @param {Run | null} onTable */
  dropSettled(onTable) {
    for (const run of this.runs.filter(({ settled }) => settled)) {
      this.kept.update(run, { isLatest: run === this.#latest(run, onTable) });
    }
    this.runs = this.runs.filter((run) => !run.settled);
  }

  /** @param {Run} run */
  forget(run) {
    this.runs = this.runs.filter((other) => other !== run);
  }

  /** @param {Run} run one that went on elsewhere. A restart from a page long closed replaces it only with a win. */
  giveWay(run) {
    this.runs = this.runs.filter((other) => other === run || !isSameGame(other, run) || other.game.won);
  }

  /** @param {Run} run it stays in storage with its player's others, for a later page to try again */
  holdForItsPlayer(run) {
    const held = [run, ...this.runs.filter(({ player }) => player !== null && player === run.player)];
    this.#unsent.leave(held);
    this.runs = this.runs.filter((other) => !held.includes(other));
    if (run.player === this.player) this.player = null;
  }

  /**
   * @param {GameName} game
   * @param {Run | null} onTable
   */
  playableOffline(game, onTable) {
    const own = this.#latest(game, onTable);
    const kept = this.kept.find(game.deal, game.rules);
    if (!own) return kept;
    if (kept?.id === own.id && kept.actions.length > own.actions.length) return kept;
    // Release 1.0 kept too little of a run to play on without the server.
    return own.kind ? own : undefined;
  }

  /**
   * @param {{run: Run | null, watched: boolean, offline: boolean}} table
   * @param {{tab: string, renew: boolean}} how
   */
  store(table, { tab, renew }) {
    const { run, offline } = table;
    const watched = run && table.watched && !run.paused && !run.game.won ? { run, tab, renew } : null;
    this.#unsent.keep(run && !run.settled ? [...this.runs, run] : this.runs, watched);
    // An action that is under way is among the unsent ones, and storing it twice would slow the move down.
    if (!run || !(renew || run.saved || !watched || offline || !this.#keptFingerprint)) return;
    const fingerprint = `${fingerprintOf(run)} ${!watched}`;
    if (fingerprint !== this.#keptFingerprint || (renew && watched)) this.kept.keep(run, watched?.tab);
    this.#keptFingerprint = fingerprint;
  }

  /**
   * @param {GameName} game
   * @param {Run | null} onTable
   */
  #latest(game, onTable) {
    return [...this.#own, onTable].findLast((run) => isSameGame(run, game));
  }
}
