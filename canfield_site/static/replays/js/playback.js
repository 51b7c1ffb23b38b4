import { Emitter } from "../../game/js/lib/emitter.js";

/** @import { Viewer } from "../../game/js/viewer.js" */

/** Play begins this long before the first action: a restart in a race may come minutes into its clock. */
const LEAD_IN_MS = 3000;
const CLOCK_STEP_MS = 100;
/** Of a longer wait for the next action, only the start and the end are played. */
const LONG_BREAK_MS = 10_000;
const BREAK_START_MS = 2000;
const BREAK_END_MS = 1500;
const MS_A_DRAW = 450;
const MS_A_MOVE = 900;

/**
 * Times to play moves at, which nobody has timed.
 * @param {string[]} line
 */
export function steadyTimes(line) {
  let ms = 0;
  return line.map((move) => (ms += move === "D" ? MS_A_DRAW : MS_A_MOVE));
}

/** Plays a viewer's actions, each at its own time, but skips long breaks. Emits `change`. */
export class Playback extends Emitter {
  playing = false;
  /** The length of the break that was just skipped, until the next action. */
  skippedMs = 0;
  #speed = 1;
  #viewer;
  #times;
  #timer = 0;
  /** The run's clock read `ms` at `at`, by `performance.now()`. */
  #mark = { ms: 0, at: 0 };

  /**
   * @param {Viewer} viewer
   * @param {number[]} times the run's clock at each action
   */
  constructor(viewer, times) {
    super();
    this.#viewer = viewer;
    this.#times = times;
    this.#setClock(this.#timeAt(viewer.index));
  }

  get index() {
    return this.#viewer.index;
  }

  get length() {
    return this.#times.length;
  }

  get totalMs() {
    return this.#timeAt(this.length);
  }

  get clockMs() {
    const { ms, at } = this.#mark;
    return this.playing ? Math.min(ms + (performance.now() - at) * this.#speed, this.totalMs) : ms;
  }

  get speed() {
    return this.#speed;
  }

  set speed(speed) {
    this.#setClock(this.clockMs);
    this.#speed = speed;
    this.#tick();
  }

  play() {
    if (this.index === this.length) this.seek(0);
    this.#setClock(this.clockMs);
    this.playing = true;
    this.#tick();
  }

  pause() {
    this.#setClock(this.clockMs);
    this.playing = false;
    this.#tick();
  }

  /**
   * Pauses at the position after so many actions.
   * @param {number} index
   */
  seek(index) {
    this.playing = false;
    this.skippedMs = 0;
    this.#viewer.seek(index, { animate: Math.abs(index - this.index) === 1 });
    this.#setClock(this.#timeAt(this.index));
    this.#tick();
  }

  /** @param {number} index */
  #timeAt(index) {
    return index ? this.#times[index - 1] : Math.max((this.#times[0] ?? 0) - LEAD_IN_MS, 0);
  }

  /** @param {number} ms */
  #setClock(ms) {
    this.#mark = { ms, at: performance.now() };
  }

  #skipBreak() {
    const [from, to] = [this.#timeAt(this.index), this.#times[this.index]];
    const isInside = this.clockMs >= from + BREAK_START_MS && this.clockMs < to - BREAK_END_MS;
    if (!isInside || to - from <= LONG_BREAK_MS) return;
    this.skippedMs = to - from;
    this.#setClock(to - BREAK_END_MS);
  }

  #tick() {
    clearTimeout(this.#timer);
    if (this.playing) {
      this.#skipBreak();
      const { clockMs } = this;
      const due = this.#times.findLastIndex((time) => time <= clockMs) + 1;
      if (due > this.index) {
        this.skippedMs = 0;
        this.#viewer.seek(due);
      }
      if (this.index === this.length) {
        this.playing = false;
        this.#setClock(this.totalMs);
      } else {
        this.#timer = setTimeout(() => this.#tick(), Math.min((this.#times[this.index] - clockMs) / this.#speed, CLOCK_STEP_MS));
      }
    }
    this.emit("change");
  }
}
