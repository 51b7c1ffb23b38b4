/** Stands where the page's ReconnectingSocket does, with a bad line behind it. */

import { Emitter } from "../../../canfield_site/static/game/js/lib/emitter.js";
import { refusal } from "./server.js";

const STALL_MS = 1500;
const SILENCE_MS = 2000;
const RECONNECT_MS = 300;

/**
 * The world's `faults` are shares of all frames, apart from `delayMs`:
 * `drop` loses a frame and all behind it, `skip` loses one request alone, `double` delivers a request twice,
 * and `cut` closes the socket at once. Requests that are under way still arrive after their socket has closed.
 */
export class Line extends Emitter {
  isStalled = false;
  #world;
  #connection = null;
  #closed = false;

  constructor(world) {
    super();
    this.#world = world;
    world.clock.after(1, () => this.#connect());
  }

  get isOpen() {
    return this.#connection !== null;
  }

  request(message) {
    const { clock, chance, faults } = this.#world;
    const connection = this.#connection;
    if (!connection) return Promise.resolve(refusal("offline"));
    const request = structuredClone(message);
    return new Promise((resolve) => {
      const { unanswered } = connection;
      const receive = (reply) => {
        if (unanswered[0] !== resolve) return;
        this.isStalled = false;
        unanswered.shift()(reply);
      };
      unanswered.push(resolve);
      if (!chance.happens(faults.skip)) {
        this.#carry(connection.up, () => {
          const reply = connection.answer(request);
          this.#carry(connection.down, () => receive(reply));
        });
      }
      if (chance.happens(faults.double)) this.#carry(connection.up, () => connection.answer(request));
      if (chance.happens(faults.cut)) clock.after(0, () => connection === this.#connection && this.cut());
      clock.after(STALL_MS, () => {
        if (!unanswered.includes(resolve)) return;
        this.isStalled = true;
        this.emit("stall");
      });
      clock.after(SILENCE_MS, () => unanswered.includes(resolve) && this.cut());
    });
  }

  /** Nothing gets through any more, and nothing says so. */
  die() {
    if (this.#connection) this.#connection.up.dead = this.#connection.down.dead = true;
  }

  cut() {
    for (const resolve of this.#connection?.unanswered.splice(0) ?? []) resolve(refusal("offline"));
    this.#connection = null;
    this.isStalled = false;
    this.#world.clock.after(RECONNECT_MS, () => this.#connect());
    this.emit("close");
  }

  /** As when the tab dies: nothing more is heard, so the page has no chance to tidy up. */
  close() {
    this.#closed = true;
    this.#connection?.unanswered.splice(0);
    this.#connection = null;
  }

  #connect() {
    if (this.#closed || this.isOpen) return;
    if (this.#world.offline) return this.cut();
    const direction = () => ({ freeAt: 0, dead: false });
    const connection = (this.#connection = { unanswered: [], up: direction(), down: direction() });
    const hear = (message) => connection === this.#connection && this.emit("message", message);
    connection.answer = this.#world.server.accept((message) => this.#world.clock.after(10, () => hear(message)));
    this.emit("open");
  }

  #carry(direction, arrive) {
    const { clock, chance, faults } = this.#world;
    direction.dead ||= chance.happens(faults.drop);
    if (direction.dead) return;
    const delayMs = 10 + chance.next() ** 4 * (faults.delayMs ?? 0);
    clock.at((direction.freeAt = Math.max(direction.freeAt, clock.now + delayMs)), arrive);
  }
}
