/** A contest's clock, run on from the server's last reading. It does not depend on this device's date and time. */

import { setText } from "../../game/js/lib/dom.js";
import { formatClock } from "../../game/js/lib/time.js";

const LAST_MINUTE_MS = 60_000;

export class ContestClock {
  #zero;
  #limitMs;

  /**
   * @param {number} clockMs the reading that has just arrived
   * @param {number} limitMs
   */
  constructor(clockMs, limitMs) {
    this.#zero = performance.now() - clockMs;
    this.#limitMs = limitMs;
  }

  /** Negative during the countdown. */
  get ms() {
    return performance.now() - this.#zero;
  }

  /** Rounded up to a second, as a countdown shows it. */
  get msLeft() {
    return Math.ceil((this.#limitMs - Math.max(this.ms, 0)) / 1000) * 1000;
  }

  /** @param {ParentNode} root in which each `[data-time-left]` gets the time */
  showTimeLeft(root) {
    const { msLeft } = this;
    for (const element of root.querySelectorAll("[data-time-left]")) {
      setText(element, formatClock(msLeft));
      element.classList.toggle("urgent", msLeft <= LAST_MINUTE_MS);
    }
  }
}
