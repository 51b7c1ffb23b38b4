/** Tells a doubled press from two that were meant. */

/** @typedef {{at: number, x: number, y: number, control: unknown, windowMs: number}} Press */

/** How soon after a press the next one on the same control is its double. */
export const DOUBLE_MS = {
  /** The usual setting for a double click. It also holds for whatever else has come to lie under the finger. */
  button: 500,
  /** Less than it takes to see the next card and want to play it. */
  cards: 300,
  /** Undo and the like, which are often wanted several times. */
  repeating: 200,
};
const SAME_PLACE_PX = 24;

export class PressJudge {
  /** @type {Press | null} the last one that counted */
  #first = null;
  /** @type {Press | null} */
  #last = null;
  #inRow = 0;

  /**
   * @param {Press} press
   * @returns {{counts: number, strayed: boolean}} how many times it counts, and whether it is a double that landed on
   *   another control than the press that it doubles
   */
  judge(press) {
    const repeats = press.windowMs === DOUBLE_MS.repeating && press.control === this.#first?.control;
    const before = repeats ? this.#last : this.#first;
    const strayed = press.control !== before?.control;
    const soon = before && press.at - before.at < (strayed ? DOUBLE_MS.button : press.windowMs);
    const doubled = soon && Math.hypot(press.x - before.x, press.y - before.y) < SAME_PLACE_PX;
    this.#last = press;
    if (!doubled) {
      this.#first = press;
      this.#inRow = 1;
      return { counts: 1, strayed: false };
    }
    if (!repeats || ++this.#inRow === 2) return { counts: 0, strayed };
    // Nobody slips three times: the second press was meant after all.
    return { counts: this.#inRow === 3 ? 2 : 1, strayed };
  }

  /** The player did something else, such as a drag or another key, so the next press is a new one. */
  forget() {
    this.#first = null;
  }

  /** @type {(x: number, y: number) => void} where a press ended */
  release(x, y) {
    if (this.#last && Math.hypot(x - this.#last.x, y - this.#last.y) >= SAME_PLACE_PX) this.forget();
  }
}
