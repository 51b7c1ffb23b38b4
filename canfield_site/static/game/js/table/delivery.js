/** Brings the server up to date with one run at a time: opens it, sends its actions and pauses, takes in replies. */

import { isSameGame } from "../rules/rules.js";
import * as requests from "./requests.js";
import { randomKey } from "./run.js";

/** @import { Message } from "../lib/socket.js" */
/** @import { Deal, Run } from "./run.js" */
/** @import { Surroundings } from "./run-sync.js" */

/**
 * The run that is to come on the table next.
 * @typedef {object} NextRun
 * @property {"open" | "follow" | "restart" | "take-back"} type
 * @property {Deal} deal
 * @property {string} [rules]
 * @property {Run} [run] the one to take back
 * @property {boolean} patient whether it waits for a server that is away
 * @property {(error: Message | null) => void} resolve
 * @property {boolean} [underWay] whether the page is dealing it, or the server may have restarted
 */

/**
 * @typedef {object} Owner the one who chooses which run is delivered
 * @property {() => Run | null} onTable
 * @property {() => NextRun | null} nextRun
 * @property {(event: "corrected" | "refused", error?: Message) => void} emit about the run on the table
 * @property {() => void} store
 * @property {() => void} proceed takes the next step
 * @property {(run: Run) => void} diverged the server has other actions than the page had
 * @property {(player: number) => void} identified the server has said who is playing
 * @property {(run: Run) => void} setAside the run on the table has made way for another of its deal
 * @property {(next: NextRun, reply: Message) => void} answered the server has sent or refused the next run
 * @property {(run: Run, error: Message) => void} rejected the server will not open or start the run
 */

export class Delivery {
  /** @type {string | null} why the server cannot store actions for now */
  setback = null;
  /** Set while a reply or a retry must be awaited before anything else is sent. */
  #waiting = false;
  #outside;
  #tab;
  #owner;
  /** @type {{run: Run, sent: number, pausedBehind: number} | null} the run that is open on this connection */
  #link = null;
  /** @type {Run | null} the run of which the server knows that this tab plays it */
  #claimed = null;
  /** @type {Run | null} a run that the player has gone back to, until the server has heard so */
  #takenUp = null;
  /** @type {((online: boolean) => void)[]} */
  #queuedRequests = [];

  /**
   * @param {Pick<Surroundings, "socket" | "later">} outside
   * @param {string} tab
   * @param {Owner} owner
   */
  constructor(outside, tab, owner) {
    this.#outside = outside;
    this.#tab = tab;
    this.#owner = owner;
  }

  /** Asks the server again what it has of the run. */
  reopen() {
    this.#link = this.#claimed = null;
    this.#owner.proceed();
  }

  /** @param {Run} run an earlier one that the player goes back to */
  takeUp(run) {
    this.#takenUp = run;
    this.#link = null;
  }

  /** @param {Run | null} run the one that comes on the table, in place of any of its deal that was taken up */
  noteSwitch(run) {
    if (run !== this.#takenUp && isSameGame(run, this.#takenUp)) this.#takenUp = null;
  }

  /** @param {Run | null} run the first in line. The next run is asked for once the server has all of this one. */
  step(run) {
    if (!this.#outside.socket.isOpen || this.#waiting) return;
    const next = this.#owner.nextRun();
    if (next && (!run || run.settled)) void this.#askFor(next);
    else if (run) this.#deliver(run);
  }

  /** @returns {Promise<boolean>} whether a request can be sent, once it would go behind every action made so far */
  awaitTurn() {
    return new Promise((resolve) => {
      this.#queuedRequests.push(resolve);
      this.#owner.proceed();
    });
  }

  /** @param {{hasBacklog: boolean}} state whether earlier runs are still to be delivered */
  releaseRequests({ hasBacklog }) {
    const { isOpen } = this.#outside.socket;
    if (isOpen && !this.setback && (this.#waiting || hasBacklog)) return;
    for (const release of this.#queuedRequests.splice(0)) release(isOpen && !this.#waiting);
  }

  /** @param {Message} request */
  async #askAndWait(request, replyType = "state") {
    this.#link = null;
    this.#waiting = true;
    const reply = await this.#outside.socket.request(request, replyType);
    this.#waiting = false;
    return reply;
  }

  /** @param {NextRun} next */
  async #askFor(next) {
    const { type, deal, rules } = next;
    if (type === "restart" || type === "take-back") {
      // A request that went into a dead line could still arrive after the player was told that it had failed.
      await this.#askAndWait({ type: "ping" }, "pong");
      if (next !== this.#owner.nextRun()) return this.#owner.proceed();
      next.underWay = true;
    }
    /** @type {Message} */
    let request = { type: "open", deal, rules };
    if (type === "restart") request = { type, run: this.#owner.onTable()?.id, new_run: randomKey() };
    if (type === "take-back") request = { type: "resume", run: next.run?.id, take_up: true, tab: this.#tab };
    const reply = await this.#askAndWait(request);
    if (next !== this.#owner.nextRun() || reply.code === "offline") return this.#owner.proceed();
    if (reply.code === "unavailable" && next.patient) return this.#retryLater(reply);
    this.setback = null;
    this.#owner.answered(next, reply);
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
    this.#owner.store();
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
      .request({ type: "hint", run: run.id, given: true })
      .then(({ code }) => (run.hintToReport ||= code === "offline"));
  }

  /**
   * @param {Run} run
   * @param {Message} reply
   */
  #onFullState(run, reply) {
    if (reply.type === "state") {
      if (this.takeIn(run, reply)) this.#owner.diverged(run);
      if (run.settled) this.setback = null;
      if (run === this.#takenUp && run.setAside) run.stoodMs ??= 0;
      else if (run === this.#takenUp) this.#takenUp = null;
      if (run === this.#owner.onTable() && run.setAside && run.settled) this.#owner.setAside(run);
    } else if (["unavailable", "rate_limited"].includes(reply.code)) {
      return this.#retryLater(reply);
    } else if (reply.code !== "offline") {
      this.#owner.rejected(run, reply);
    }
    this.#owner.proceed();
  }

  /**
   * @param {Run} run
   * @param {Message} state
   */
  takeIn(run, state) {
    const corrected = run.reconcile(state);
    this.#owner.identified(state.player);
    this.#link = { run, sent: run.stored, pausedBehind: -1 };
    if (corrected && run === this.#owner.onTable()) this.#owner.emit("corrected");
    return corrected;
  }

  /** @param {{run: Run, sent: number}} link */
  #sendActions(link) {
    const { run } = link;
    const { socket } = this.#outside;
    if (link.sent >= run.actions.length) return;
    while (link.sent < run.actions.length) {
      const seq = ++link.sent;
      // Once the link is replaced, the next full state tells what became of these.
      void socket
        .request(requests.acting(run, seq), "state")
        .then((reply) => link === this.#link && this.#onReply(run, seq, reply));
    }
    if (run === this.#claimed || run !== this.#owner.onTable() || !run.canPause || run.game.won) return;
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
      return this.#owner.proceed();
    }
    // A limit on one run must not keep the player from the next.
    const isLeft = run !== this.#owner.onTable() || this.#owner.nextRun();
    const abandoned = reply.code === "rate_limited" && isLeft && !run.game.won && !run.timedSeq;
    if (abandoned || ["illegal_move", "bad_request"].includes(reply.code)) {
      run.replaceActions(run.actions.slice(0, seq - 1));
      if (run === this.#owner.onTable()) {
        this.#owner.emit("corrected");
        this.#owner.emit("refused", reply);
      }
    } else if (["unavailable", "rate_limited"].includes(reply.code)) {
      return this.#retryLater(reply);
    } else if (reply.code === "out_of_order" && run === this.#owner.onTable()) {
      this.#owner.emit("refused", reply);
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
      this.#owner.proceed();
    });
  }
}
