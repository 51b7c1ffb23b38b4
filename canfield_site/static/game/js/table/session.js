import { Emitter } from "../lib/emitter.js";
import { offlineError, ReconnectingSocket } from "../lib/socket.js";
import { Run } from "./run.js";
import { Unsent } from "./unsent.js";

/** @import { Message } from "../lib/socket.js" */
/** @import { Deal } from "./run.js" */

const RETRY_MS = 1500;

/**
 * Keeps the server's runs equal to the page's, which never waits for it.
 *
 * Emits `switched` (another run, or none, is on the table), `corrected` (its position is not what the page had),
 * `progress` (anything else changed), `refused` (an error message), `lost` (the run is gone) and `message`.
 */
export class Session extends Emitter {
  /** @type {Run | null} */
  run = null;
  /** @type {string | null} why the server cannot store actions for now */
  setback = null;
  #socket = new ReconnectingSocket("/ws/play/", { heartbeat: true });
  #unsent = new Unsent();
  /** Runs that the player has left, on an earlier page too, oldest first, until all of their actions are stored. */
  #left = this.#unsent.adopt();
  /** @type {{run: Run, sent: number} | null} the run that is open on this connection */
  #link = null;
  /** @type {{deal: Deal, resolve: (error: Message | null) => void} | null} */
  #wanted = null;
  /** @type {((online: boolean) => void)[]} */
  #afterActions = [];
  /** Set while a reply or a pause must be awaited before anything else is sent. */
  #waiting = false;
  #lifetime = new AbortController();

  constructor() {
    super();
    this.#socket.on("open", () => this.#sync());
    this.#socket.on("close", () => this.#reopen());
    this.#socket.on("message", (message) => this.emit("message", message));
    const { signal } = this.#lifetime;
    // Meanwhile the game may have gone on elsewhere, and a sleeping device stops the page's clock.
    document.addEventListener("visibilitychange", () => document.hidden || this.#reopen(), { signal });
  }

  get online() {
    return this.#socket.isOpen;
  }

  get saved() {
    return !this.#wanted && !this.#left.length && (this.run?.saved ?? true);
  }

  /**
   * The game on the table goes on until the server has the other one.
   * @param {Deal} deal
   * @returns {Promise<Message | null>} the server's refusal, if any
   */
  open(deal) {
    return new Promise((resolve) => {
      this.#dropWanted();
      this.#wanted = { deal, resolve };
      this.#sync();
    });
  }

  /** Takes the run off the table. */
  leave() {
    this.#dropWanted();
    this.#switchTo(null);
  }

  restart() {
    if (!this.run) return;
    this.#dropWanted();
    this.#switchTo(this.run.restarted());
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
      this.#afterActions.push(resolve);
      this.#sync();
    });
    return online ? this.#socket.request({ run: this.run?.id, ...message }, replyType) : offlineError();
  }

  close() {
    this.#lifetime.abort();
    this.#socket.close();
  }

  /** @param {Run | null} run */
  #switchTo(run) {
    if (this.run && !this.run.saved) this.#left.push(this.run);
    this.run = run;
    this.emit("switched");
    this.#sync();
  }

  #dropWanted() {
    this.#wanted?.resolve(null);
    this.#wanted = null;
  }

  #reopen() {
    this.#link = null;
    this.#sync();
  }

  /** Takes the next step towards the server having everything. Runs go one at a time, in the order played. */
  #sync() {
    this.#left = this.#left.filter((run) => !run.saved);
    this.#unsent.keep(this.run?.saved === false ? [...this.#left, this.run] : this.#left);
    if (this.online && !this.#waiting) {
      const run = this.#left[0] ?? this.run;
      if (this.#wanted && (!run || run.saved)) void this.#openDeal(this.#wanted);
      else if (run && run !== this.#link?.run) void this.#openRun(run);
      else if (this.#link && run) this.#sendActions(this.#link);
    }
    if (!this.online || this.setback || (!this.#waiting && !this.#left.length)) {
      for (const proceed of this.#afterActions.splice(0)) proceed(this.online && !this.#waiting);
    }
    this.emit("progress");
  }

  /** @param {Message} request */
  async #askAndWait(request) {
    this.#link = null;
    this.#waiting = true;
    const reply = await this.#socket.request(request, "state");
    this.#waiting = false;
    return reply;
  }

  /** @param {{deal: Deal, resolve: (error: Message | null) => void}} wanted */
  async #openDeal(wanted) {
    const reply = await this.#askAndWait({ type: "open", deal: wanted.deal });
    if (wanted !== this.#wanted || reply.code === "offline") return this.#sync();
    if (reply.code === "unavailable") return this.#retryLater(reply);
    this.#wanted = this.setback = null;
    if (reply.type === "error") {
      this.#sync();
      return wanted.resolve(reply);
    }
    const run = [...this.#left, this.run].find((known) => known?.id === reply.run) ?? new Run(reply.deal, reply.seen);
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
    this.#left = this.#left.filter((other) => !other.lineage.includes(run));
  }

  /** @param {{run: Run, sent: number}} link */
  #sendActions(link) {
    const { run } = link;
    while (link.sent < run.actions.length) {
      const seq = ++link.sent;
      const request = { type: "act", run: run.id, seq, action: run.actions[seq - 1] };
      // Once the link is replaced, the reply to `open` tells what became of these.
      void this.#socket
        .request(request, "state")
        .then((reply) => link === this.#link && this.#answered(run, seq, reply));
    }
  }

  /**
   * @param {Run} run
   * @param {number} seq
   * @param {Message} reply
   */
  #answered(run, seq, reply) {
    if (reply.type === "state" && run.confirm(seq, reply)) {
      this.setback = null;
      return this.#sync();
    }
    // A limit on one run must not keep the player from the next.
    const abandoned = reply.code === "rate_limited" && (run !== this.run || this.#wanted) && !run.game.won;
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
    this.#reopen();
  }

  /** @param {Message} error */
  #retryLater(error) {
    this.setback = error.message;
    this.#waiting = true;
    this.#reopen();
    setTimeout(
      () => {
        this.#waiting = false;
        this.#sync();
      },
      RETRY_MS * (0.5 + Math.random()),
    );
  }
}
