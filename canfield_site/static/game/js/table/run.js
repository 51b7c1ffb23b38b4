import { Game } from "../rules/game.js";
import { cardsHome } from "../rules/position.js";

/** @import { Message } from "../lib/socket.js" */
/** @import { Faces } from "../rules/position.js" */

/** @typedef {number | string} Deal a number, a day as YYYY-MM-DD, or a race */

/** @type {(start: string[], whole: string[]) => boolean} */
const isPrefix = (start, whole) => start.every((action, index) => action === whole[index]);

/** One try at a deal as the page knows it: what the server has stored, and the player's actions beyond that. */
export class Run {
  /** @type {string | null} null from Restart until the server answers it */
  id = null;
  /** @type {Run | null} the run that this one restarts, while it has no id */
  previous = null;
  /** How many of the actions the server has stored, or -1 until it has said. */
  stored = 0;
  /** What the run is for, as the server names it: `numbered`, `daily` or `race`. */
  kind = "";
  /** Whether the clock runs on through a restart. */
  sharedClock = false;
  ranked = false;
  secret = true;
  hinted = false;
  hints = true;
  #startedAt = performance.now();
  /** @type {number | null} */
  #stoppedAtMs = null;

  /**
   * @param {Deal} deal
   * @param {Faces} faces
   * @param {Game["rules"]} [rules]
   */
  constructor(deal, faces, rules) {
    this.deal = deal;
    this.game = new Game(faces, [], rules);
  }

  get actions() {
    return this.game.actions;
  }

  get line() {
    return this.game.line;
  }

  get faces() {
    return this.game.faces;
  }

  get moves() {
    return this.game.moves;
  }

  get status() {
    return this.game.won ? "won" : "playing";
  }

  get cardsHome() {
    return cardsHome(this.game.position);
  }

  get reserveLeft() {
    return this.game.position.reserve.length;
  }

  get saved() {
    return this.id !== null && this.stored === this.actions.length;
  }

  /** @returns {Run[]} from the last run that the server knows, through each restart, up to this one */
  get lineage() {
    return [...(this.previous?.lineage ?? []), this];
  }

  get elapsedMs() {
    return this.#stoppedAtMs ?? performance.now() - this.#startedAt;
  }

  stopClock() {
    this.#stoppedAtMs = this.elapsedMs;
  }

  /** The next try at the same cards, of which the page remembers all that it has seen. */
  restarted() {
    const run = new Run(this.deal, this.faces, this.game.rules);
    // A new run sheds the hint mark, so until the server says otherwise it may rank again.
    const ranked = this.ranked || (this.hinted && this.secret);
    const { kind, sharedClock, secret, hints } = this;
    Object.assign(run, { previous: this, kind, sharedClock, secret, hints, ranked });
    if (sharedClock) run.#startedAt = this.#startedAt;
    return run;
  }

  /** @param {string[]} actions */
  replaceActions(actions) {
    this.game = new Game(this.faces, actions, this.game.rules);
    this.#stoppedAtMs = null;
  }

  /**
   * Takes in the reply to `open` or `restart`. Actions made ahead of it are kept if they follow on from the server's.
   * @param {Message} state
   * @returns {boolean} whether the position changed
   */
  reconcile(state) {
    const { run: id, seq: stored, kind, shared_clock: sharedClock, ranked, secret, hinted, hints } = state;
    Object.assign(this, { id, stored, kind, sharedClock, ranked, secret, hinted, hints, previous: null });
    this.game.faces = this.faces.map((face, index) => state.seen[index] ?? face);
    const diverged = !isPrefix(state.actions, this.actions);
    if (diverged) this.replaceActions(state.actions);
    this.#startedAt = performance.now() - state.elapsed_ms;
    if (state.status === "won") this.#stoppedAtMs = state.elapsed_ms;
    return diverged;
  }

  /**
   * Takes in the reply to an action.
   * @param {number} seq
   * @param {Message} state
   * @returns {boolean} false if the server's table is not the one predicted
   */
  confirm(seq, state) {
    if (state.seq !== seq || !this.game.learn(seq, state.view)) return false;
    this.stored = seq;
    if (state.hinted) this.markHinted();
    // The quickest reply gives the truest start, and the clock never steps back for a slow one.
    this.#startedAt = Math.min(this.#startedAt, performance.now() - state.elapsed_ms);
    if (state.status === "won") this.#stoppedAtMs = state.elapsed_ms;
    return true;
  }

  markHinted() {
    this.hinted = true;
    this.ranked = false;
  }
}
