import { Emitter } from "../lib/emitter.js";
import { Run } from "./run.js";
import { Unsent } from "./unsent.js";

/** @import { Message, ReconnectingSocket } from "../lib/socket.js" */
/** @import { Deal } from "./run.js" */

/**
 * @typedef {object} Surroundings
 * @property {Pick<ReconnectingSocket, "on" | "isOpen" | "request" | "close">} socket
 * @property {typeof import("../lib/storage.js")} storage
 * @property {() => Message} offlineError
 * @property {(retry: () => void) => unknown} later calls back when a busy server may be asked again
 */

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
  #outside;
  #unsent;
  /** Runs that the player has left, on an earlier page too, oldest first, until all of their actions are stored. */
  #backlog;
  /** @type {{run: Run, sent: number} | null} the run that is open on this connection */
  #link = null;
  /** @type {{deal: Deal, resolve: (error: Message | null) => void} | null} */
  #dealToOpen = null;
  /** @type {((online: boolean) => void)[]} */
  #queuedRequests = [];
  /** Set while a reply or a pause must be awaited before anything else is sent. */
  #waiting = false;

  /** @param {Surroundings} outside */
  constructor(outside) {
    super();
    this.#outside = outside;
    this.#unsent = new Unsent(outside.storage);
    this.#backlog = this.#unsent.adopt();
    outside.socket.on("open", () => this.#sync());
    outside.socket.on("close", () => this.reopen());
    outside.socket.on("message", (message) => this.emit("message", message));
  }

  get online() {
    return this.#outside.socket.isOpen;
  }

  get saved() {
    return !this.#dealToOpen && !this.#backlog.length && (this.run?.saved ?? true);
  }

  /**
   * The game on the table goes on until the server has the other one.
   * @param {Deal} deal
   * @returns {Promise<Message | null>} the server's refusal, if any
   */
  open(deal) {
    return new Promise((resolve) => {
      this.#cancelOpening();
      this.#dealToOpen = { deal, resolve };
      this.#sync();
    });
  }

  /** Takes the run off the table. */
  leave() {
    this.#cancelOpening();
    this.#switchTo(null);
  }

  restart() {
    if (!this.run) return;
    this.#cancelOpening();
    this.#switchTo(this.run.restarted());
  }

  /** @param {Run} run one that was left, to put back on the table */
  takeUp(run) {
    this.#cancelOpening();
    this.#backlog = this.#backlog.filter((other) => other !== run);
    this.#switchTo(run);
  }

  /** Sends the actions that the run has gained. */
  flush() {
    this.#sync();
  }

  /**
   * Asks about the run on the table, behind every action made so far.
   * @param {Message} message
   * @param {string} replyType
   */
  async request(message, replyType = message.type) {
    const online = await new Promise((resolve) => {
      this.#queuedRequests.push(resolve);
      this.#sync();
    });
    const { socket, offlineError } = this.#outside;
    return online ? socket.request({ run: this.run?.id, ...message }, replyType) : offlineError();
  }

  /** Asks the server again what it has of the run. */
  reopen() {
    this.#link = null;
    this.#sync();
  }

  close() {
    this.#outside.socket.close();
  }

  /** @param {Run | null} run */
  #switchTo(run) {
    if (this.run && !this.run.saved) this.#backlog.push(this.run);
    this.run = run;
    this.emit("switched");
    this.#sync();
  }

  #cancelOpening() {
    this.#dealToOpen?.resolve(null);
    this.#dealToOpen = null;
  }

  /** Takes the next step towards the server having everything. Runs go one at a time, in the order played. */
  #sync() {
    this.#backlog = this.#backlog.filter((run) => !run.saved);
    this.#unsent.keep(this.run?.saved === false ? [...this.#backlog, this.run] : this.#backlog);
    if (this.online && !this.#waiting) {
      const run = this.#backlog[0] ?? this.run;
      if (this.#dealToOpen && (!run || run.saved)) void this.#openDeal(this.#dealToOpen);
      else if (run && run !== this.#link?.run) void this.#openRun(run);
      else if (this.#link && run) this.#sendActions(this.#link);
    }
    if (!this.online || this.setback || (!this.#waiting && !this.#backlog.length)) {
      for (const proceed of this.#queuedRequests.splice(0)) proceed(this.online && !this.#waiting);
    }
    this.emit("progress");
  }

  /** @param {Message} request */
  async #askAndWait(request) {
    this.#link = null;
    this.#waiting = true;
    const reply = await this.#outside.socket.request(request, "state");
    this.#waiting = false;
    return reply;
  }

  /** @param {{deal: Deal, resolve: (error: Message | null) => void}} wanted */
  async #openDeal(wanted) {
    const reply = await this.#askAndWait({ type: "open", deal: wanted.deal });
    if (wanted !== this.#dealToOpen || reply.code === "offline") return this.#sync();
    if (reply.code === "unavailable") return this.#retryLater(reply);
    this.#dealToOpen = this.setback = null;
    if (reply.type === "error") {
      this.#sync();
      return wanted.resolve(reply);
    }
    const run = [...this.#backlog, this.run].find((known) => known?.id === reply.run) ?? new Run(reply.deal, reply.seen);
    const corrected = run.reconcile(reply);
    this.#link = { run, sent: run.stored };
    if (run !== this.run) this.#switchTo(run);
    else if (corrected) this.emit("corrected");
    this.#sync();
    wanted.resolve(null);
  }

  /** @param {Run} run */
  async #openRun(run) {
    const reply = await this.#askAndWait(
      run.id ? { type: "open", run: run.id } : { type: "restart", run: run.previous?.id },
    );
    if (reply.type === "state") {
      const corrected = run.reconcile(reply);
      this.#link = { run, sent: run.stored };
      if (run.saved) this.setback = null;
      if (corrected && run === this.run) this.emit("corrected");
      // The game went on elsewhere, and a restart from a page long closed must not replace it.
      if (corrected && !this.run?.lineage.includes(run)) this.#forget(run);
    } else if (reply.code === "unavailable" || (reply.code === "rate_limited" && run.id)) {
      return this.#retryLater(reply);
    } else if (reply.code !== "offline") {
      this.#giveUp(run, reply);
    }
    this.#sync();
  }

  /**
   * @param {Run} run one that the server will not open or start
   * @param {Message} error
   */
  #giveUp(run, error) {
    this.#forget(run);
    if (!this.run?.lineage.includes(run)) return;
    this.run = run.previous;
    this.emit("switched");
    this.emit(this.run ? "refused" : "lost", error);
  }

  /** @param {Run} run with the restarts that follow it */
  #forget(run) {
    this.#backlog = this.#backlog.filter((other) => !other.lineage.includes(run));
  }

  /** @param {{run: Run, sent: number}} link */
  #sendActions(link) {
    const { run } = link;
    while (link.sent < run.actions.length) {
      const seq = ++link.sent;
      const request = { type: "act", run: run.id, seq, action: run.actions[seq - 1] };
      // Once the link is replaced, the reply to `open` tells what became of these.
      void this.#outside.socket
        .request(request, "state")
        .then((reply) => link === this.#link && this.#onReply(run, seq, reply));
    }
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
    const abandoned = reply.code === "rate_limited" && (run !== this.run || this.#dealToOpen) && !run.game.won;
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
