import { Emitter } from "../lib/emitter.js";
import { numberedDeck } from "../rules/deck.js";
import { KeptGames } from "./kept-games.js";
import * as requests from "./requests.js";
import { randomKey, Run } from "./run.js";
import { fingerprintOf } from "./snapshot.js";
import { Unsent } from "./unsent.js";

/** @import { Message, ReconnectingSocket } from "../lib/socket.js" */
/** @import { Deal } from "./run.js" */
/** @import { Reading } from "./run-clock.js" */

/**
 * @typedef {object} Surroundings
 * @property {Pick<ReconnectingSocket, "on" | "isOpen" | "isStalled" | "request" | "close">} socket
 * @property {import("./unsent.js").Storage} storage
 * @property {(asked?: "restart" | "too-many") => Message} offlineError
 * @property {(retry: () => void) => unknown} later calls back when a busy server may be asked again
 * @property {typeof numberedDeck} [deck]
 */

/**
 * The run that is to come on the table next.
 * @typedef {object} Wish
 * @property {"open" | "follow" | "restart"} type
 * @property {Deal} deal
 * @property {boolean} patient whether it waits for a server that is away
 * @property {(error: Message | null) => void} resolve
 * @property {boolean} [underWay] whether the page is dealing it, or the server may have restarted
 */

const MOST_UNSENT_RUNS = 200;

/**
 * Keeps the server's runs equal to the page's, which never waits for it. It is handed all that needs a page.
 *
 * Emits `switched` (another run, or none, is on the table), `corrected` (its position is not what the page had),
 * `progress` (anything else changed), `refused` (an error message), `lost` (the run is gone) and `message`.
 */
export class RunSync extends Emitter {
  /** @type {Run | null} */
  run = null;
  /** @type {string | null} why the server cannot store actions for now */
  setback = null;
  /** Whether the connection has failed. Until its first attempt ends, a page is neither this nor online. */
  offline = false;
  /** Whether the player can see the table. */
  watched = true;
  /** @type {Set<string | null>} the runs that were paused only because this tab left them, and go on if it returns */
  leftRunning = new Set();
  kept;
  #tab = randomKey();
  #outside;
  #unsent;
  #keptFingerprint = "";
  /** Runs that the player has left, on an earlier page too, oldest first, until the server has all of them. */
  #backlog;
  /** @type {{run: Run, sent: number, pausedBehind: number} | null} the run that is open on this connection */
  #link = null;
  /** @type {Run | null} the run of which the server knows that this tab plays it */
  #claimed = null;
  /** @type {Run | null} a run that the player has gone back to, until the server has heard so */
  #takenUp = null;
  /** @type {Wish | null} */
  #wish = null;
  /** @type {((online: boolean) => void)[]} */
  #queuedRequests = [];
  /** Set while a reply or a retry must be awaited before anything else is sent. */
  #waiting = false;
  #closed = false;

  /** @param {Surroundings} outside */
  constructor(outside) {
    super();
    const { socket, storage } = (this.#outside = outside);
    this.#unsent = new Unsent(storage);
    this.kept = new KeptGames(storage);
    const unsent = this.#unsent.adopt();
    this.#backlog = [...unsent, ...this.kept.cutShort().filter(({ id }) => !unsent.some((run) => run.id === id))];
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

  /** Whether the server's answers cannot be expected soon. */
  get stalled() {
    return this.offline || this.#outside.socket.isStalled || this.setback !== null;
  }

  get saved() {
    return !this.#wish && !this.#backlog.length && (this.run?.settled ?? true);
  }

  /** Whether a Restart is waiting for the server to start its clock. */
  get restarting() {
    return this.#wish?.type === "restart";
  }

  /**
   * The game on the table goes on until the other one is there. Offline, that is a game that this browser has kept.
   * @param {Deal} deal
   * @param {{patient?: boolean}} options if not, then offline a numbered deal is dealt here and any other refused
   * @returns {Promise<Message | null>} the refusal, if any
   */
  open(deal, { patient = true } = {}) {
    return new Promise((resolve) => this.#wishFor({ type: "open", deal, patient, resolve }));
  }

  /** The player no longer wants the deal or the restart that they last asked for. */
  cancelOpening() {
    this.#wishFor(null);
  }

  /** Takes the run off the table. */
  leave() {
    this.#endWish(null);
    this.#switchTo(null);
  }

  /** @param {Run} run an earlier one, to put back on the table */
  takeUp(run) {
    this.#endWish(null);
    this.#takenUp = run;
    this.#link = null;
    this.#switchTo(run);
  }

  restart() {
    const { run } = this;
    if (!run || this.restarting) return;
    if (run.secret || run.ranked) {
      // Only the server may start a clock that can rank, or moves made before it hears would take no time.
      const resolve = (/** @type {Message | null} */ error) => error && this.emit("refused", error);
      return this.#wishFor({ type: "restart", deal: run.deal, patient: false, resolve });
    }
    this.#endWish(null);
    const isBehind = this.stalled || run.dealtAt !== null || run.timedSeq > run.stored;
    if (!run.pageMayTime || !isBehind) this.#switchTo(run.restarted());
    else if (this.#backlog.length < MOST_UNSENT_RUNS) this.#switchTo(run.restarted().dealtHere());
    else this.emit("refused", this.#outside.offlineError("too-many"));
  }

  /** @param {{asked?: boolean, from?: Reading}} how a pause that the player did not ask for gives way to play elsewhere */
  pause({ asked = true, from } = {}) {
    this.run?.pause({ tab: this.#tab, ...(!asked && { seq: this.run.playedSeq }) }, from);
    this.#sync();
  }

  resume() {
    this.run?.resume();
    this.#sync();
  }

  /** @param {boolean} watched */
  watch(watched) {
    this.watched = watched;
    if (!watched) return this.pause({ asked: false });
    // Meanwhile the game may have gone on elsewhere, and a sleeping device stops the page's clock.
    const { run } = this;
    const kept = this.offline && run && this.kept.find(run.deal);
    if (kept && kept.id === run.id && kept.actions.length > run.actions.length) this.#switchTo(kept);
    this.reopen();
  }

  /** Notes that the tab is still alive, for the next visit if it crashes. */
  renew() {
    this.#store({ renew: true });
  }

  /** Sends the actions that the run has gained. */
  flush() {
    // A player who plays on has turned away from a deal that is long in coming, and from another tab's restart.
    if (this.run?.noteActions() && (this.#wish?.type === "follow" || (this.stalled && !this.#wish?.patient))) {
      this.#endWish(null);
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
    const online = await new Promise((resolve) => {
      this.#queuedRequests.push(resolve);
      this.#sync();
    });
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
    this.#link = this.#claimed = null;
    this.#sync();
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
    if (run !== this.#takenUp && run?.deal === this.#takenUp?.deal) this.#takenUp = null;
    const left = this.run;
    if (left && left.deal !== run?.deal && !left.paused) {
      left.pause({ tab: this.#tab, seq: left.playedSeq });
      this.leftRunning.add(left.id);
    }
    if (left && left.deal === run?.deal) this.kept.drop(left);
    else if (left) this.kept.keep(left);
    this.#keptFingerprint = "";
    if (left && !left.settled) this.#backlog.push(left);
    this.#backlog = this.#backlog.filter((other) => other !== run && !(run?.id && other.id === run.id));
    if (run?.id && this.leftRunning.delete(run.id) && this.watched) run.resume();
    this.run = run;
    this.emit("switched");
    this.#sync();
    void this.#turnUpAllFaces();
  }

  /** @param {Wish | null} wish */
  #wishFor(wish) {
    this.#endWish(null);
    this.#wish = wish;
    this.#sync();
  }

  /** @param {Message | null} error */
  #endWish(error) {
    const wish = this.#wish;
    this.#wish = null;
    wish?.resolve(error);
  }

  /** Takes the next step towards the server having everything. Runs go one at a time, in the order played. */
  #sync() {
    if (this.#closed) return;
    for (const run of this.#backlog.filter(({ settled }) => settled)) {
      const isLatest = run === [...this.#backlog, this.run].findLast((other) => other?.deal === run.deal);
      this.kept.update(run, { isLatest });
    }
    this.#backlog = this.#backlog.filter((run) => !run.settled);
    if (this.stalled) this.#doWithoutServer();
    this.#store({ renew: false });
    if (this.online && !this.#waiting) {
      const run = this.#backlog[0] ?? this.run;
      if (this.#wish && (!run || run.settled)) void this.#askFor(this.#wish);
      else if (run) this.#deliver(run);
    }
    if (!this.online || this.setback || (!this.#waiting && !this.#backlog.length)) {
      for (const proceed of this.#queuedRequests.splice(0)) proceed(this.online && !this.#waiting);
    }
    this.emit("progress");
  }

  /** @param {{renew: boolean}} how */
  #store({ renew }) {
    if (this.#closed) return;
    const { run } = this;
    const watched = run && this.watched && !run.paused && !run.game.won ? { run, tab: this.#tab, renew } : null;
    this.#unsent.keep(run && !run.settled ? [...this.#backlog, run] : this.#backlog, watched);
    // An action that is under way is among the unsent ones, and storing it twice would slow the move down.
    if (!run || !(renew || run.saved || !watched || this.offline || !this.#keptFingerprint)) return;
    const fingerprint = `${fingerprintOf(run)} ${!watched}`;
    if (fingerprint !== this.#keptFingerprint || (renew && watched)) this.kept.keep(run, watched?.tab);
    this.#keptFingerprint = fingerprint;
  }

  #doWithoutServer() {
    const wish = this.#wish;
    const { offlineError } = this.#outside;
    for (const run of [...this.#backlog, this.run]) if (run?.pageMayTime && !run.saved) run.timedSeq = run.actions.length;
    if (wish?.type === "restart" && (this.offline || !wish.underWay)) return this.#endWish(offlineError("restart"));
    if (wish?.type !== "open" || !this.offline || wish.underWay) return;
    const known = this.#knownRun(wish.deal);
    if (known) {
      this.#endWish(null);
      if (known !== this.run) this.#switchTo(known);
    } else if (!wish.patient) {
      void this.#dealHere(wish);
    }
  }

  /** @param {Deal} deal */
  #knownRun(deal) {
    const own = [...this.#backlog, this.run].findLast((run) => run?.deal === deal);
    const kept = this.kept.find(deal);
    if (!own) return kept;
    if (kept?.id === own.id && kept.actions.length > own.actions.length) return kept;
    // Release 1.0 kept too little of a run to play on without the server.
    return own.kind ? own : undefined;
  }

  /** @param {Wish} wish */
  async #dealHere(wish) {
    wish.underWay = true;
    const deck = await this.#deckOf(wish.deal);
    if (wish !== this.#wish) return;
    const isFull = this.#backlog.length >= MOST_UNSENT_RUNS;
    this.#endWish(deck && !isFull ? null : this.#outside.offlineError(deck ? "too-many" : undefined));
    if (deck && !isFull) this.#switchTo(new Run(wish.deal, deck).dealtHere());
    else this.#sync();
  }

  /** @param {Message} request */
  async #askAndWait(request, replyType = "state") {
    this.#link = null;
    this.#waiting = true;
    const reply = await this.#outside.socket.request(request, replyType);
    this.#waiting = false;
    return reply;
  }

  /** @param {Wish} wish */
  async #askFor(wish) {
    const { type, deal } = wish;
    if (type === "restart") {
      // A restart that went into a dead line could still arrive after the player was told that it had failed.
      await this.#askAndWait({ type: "ping" }, "pong");
      if (wish !== this.#wish) return this.#sync();
      wish.underWay = true;
    }
    const reply = await this.#askAndWait(type === "restart" ? { type, run: this.run?.id } : { type: "open", deal, follow: true });
    if (wish !== this.#wish || reply.code === "offline") return this.#sync();
    if (reply.code === "unavailable" && wish.patient) return this.#retryLater(reply);
    this.setback = null;
    if (reply.type === "error") {
      this.#endWish(reply);
      return this.#sync();
    }
    const known = [...this.#backlog, this.run].find((run) => run?.id === reply.run);
    const run = known ?? new Run(reply.deal, this.run?.deal === reply.deal ? (this.run?.faces ?? []) : reply.seen);
    if (!known) run.playedSeq = type === "follow" ? -1 : reply.seq;
    this.#endWish(null);
    this.#takeIn(run, reply);
    if (run !== this.run) this.#switchTo(run);
    if (!this.watched && !known && !reply.seq) this.pause({ asked: false });
    this.#sync();
  }

  /**
   * The end of a pause goes ahead of the actions, and a pause that lasts goes behind them.
   * @param {Run} run
   */
  #deliver(run) {
    const link = this.#link?.run === run ? this.#link : null;
    const onlyPaused = run.saved && run.stoodMs === null && run.pauseToReport;
    if (!link) return void (onlyPaused ? this.#reportPause(run) : this.#openRun(run));
    if (run.stoodMs !== null) return void this.#reportResume(run);
    if (run.hintToReport) this.#reportHint(run);
    this.#sendActions(link);
    if (!run.pauseToReport) return;
    if (run.saved) return void this.#reportPause(run);
    // A page that is closing cannot wait for the actions' replies. One that stays says it again once they are in.
    if (link.pausedBehind < link.sent) void this.#outside.socket.request(requests.pausing(run), "state");
    link.pausedBehind = link.sent;
  }

  /** @param {Run} run */
  async #openRun(run) {
    const { dealtAt, stoodMs } = run;
    const reply = await this.#askAndWait(requests.opening(run));
    // The time that a run from offline comes with has its pauses taken off.
    if (reply.type === "state" && dealtAt !== null && run.stoodMs === stoodMs) run.stoodMs = null;
    if (reply.type === "state" && dealtAt === null) run.claimPauseSoFar(reply.seq);
    this.#onFullState(run, reply);
  }

  /** @param {Run} run */
  async #reportPause(run) {
    const report = run.pauseToReport;
    const reply = await this.#askAndWait(requests.pausing(run));
    if (reply.type === "state" && run.pauseToReport === report) run.pauseToReport = null;
    this.#onFullState(run, reply);
  }

  /** @param {Run} run */
  async #reportResume(run) {
    const request = requests.resuming(run, this.#tab);
    if (run === this.#takenUp) request.take_up = true;
    run.resumeUnderWay = { awayMs: request.away_ms, stoodMs: run.stoodMs ?? 0 };
    this.#store({ renew: true });
    const reply = await this.#askAndWait(request);
    if (reply.type === "state") {
      run.confirmResume();
      this.#noteClaim(run);
    }
    this.#onFullState(run, reply);
  }

  /** @param {Run} run */
  #noteClaim(run) {
    this.#claimed = run;
    if (run.pauseToReport) run.pauseToReport.tab = this.#tab;
  }

  /** @param {Run} run */
  #reportHint(run) {
    run.hintToReport = false;
    void this.#outside.socket
      .request({ type: "hint", run: run.id })
      .then(({ code }) => (run.hintToReport ||= code === "offline"));
  }

  /**
   * @param {Run} run
   * @param {Message} reply
   */
  #onFullState(run, reply) {
    if (reply.type === "state") {
      const corrected = this.#takeIn(run, reply);
      if (run.settled) this.setback = null;
      // The game went on elsewhere, and a restart from a page long closed must not replace it.
      if (corrected && !this.run?.lineage.includes(run)) this.#forget(run);
      if (run === this.#takenUp && run.setAside) run.stoodMs ??= 0;
      else if (run === this.#takenUp) this.#takenUp = null;
      if (run === this.run && run.setAside && run.settled) {
        this.#wish ??= { type: "follow", deal: run.deal, patient: true, resolve: () => {} };
      }
    } else if (reply.code === "unavailable" || (reply.code === "rate_limited" && run.id)) {
      return this.#retryLater(reply);
    } else if (reply.code !== "offline") {
      this.#giveUp(run, reply);
    }
    this.#sync();
  }

  /**
   * @param {Run} run
   * @param {Message} state
   */
  #takeIn(run, state) {
    const corrected = run.reconcile(state);
    this.#link = { run, sent: run.stored, pausedBehind: -1 };
    if (corrected && run === this.run) this.emit("corrected");
    return corrected;
  }

  /**
   * @param {Run} run one that the server will not open or start
   * @param {Message} error
   */
  #giveUp(run, error) {
    this.#forget(run);
    this.kept.drop(run);
    if (!this.run?.lineage.includes(run)) return;
    this.run = run.previous;
    this.emit("switched");
    this.emit(this.run ? "refused" : "lost", error);
  }

  /** @param {Run} run with the restarts that follow it */
  #forget(run) {
    this.#backlog = this.#backlog.filter((other) => !other.lineage.includes(run));
    this.kept.update(run);
  }

  /** @param {{run: Run, sent: number}} link */
  #sendActions(link) {
    const { run } = link;
    const { socket } = this.#outside;
    if (link.sent >= run.actions.length) return;
    while (link.sent < run.actions.length) {
      const seq = ++link.sent;
      // Once the link is replaced, the next full state tells what became of these.
      void socket.request(requests.acting(run, seq), "state").then((reply) => link === this.#link && this.#onReply(run, seq, reply));
    }
    if (run === this.#claimed || run !== this.run || !run.canPause || run.game.won) return;
    // From now on another tab that is hidden cannot pause the run, and this one can.
    this.#noteClaim(run);
    void socket.request({ type: "resume", run: run.id, tab: this.#tab }, "state");
  }

  /**
   * @param {Run} run
   * @param {number} seq
   * @param {Message} reply
   */
  #onReply(run, seq, reply) {
    if (reply.type === "state" && run.confirm(seq, reply)) {
      this.setback = null;
      return this.#sync();
    }
    // A limit on one run must not keep the player from the next.
    const abandoned = reply.code === "rate_limited" && (run !== this.run || this.#wish) && !run.game.won && !run.timedSeq;
    if (abandoned || ["illegal_move", "bad_request"].includes(reply.code)) {
      run.replaceActions(run.actions.slice(0, seq - 1));
      if (run === this.run) {
        this.emit("corrected");
        this.emit("refused", reply);
      }
    } else if (["unavailable", "rate_limited"].includes(reply.code)) {
      return this.#retryLater(reply);
    } else if (reply.code === "out_of_order" && run === this.run) {
      this.emit("refused", reply);
    }
    this.reopen();
  }

  /** @param {Message} error */
  #retryLater(error) {
    this.setback = error.message;
    this.#waiting = true;
    this.reopen();
    this.#outside.later(() => {
      this.#waiting = false;
      this.#sync();
    });
  }
}
