/** On a run that can rank, the clock runs on this long into each pause, as in game/runs/pausing.py. */
export const COUNTED_MS = 10_000;

/** @typedef {{ms: number, at: number}} Reading what the clock reads, and when by `Date.now()` */

/** The page's copy of a run's clock. A pause goes by the wall clock, which alone runs on while a device sleeps. */
export class RunClock {
  /** @type {Reading | null} where a pause stops it */
  stop = null;
  /** @type {number | null} */
  wonAtMs = null;
  #startedAt = performance.now();

  /** What it reads, or would read but for a win. */
  get runningMs() {
    if (!this.stop) return performance.now() - this.#startedAt;
    return this.stop.ms - Math.min(Math.max(this.stop.at - Date.now(), 0), COUNTED_MS);
  }

  set runningMs(ms) {
    this.stop = null;
    this.#startedAt = performance.now() - ms;
  }

  /** How long it has stood still in this pause. */
  get stoodMs() {
    return this.stop ? Math.max(Date.now() - this.stop.at, 0) : 0;
  }

  /** @returns {Reading} */
  read() {
    return { ms: Math.round(this.runningMs), at: Date.now() };
  }

  /**
   * @param {number} countedMs
   * @param {Reading} from when the pause began
   */
  pause(countedMs, from = this.read()) {
    this.stop = { ms: from.ms + countedMs, at: from.at + countedMs };
  }

  resume() {
    const { runningMs } = this;
    this.runningMs = runningMs;
  }
}
