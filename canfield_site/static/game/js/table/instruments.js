/** The clock, the move count, the buttons' states and the notice about the connection. */

import { find, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { formatClock } from "../lib/time.js";
import { FINISH, UNDO } from "../rules/moves.js";

/** @import { Table } from "../table.js" */
/** @import { Session } from "./session.js" */

/** Trouble that is over sooner than this is not worth a notice. */
const NOTICE_AFTER_MS = 1200;

export class Instruments {
  #table;
  #session;
  #parts;
  #tick = 0;
  #noticeTimer = 0;
  #stored = 0;
  #noticeShows = false;

  /**
   * @param {Table} table
   * @param {Session} session
   */
  constructor(table, session) {
    this.#table = table;
    this.#session = session;
    const part = (/** @type {string} */ selector) => find(selector, HTMLElement, table.element);
    this.#parts = {
      clock: part("[data-clock]"),
      moves: part("[data-moves]"),
      connection: part(".connection"),
      undo: part("[data-action=undo]"),
      redo: part("[data-action=redo]"),
      restart: part("[data-action=restart]"),
      finish: part("[data-action=finish]"),
    };
  }

  update() {
    const { run, playable, locked, element, catchingUp } = this.#table;
    const { moves, undo, restart, finish } = this.#parts;
    setText(moves, String(run?.moves ?? 0));
    // A button that is really disabled would drop the keyboard's focus.
    undo.ariaDisabled = String(!(playable && run?.game.allows(UNDO)));
    this.#parts.redo.ariaDisabled = String(!(playable && run?.game.nextRedo));
    restart.ariaDisabled = String(!run || locked);
    finish.hidden = !(playable && run?.game.allows(FINISH));
    element.dataset.saved = String(Boolean(run) && this.#session.saved && !catchingUp);
    this.#updateClock();
    this.#updateConnection();
  }

  stop() {
    clearTimeout(this.#tick);
    clearTimeout(this.#noticeTimer);
  }

  #updateClock() {
    const { run, locked } = this.#table;
    const elapsed = run?.elapsedMs ?? 0;
    clearTimeout(this.#tick);
    if (locked && run?.status === "playing") return;
    setText(this.#parts.clock, formatClock(elapsed));
    if (run?.status === "playing") this.#tick = setTimeout(() => this.#updateClock(), 1005 - (elapsed % 1000));
  }

  #connectionProblem() {
    const { online, setback, saved, run } = this.#session;
    if (!online) return run ? gettext("Reconnecting… Your moves are kept.") : gettext("Connecting…");
    return setback ?? (saved ? "" : gettext("Waiting for the server…"));
  }

  #updateConnection() {
    const trouble = this.#connectionProblem();
    const stored = this.#session.run?.stored ?? 0;
    // Replies that keep coming are no trouble, however far ahead the player is.
    if (!trouble || stored > this.#stored) {
      clearTimeout(this.#noticeTimer);
      this.#noticeTimer = 0;
      this.#noticeShows = false;
    }
    this.#stored = stored;
    setText(this.#parts.connection, this.#noticeShows ? trouble : "");
    if (trouble && !this.#noticeTimer) {
      this.#noticeTimer = setTimeout(() => {
        this.#noticeShows = true;
        this.#updateConnection();
      }, NOTICE_AFTER_MS);
    }
  }
}
