import { Game } from "../rules/game.js";
import { UNDO } from "../rules/moves.js";
import { cardsHome } from "../rules/position.js";
import { COUNTED_MS, RunClock } from "./run-clock.js";

/** @import { Message } from "../lib/socket.js" */
/** @import { Faces } from "../rules/position.js" */
/** @import { Reading } from "./run-clock.js" */

/** @typedef {number | string} Deal a number, a day as YYYY-MM-DD, or a race */
/** @typedef {{tab: string, seq?: number, goes_on?: boolean}} PauseReport with `seq`, it gives way to play elsewhere */

/** Sixteen hex digits, to name a run or a tab. */
export const randomKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @type {(start: string[], whole: string[]) => boolean} */
const isPrefix = (start, whole) => start.every((action, index) => action === whole[index]);

/** One try at a deal as the page knows it: what the server has stored, and the player's actions beyond that. */
export class Run {
  id = randomKey();
  /** @type {number | null} whose it is, if the page has been told */
  player = null;
  /** @type {string | null} the run that this one restarts, if only the server may start it and has yet to */
  restartOf = null;
  /** How many of the actions the server has stored, or -1 until it has said. */
  stored = 0;
  /** What the run is for, as the server names it: `numbered`, `daily` or `race`. */
  kind = "";
  ranked = false;
  secret = true;
  hinted = false;
  hints = true;
  canPause = false;
  /** Whether the page may start a run of this deal, and the server takes its word for the time of an action. */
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
    return this.stored === this.actions.length;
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
    // The server's clock runs until it hears of a win, so one that it has yet to hear of can be paused too.
    if (!this.canPause || this.paused || (this.game.won && (this.saved || this.pageMayTime))) return;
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
    if (this.pauseToReport && this.pauseToReport.goes_on === false) this.pauseToReport.goes_on = true;
  }

  /**
   * An action or a resume ends the silence that the server credits, so the pause so far is claimed ahead of those.
   * @param {number} stored how many actions the server has
   */
  claimPauseSoFar(stored) {
    const { stop, stoodMs } = this.clock;
    if (!stop || !this.pauseToReport || (stored >= this.actions.length && this.stoodMs === null)) return;
    this.stoodMs = (this.stoodMs ?? 0) + stoodMs;
    this.pauseToReport.goes_on ??= false;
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
    return new Run(this.deal, this.faces, this.game.rules).dealtHere(this.player);
  }

  /**
   * Makes this a run of a public deal that the page has started, and that the server will get later.
   * @param {number | null} player
   */
  dealtHere(player) {
    const kind = typeof this.deal === "number" ? "numbered" : "daily";
    return Object.assign(this, { kind, player, secret: false, canPause: true, pageMayTime: true, stored: -1, dealtAt: Date.now() });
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
    const { run: id, player, seq: stored, kind, ranked, secret, hints } = state;
    const { can_pause: canPause, page_may_time: pageMayTime, set_aside: setAside } = state;
    Object.assign(this, { id, player, stored, kind, ranked, secret, hints, canPause, pageMayTime, setAside });
    Object.assign(this, { hinted: state.hinted || this.hintToReport, restartOf: null, dealtAt: null });
    this.game.faces = this.faces.map((face, index) => state.seen[index] ?? face);
    if (!state.paused && this.resumeUnderWay?.awayMs === state.away_ms) this.confirmResume();
    if (!isPrefix(state.actions, this.actions) && this.game.won && state.status !== "won") this.#winAfter(state.actions);
    const diverged = !isPrefix(state.actions, this.actions);
    if (diverged) {
      Object.assign(this, { stoodMs: null, resumeUnderWay: null, pauseToReport: null, timedSeq: 0 });
      this.replaceActions(state.actions);
    }
    // A run that is set aside stays paused until an action turns back to it.
    const paused = state.paused && (this.saved || !setAside);
    // Play went on here, so the server's pause is over, and it must not credit the time until it hears so.
    if (paused && !this.saved) this.stoodMs ??= 0;
    if (paused && this.stoodMs === null) this.pauseToReport = null;
    // Either clock may have been set during the pause.
    else if (paused) this.stoodMs = Math.max(this.stoodMs ?? 0, state.stood_ms - (Date.now() - this.#resumedAt));
    if (this.#knowsTheTimeBetter) return diverged;
    this.clock.runningMs = state.elapsed_ms;
    if (paused) this.clock.stop = { ms: state.stops_at_ms, at: Date.now() - state.stood_ms };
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
    this.clock.runningMs = Math.max(state.elapsed_ms, this.clock.runningMs);
    return true;
  }

  markHinted() {
    this.hinted = true;
    this.ranked = false;
  }

  /**
   * Keeps a win in a run that went another way elsewhere, by undoing those moves first.
   * @param {string[]} actions the server's
   */
  #winAfter(actions) {
    const [ours, theirs] = [this.line, new Game(this.faces, actions, this.game.rules).line];
    const shared = ours.findIndex((move, index) => move !== theirs[index]);
    const { wonAtMs } = this.clock;
    this.game = new Game(this.faces, [...actions, ...theirs.slice(shared).map(() => UNDO), ...ours.slice(shared)], this.game.rules);
    this.times = this.actions.map(() => wonAtMs);
    this.timedSeq &&= this.actions.length;
  }

  get #knowsTheTimeBetter() {
    return this.stoodMs !== null || this.pauseToReport !== null || this.timedSeq > this.stored;
  }
}
