import { Emitter } from "../lib/emitter.js";
import { numberedDeck } from "../rules/deck.js";
import { isSameGame, rulesNamed } from "../rules/rules.js";
import { Backlog } from "./backlog.js";
import { Delivery } from "./delivery.js";
import { randomKey, Run } from "./run.js";

/** @import { Message, ReconnectingSocket } from "../lib/socket.js" */
/** @import { NextRun } from "./delivery.js" */
/** @import { Deal } from "./run.js" */
/** @import { Reading } from "./run-clock.js" */

/**
 * @typedef {object} Surroundings
 * @property {Pick<ReconnectingSocket, "on" | "isOpen" | "isStalled" | "isBlocked" | "request" | "close">} socket
 * @property {import("./unsent.js").Storage} storage
 * @property {(asked?: "restart" | "take-back" | "too-many") => Message} offlineError
 * @property {(retry: () => void) => unknown} later calls back when a busy server may be asked again
 * @property {typeof numberedDeck} [deck]
 */

/**
 * Chooses the run on the table, and keeps the server's runs equal to the page's, which never waits for it.
 * It is handed all that needs a page.
 *
 * Emits `switched` (another run, or none, is on the table), `corrected` (its position is not what the page had),
 * `progress` (anything else changed), `refused` (an error message), `lost` (the run is gone),
 * `held` (a run waits for its player to sign in again) and `message`.
 */
export class RunSync extends Emitter {
  /** @type {Run | null} */
  run = null;
  /** Whether the connection has failed. Until its first attempt ends, a page is neither this nor online. */
  offline = false;
  /** Whether the player can see the table. */
  watched = true;
  /** @type {Set<string | null>} the runs that were paused only because this tab left them, and go on if it returns */
  leftRunning = new Set();
  kept;
  #tab = randomKey();
  #outside;
  #backlog;
  #delivery;
  /** @type {NextRun | null} */
  #nextRun = null;
  #closed = false;

  /** @param {Surroundings} outside */
  constructor(outside) {
    super();
    const { socket, storage } = (this.#outside = outside);
    this.#backlog = new Backlog(storage);
    this.kept = this.#backlog.kept;
    this.#delivery = new Delivery(outside, this.#tab, {
      onTable: () => this.run,
      nextRun: () => this.#nextRun,
      emit: (event, error) => this.emit(event, error),
      store: () => this.renew(),
      proceed: () => this.#sync(),
      diverged: (run) => this.#backlog.giveWay(run),
      identified: (player) => (this.#backlog.player = player),
      setAside: ({ deal, rules }) => (this.#nextRun ??= { type: "follow", deal, rules, patient: true, resolve: () => {} }),
      answered: (next, reply) => this.#onAnswer(next, reply),
      rejected: (run, error) => this.#giveUp(run, error),
    });
    socket.on("open", () => this.#setOffline(false));
    socket.on("close", () => this.#setOffline(true));
    socket.on("stall", () => this.#sync());
    socket.on("signed-out", () => this.close());
    socket.on("message", (message) => {
      if (message.type !== "changed") this.emit("message", message);
      else if (this.watched && message.deal === this.run?.deal) this.reopen();
    });
  }

  get online() {
    return this.#outside.socket.isOpen;
  }

  get blocked() {
    return this.#outside.socket.isBlocked;
  }

  /** Why the server cannot store actions for now, if so. */
  get setback() {
    return this.#delivery.setback;
  }

  /** Whether the server's answers cannot be expected soon. */
  get stalled() {
    return this.offline || this.#outside.socket.isStalled || this.setback !== null;
  }

  get saved() {
    return !this.#nextRun && !this.#backlog.runs.length && (this.run?.settled ?? true);
  }

  /** Whether a Restart or a Take back is waiting for the server to start its clock. */
  get restarting() {
    return this.#nextRun?.type === "restart" || this.#nextRun?.type === "take-back";
  }

  /** Whether the browser has refused to keep what the server lacks. */
  get keepsNothing() {
    return this.#backlog.isRefused;
  }

  /**
   * The game on the table goes on until the other one is there. Offline, that is a game that this browser has kept.
   * @param {Deal} deal
   * @param {{rules?: string, patient?: boolean}} options if not patient, then offline a numbered deal is dealt here and any other refused
   * @returns {Promise<Message | null>} the refusal, if any
   */
  open(deal, { rules, patient = true } = {}) {
    return new Promise((resolve) => this.#setNextRun({ type: "open", deal, rules, patient, resolve }));
  }

  /** The player no longer wants the deal or the restart that they last asked for. */
  cancelOpening() {
    this.#setNextRun(null);
  }

  /** Takes the run off the table. */
  leave() {
    this.#endNextRun(null);
    this.#switchTo(null);
  }

  /**
   * @param {Run} run an earlier one, to put back on the table
   * @returns {Promise<Message | null>} the refusal, if any
   */
  async takeUp(run) {
    if (run.ranked && run.setAside) {
      // Its clock has gone on with the later try's, and only the server knows how far.
      return new Promise((resolve) => this.#setNextRun({ type: "take-back", deal: run.deal, run, patient: false, resolve }));
    }
    this.#endNextRun(null);
    this.#delivery.takeUp(run);
    this.leftRunning.add(run.id);
    this.#switchTo(run);
    return null;
  }

  restart() {
    const { run } = this;
    if (!run || this.restarting) return;
    if (!run.pageMayTime) {
      // Only the server may start a clock that can rank, or moves made before it hears would take no time.
      const resolve = (/** @type {Message | null} */ error) => error && this.emit("refused", error);
      return this.#setNextRun({ type: "restart", deal: run.deal, patient: false, resolve });
    }
    this.#endNextRun(null);
    if (this.#backlog.isFull) this.emit("refused", this.#outside.offlineError("too-many"));
    else this.#switchTo(run.restarted());
  }

  /** @param {{asked?: boolean, from?: Reading}} how a pause that was not asked for gives way to play elsewhere */
  pause({ asked = true, from } = {}) {
    this.run?.pause({ tab: this.#tab, ...(!asked && { seq: this.run.playedSeq }) }, from);
    this.#sync();
  }

  resume() {
    this.run?.resume();
    this.reopen(); // The reply says how long the pause was by the server's clock.
  }

  /** @param {boolean} watched */
  watch(watched) {
    this.watched = watched;
    if (!watched) return this.pause({ asked: false });
    // Meanwhile the game may have gone on elsewhere, and a sleeping device stops the page's clock.
    const { run } = this;
    const kept = this.offline && run && this.kept.find(run.deal, run.rules);
    if (kept && kept.id === run.id && kept.actions.length > run.actions.length) this.#switchTo(kept);
    this.reopen();
  }

  /** Notes that the tab is still alive, for the next visit if it crashes. */
  renew() {
    if (!this.#closed) this.#backlog.store(this, { tab: this.#tab, renew: true });
  }

  /** Sends the actions that the run has gained. */
  flush() {
    // A player who plays on has turned away from a deal that is long in coming, and from another tab's restart.
    if (this.run?.noteActions() && (this.#nextRun?.type === "follow" || (this.stalled && !this.#nextRun?.patient))) {
      this.#endNextRun(null);
    }
    this.#sync();
  }

  /**
   * Asks about the run on the table, behind every action made so far.
   * @param {Message} message
   * @param {string} replyType
   * @returns {Promise<Message>}
   */
  async request(message, replyType = message.type) {
    const online = await this.#delivery.awaitTurn();
    const { socket, offlineError } = this.#outside;
    const { run } = this;
    const reply = online ? await socket.request({ run: run?.id, ...message }, replyType) : offlineError();
    if (reply.code !== "offline" || message.type !== "hint" || !run || run.secret || !run.hints) return reply;
    const rules = await import("../rules/hint.js").catch(() => null);
    if (!rules) return reply;
    run.hinted = run.hintToReport = true;
    this.#sync();
    return { type: "hint", run: run.id, move: rules.plainHint(run.game) };
  }

  /** Asks the server again what it has of the run. */
  reopen() {
    this.#delivery.reopen();
  }

  /** From here on, nothing is sent or stored. */
  close() {
    this.#closed = true;
    this.#outside.socket.close();
  }

  /** @param {boolean} offline */
  #setOffline(offline) {
    this.offline = offline;
    this.reopen();
    void this.#turnUpAllFaces();
  }

  /** A numbered deck is public, so offline the page works out the faces that the server would have sent. */
  async #turnUpAllFaces() {
    const { run } = this;
    if (!this.offline || !run?.pageMayTime || run.faces.every(Boolean)) return;
    const deck = await this.#deckOf(run.deal);
    if (!deck) return;
    run.game.faces = deck;
    this.#sync();
  }

  /** @param {Deal} deal */
  async #deckOf(deal) {
    return typeof deal === "number" ? (this.#outside.deck ?? numberedDeck)(deal).catch(() => null) : null;
  }

  /** @param {Run | null} run */
  #switchTo(run) {
    this.#delivery.noteSwitch(run);
    const left = this.run;
    if (left && left.id !== run?.id) {
      left.setAside ||= isSameGame(left, run);
      // The server stops the clock of a try that it has set aside itself.
      if (!left.paused && (!left.setAside || left.pageMayTime)) {
        left.pause({ tab: this.#tab, seq: left.playedSeq });
        this.leftRunning.add(left.id);
      }
    }
    this.#backlog.swap(left, run);
    if (run && this.leftRunning.delete(run.id) && this.watched) run.resume();
    this.run = run;
    this.emit("switched");
    this.#sync();
    void this.#turnUpAllFaces();
  }

  /** @param {NextRun | null} next */
  #setNextRun(next) {
    this.#endNextRun(null);
    this.#nextRun = next;
    this.#sync();
  }

  /** @param {Message | null} error */
  #endNextRun(error) {
    const next = this.#nextRun;
    this.#nextRun = null;
    next?.resolve(error);
  }

  /** Takes the next step towards the server having everything. Runs go one at a time, in the order played. */
  #sync() {
    if (this.#closed) return;
    this.#backlog.dropSettled(this.run);
    if (this.stalled) this.#doWithoutServer();
    if (!this.#closed) this.#backlog.store(this, { tab: this.#tab, renew: false });
    this.#delivery.step(this.#backlog.runs[0] ?? this.run);
    this.#delivery.releaseRequests({ hasBacklog: this.#backlog.runs.length > 0 });
    this.emit("progress");
  }

  #doWithoutServer() {
    const next = this.#nextRun;
    const { offlineError } = this.#outside;
    for (const run of [...this.#backlog.runs, this.run]) {
      if (run?.pageMayTime && !run.saved) run.timedSeq = run.actions.length;
    }
    if ((next?.type === "restart" || next?.type === "take-back") && (this.offline || !next.underWay)) {
      return this.#endNextRun(offlineError(next.type));
    }
    if (next?.type !== "open" || !this.offline || next.underWay) return;
    const known = this.#backlog.playableOffline(next, this.run);
    if (known) {
      this.#endNextRun(null);
      if (known !== this.run) this.#switchTo(known);
    } else if (!next.patient) {
      void this.#dealHere(next);
    }
  }

  /** @param {NextRun} next */
  async #dealHere(next) {
    next.underWay = true;
    const deck = await this.#deckOf(next.deal);
    if (next !== this.#nextRun) return;
    const { isFull } = this.#backlog;
    this.#endNextRun(deck && !isFull ? null : this.#outside.offlineError(deck ? "too-many" : undefined));
    if (deck && !isFull) this.#switchTo(new Run(next.deal, deck, rulesNamed(next.rules)).dealtHere(this.#backlog.player));
    else this.#sync();
  }

  /**
   * @param {NextRun} next
   * @param {Message} reply its full state, or a refusal
   */
  #onAnswer({ type, run: asked }, reply) {
    if (reply.type === "error") {
      this.#endNextRun(reply);
      return this.#sync();
    }
    const known = [...this.#backlog.runs, this.run, asked].find((run) => run?.id === reply.run);
    const faces = this.run && this.run.deal === reply.deal ? this.run.faces : reply.seen;
    const run = known ?? new Run(reply.deal, faces, rulesNamed(reply.rules));
    if (!known) run.playedSeq = type === "follow" ? -1 : reply.seq;
    this.#endNextRun(null);
    this.#delivery.takeIn(run, reply);
    if (run !== this.run) this.#switchTo(run);
    if (!this.watched && !known && !reply.seq) this.pause({ asked: false });
    this.#sync();
  }

  /**
   * @param {Run} run one that the server will not open or start
   * @param {Message} error
   */
  #giveUp(run, error) {
    // Storage from before runs named their player cannot tell a run that is gone from another's.
    const isAnothers = error.code === "other_player" || (error.code === "not_found" && run.player === null);
    if (isAnothers) this.#backlog.holdForItsPlayer(run);
    else this.#backlog.forget(run);
    this.kept.drop(run);
    if (isAnothers && !run.saved) this.emit("held", run);
    if (run !== this.run) return;
    this.run = null;
    this.emit("switched");
    this.emit("lost", error);
  }
}
