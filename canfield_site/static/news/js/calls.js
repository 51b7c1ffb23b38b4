import * as browserStorage from "../../game/js/lib/storage.js";

/** @import { Entry } from "./inbox.js" */

/** On a busy site, someone is always searching. */
const LONGEST_MS = 10_000;
const MOST_SHOWN = 3;
const COUNTED_MS = 15 * 60_000;
const DECLINED_MS = 60 * 60_000;

/** Which call to show, so that they never nag: each once and briefly, only a few over all tabs, and none after a no. */
export class Calls {
  /** @type {Entry[]} */
  #open = [];
  /** @type {Map<string, number>} for each open call that has had its turn, when that ends */
  #showsUntil = new Map();
  #storage;
  #now;

  /** @param {Pick<typeof browserStorage, "recall" | "remember">} storage */
  constructor(storage = browserStorage, now = () => Date.now()) {
    this.#storage = storage;
    this.#now = now;
  }

  get any() {
    return this.#open.some(({ id }) => (this.#showsUntil.get(id) ?? Infinity) > this.#now());
  }

  /** @param {Entry} entry */
  has(entry) {
    return this.#open.some(({ id }) => id === entry.id);
  }

  /** @param {Entry[]} open */
  receive(open) {
    this.#open = open;
    this.#showsUntil = new Map([...this.#showsUntil].filter(([shown]) => open.some(({ id }) => id === shown)));
  }

  /** @param {boolean} hasRoom */
  current(hasRoom) {
    if (!hasRoom) return null;
    const showing = this.#open.find(({ id }) => (this.#showsUntil.get(id) ?? 0) > this.#now());
    const next = this.#open.find(({ id }) => !this.#showsUntil.has(id));
    if (showing || !next) return showing ?? null;
    const mayShow = this.#takeTurn();
    this.#showsUntil.set(next.id, mayShow ? this.#now() + LONGEST_MS : 0);
    return mayShow ? next : null;
  }

  decline() {
    for (const { id } of this.#open) this.#showsUntil.set(id, 0);
    this.#storage.remember("callDeclinedAt", this.#now());
  }

  #takeTurn() {
    const { recall, remember } = this.#storage;
    const ago = (/** @type {number} */ at) => Math.abs(this.#now() - at);
    const recent = /** @type {number[]} */ (recall("callsShownAt") ?? []).filter((at) => ago(at) < COUNTED_MS);
    if (recent.length >= MOST_SHOWN || ago(recall("callDeclinedAt") ?? -Infinity) < DECLINED_MS) return false;
    remember("callsShownAt", [...recent, this.#now()]);
    return true;
  }
}
