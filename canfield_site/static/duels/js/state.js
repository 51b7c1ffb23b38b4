/** Which screen a duel's page is on, from what the player asks and the server says. It is handed all that needs a page. */

import { Emitter } from "../../game/js/lib/emitter.js";

/** @import { Message } from "../../game/js/lib/socket.js" */
/** @import { Duel } from "./duel.js" */

/**
 * @typedef {object} Surroundings
 * @property {(request: Message) => Promise<Message>} request on the socket
 * @property {() => number} now
 */

/** After a longer break the player has turned to something else, and must not be put into a duel unawares. */
const RESUME_WITHIN_MS = 45_000;

/**
 * Emits `change`, and `duel` with each fresh state of the page's duel. Also `refused` with an error, `stopped` when a
 * search has lapsed, `busy` with a duel that must be finished first, and `gone` when the page's is not the player's any more.
 */
export class DuelState extends Emitter {
  /** @type {Duel | null} the one that the page is about */
  duel;
  /** @type {{request: Message, since: number} | null} the wait for a duel to begin */
  search = null;
  /** @type {Duel | null} another of the player's, which the page only points to */
  elsewhere = null;
  #outside;
  #invitation;
  /** Whether the next duel that the server tells of takes over the page. */
  #follows;
  #cancelled = false;
  /** Whether the server has said, on this connection, what the player has in hand. */
  #greeted = false;

  /**
   * @param {Surroundings} outside
   * @param {{duel: Duel | null, invitation: string | null}} address what the page was loaded for; neither on the front
   */
  constructor(outside, { duel, invitation }) {
    super();
    this.#outside = outside;
    this.duel = duel;
    this.#invitation = invitation;
    this.#follows = !duel && !invitation;
  }

  /** Naming the duel brings its end, even if that went to another tab, or to a connection that was already dead. */
  get socketAddress() {
    return `/ws/duel/?idle${this.duel && !this.search ? `&deal=${this.duel.deal}` : ""}`;
  }

  get #isPlaying() {
    return Boolean(this.duel && this.duel.phase !== "ended");
  }

  /** @param {Message} request `find`, `challenge` or `accept` */
  start(request) {
    if (this.search || this.#isPlaying) return;
    if (this.elsewhere && this.elsewhere.phase !== "ended") return void this.emit("busy", this.elsewhere);
    this.search = { request, since: this.#outside.now() };
    this.#follows = true;
    this.#cancelled = false;
    this.emit("change");
    if (this.#greeted) void this.#send(request);
  }

  /** A duel that began just before still takes over the page, since it counts. */
  cancel() {
    this.search = null;
    this.#cancelled = true;
    this.emit("change");
    if (this.#greeted) void this.#send({ type: "cancel" });
  }

  disconnected() {
    this.#greeted = false;
  }

  /** @param {Message} message */
  receive(message) {
    if (!["idle", "duel"].includes(message.type)) return;
    const isGreeting = !this.#greeted;
    this.#greeted = true;
    const isOwn = message.deal && message.deal === this.duel?.deal;
    if (this.#isPlaying && !isOwn) {
      if (message.type === "idle") return this.emit("gone");
      // The player has gone on to another duel elsewhere, and was shown the end of this one there.
      this.duel = null;
      this.#follows = true;
    }
    if (message.type === "idle") this.#onIdle(isGreeting);
    else if (message.phase === "searching") this.#onSearching(message);
    else this.#onDuel(/** @type {Duel & Message} */ (message));
    if (isGreeting && isOwn && this.search) this.#resume();
    this.emit("change");
  }

  /** @param {boolean} isGreeting */
  #onIdle(isGreeting) {
    this.#cancelled = false;
    if (this.elsewhere?.phase !== "ended") this.elsewhere = null;
    if (isGreeting && this.search) this.#resume();
    else this.search = null;
  }

  #resume() {
    if (this.search && this.#outside.now() - this.search.since < RESUME_WITHIN_MS) return void this.#send(this.search.request);
    this.search = null;
    this.emit("stopped");
  }

  /** @param {Message} message */
  #onSearching({ challenge }) {
    if (this.#cancelled) void this.#send({ type: "cancel" });
    else if (this.#follows) this.search ??= { request: { type: challenge ? "challenge" : "find" }, since: this.#outside.now() };
  }

  /** @param {Duel} duel */
  #onDuel(duel) {
    if (duel.deal !== this.duel?.deal) {
      if (!this.#follows && duel.deal !== this.#invitation) return void (this.elsewhere = duel);
      this.search = this.elsewhere = this.#invitation = null;
      this.#follows = this.#cancelled = false;
    }
    this.duel = duel;
    this.emit("duel", duel);
  }

  /** @param {Message} request */
  async #send(request) {
    const reply = await this.#outside.request(request);
    // Without a connection, the next greeting shows whether it arrived.
    if (reply.type !== "error" || reply.code === "offline") return;
    if (this.search?.request === request) this.search = null;
    this.emit("change");
    this.emit("refused", reply);
  }
}
