/** Seeded chance and a clock that only the test moves, so that a seed always tells the same story. */

import { createHash } from "node:crypto";
import { setImmediate as promisesSettled } from "node:timers/promises";

export class Chance {
  #seed;
  #draws = 0;

  constructor(seed) {
    this.#seed = seed;
  }

  /** From 0 up to 1. */
  next() {
    return createHash("md5").update(`${this.#seed}:${this.#draws++}`).digest().readUInt32BE() / 2 ** 32;
  }

  happens(share = 0) {
    return share > 0 && this.next() < share;
  }

  pick(items) {
    return items[Math.floor(this.next() * items.length)];
  }
}

export class Clock {
  now = 0;
  #due = [];

  at(time, action) {
    this.#due.splice(this.#due.findLastIndex((other) => other.time <= time) + 1, 0, { time, action });
  }

  after(ms, action) {
    this.at(this.now + ms, action);
  }

  async pass(ms) {
    const end = this.now + ms;
    await promisesSettled();
    while (this.#due[0]?.time <= end) {
      const { time, action } = this.#due.shift();
      this.now = time;
      action();
      await promisesSettled();
    }
    this.now = end;
  }
}
