import { Game } from "../rules/game.js";
import { cardsHome } from "../rules/position.js";
import { COUNTED_MS, RunClock } from "./run-clock.js";

/** @import { Message } from "../lib/socket.js" */
/** @import { Faces } from "../rules/position.js" */
/** @import { Reading } from "./run-clock.js" */

/** @typedef {number | string} Deal a number, a day as YYYY-MM-DD, or a race */
/** @typedef {{tab: string, seq?: number}} PauseReport with `seq`, the pause gives way to play elsewhere */

/** Sixteen hex digits, to name a run or a tab. */
export const randomKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join("");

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
  canPause = false;
  /** Whether the server takes the page's word for the time of an action. */
  pageMayTime = false;
  /** Whether the player has turned to another run of this deal. */
  setAside = false;
  clock = new RunClock();
  /** @type {number | null} when the page dealt it, until the server has it */
  dealtAt = null;
  /** @type {(number | null)[]} the clock at each action that was made here */
  times = [];
  /** The actions up to this one go with their times, since the server could not hear them when they were made. */
  timedSeq = 0;
  /** How many actions the run had when this tab last played or resumed it. */
  playedSeq = 0;
  /** @type {PauseReport | null} */
  pauseToReport = null;
  /** @type {number | null} how long the clock stood in pauses of whose end the server has yet to hear */
  stoodMs = null;
  /** @type {{awayMs: number, stoodMs: number} | null} what the last `resume` claimed, until it is known to have arrived */
  resumeUnderWay = null;
  hintToReport = false;
  /** When the first of the pauses in `stoodMs` ended. */
  #resumedAt = 0;

  /**
   * @param {Deal} deal
   * @param {Faces} faces
   * @param {Game["rules"]} [rules]
   */
  constructor(deal, faces, rules) {
    this.deal = deal;
    this.game = new Game(faces, [], rules);
  }

  /** The name of its rules. */
  get rules() {
    return this.game.rules.name;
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

  /** Whether the server has the run's pauses too. */
  get settled() {
    return this.saved && this.stoodMs === null && !this.pauseToReport;
  }

  get paused() {
    return this.clock.stop !== null;
  }

  /** How long the clock runs on into a pause. */
  get countedMs() {
    return this.ranked ? COUNTED_MS : 0;
  }

  get elapsedMs() {
    return this.clock.wonAtMs ?? this.clock.runningMs;
  }

  stopClock() {
    this.clock.wonAtMs = this.elapsedMs;
  }

  /**
   * @param {PauseReport} report
   * @param {Reading} [from] when the pause began, if that was earlier
   */
  pause(report, from) {
    if (!this.canPause || this.paused || this.game.won) return;
    this.clock.pause(this.countedMs, from);
    this.pauseToReport = report;
  }

  resume() {
    if (!this.paused) return;
    if (this.stoodMs === null) this.#resumedAt = Date.now();
    this.stoodMs = (this.stoodMs ?? 0) + this.clock.stoodMs;
    this.pauseToReport = null;
    this.playedSeq = this.actions.length;
    this.clock.resume();
  }

  confirmResume() {
    this.stoodMs = (this.stoodMs ?? 0) - (this.resumeUnderWay?.stoodMs ?? 0) || null;
    this.resumeUnderWay = null;
  }

  /**
   * An action or a resume ends the silence that the server credits, so the pause so far is claimed ahead of those.
   * @param {number} stored how many actions the server has
   */
  claimPauseSoFar(stored) {
    const { stop, stoodMs } = this.clock;
    if (!stop || !stoodMs || (stored >= this.actions.length && this.stoodMs === null)) return;
    this.stoodMs = (this.stoodMs ?? 0) + stoodMs;
    stop.at += stoodMs;
  }

  /** @returns {boolean} whether the player has made actions since the last call, whose time is now noted */
  noteActions() {
    if (this.times.length >= this.actions.length) return false;
    while (this.times.length < this.actions.length) this.times.push(Math.round(this.elapsedMs));
    this.playedSeq = this.actions.length;
    return true;
  }

  /** The next try at the same cards, of which the page remembers all that it has seen. */
  restarted() {
    const run = new Run(this.deal, this.faces, this.game.rules);
    const { kind, sharedClock, secret, hints, canPause, pageMayTime } = this;
    Object.assign(run, { previous: this, kind, sharedClock, secret, hints, canPause, pageMayTime });
    if (sharedClock) run.clock.runningMs = this.clock.runningMs;
    return run;
  }

  /** Makes this a run of a numbered deal that the page has dealt, and that the server will get later. */
  dealtHere() {
    const facts = { kind: "numbered", secret: false, canPause: true, pageMayTime: true };
    return Object.assign(this, facts, { id: randomKey(), previous: null, stored: -1, dealtAt: Date.now() });
  }

  /** @param {string[]} actions */
  replaceActions(actions) {
    this.game = new Game(this.faces, actions, this.game.rules);
    this.times = actions.map((_, index) => this.times[index] ?? null);
    this.timedSeq = Math.min(this.timedSeq, actions.length);
    this.clock.wonAtMs = null;
  }

  /**
   * Takes in a full state. Actions and pauses made ahead of it are kept if they follow on from the server's.
   * @param {Message} state
   * @returns {boolean} whether the position changed
   */
  reconcile(state) {
    const { run: id, seq: stored, kind, shared_clock: sharedClock, ranked, secret, hints } = state;
    const { can_pause: canPause, page_may_time: pageMayTime, set_aside: setAside } = state;
    Object.assign(this, { id, stored, kind, sharedClock, ranked, secret, hints, canPause, pageMayTime, setAside });
    Object.assign(this, { hinted: state.hinted || this.hintToReport, previous: null, dealtAt: null });
    this.game.faces = this.faces.map((face, index) => state.seen[index] ?? face);
    if (!state.paused && this.resumeUnderWay?.awayMs === state.away_ms) this.confirmResume();
    const diverged = !isPrefix(state.actions, this.actions);
    if (diverged) {
      Object.assign(this, { stoodMs: null, resumeUnderWay: null, pauseToReport: null, timedSeq: 0 });
      this.replaceActions(state.actions);
    }
    // Play went on here, so the server's pause is over, and it must not credit the time until it hears so.
    if (state.paused && !this.saved) this.stoodMs ??= 0;
    if (state.paused && this.stoodMs === null) this.pauseToReport = null;
    // Either clock may have been set during the pause.
    else if (state.paused) this.stoodMs = Math.max(this.stoodMs ?? 0, state.stood_ms - (Date.now() - this.#resumedAt));
    if (this.#knowsTheTimeBetter) return diverged;
    this.clock.runningMs = state.elapsed_ms;
    if (state.paused) this.clock.stop = { ms: state.stops_at_ms, at: Date.now() - state.stood_ms };
    if (state.status === "won") this.clock.wonAtMs = state.elapsed_ms;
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
    Object.assign(this, { stored: seq, setAside: false });
    if (state.hinted) this.markHinted();
    if (state.status === "won") this.clock.wonAtMs = state.elapsed_ms;
    if (this.paused || this.#knowsTheTimeBetter) return true;
    // The quickest reply gives the truest start, and the clock never steps back for a slow one.
    // But after an action that the page timed, the server's clock goes on from that action.
    this.clock.runningMs = Math.max(state.elapsed_ms, seq === this.timedSeq ? 0 : this.clock.runningMs);
    return true;
  }

  markHinted() {
    this.hinted = true;
    this.ranked = false;
  }

  get #knowsTheTimeBetter() {
    return this.stoodMs !== null || this.pauseToReport !== null || this.timedSeq > this.stored;
  }
}
