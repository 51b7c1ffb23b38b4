/** The clock, the move count, the buttons' states and the notice about the connection. */

import { find, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { cookie } from "../lib/storage.js";
import { formatClock } from "../lib/time.js";
import { FINISH, UNDO } from "../rules/moves.js";

/** @import { Table } from "../table.js" */
/** @import { Session } from "./session.js" */

/** Trouble that is over sooner than this is not worth a notice. */
const NOTICE_AFTER_MS = 1200;

export class StatusDisplay {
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
    this.#updateConnection();
    this.#updateClock();
  }

  stop() {
    clearTimeout(this.#tick);
    clearTimeout(this.#noticeTimer);
  }

  #updateClock() {
    const { run, locked } = this.#table;
    const runsOn = this.#noticeShows && this.#awaitsFinishLine();
    const elapsed = (runsOn ? run?.clock.runningMs : run?.elapsedMs) ?? 0;
    clearTimeout(this.#tick);
    if (locked && run?.status === "playing") return;
    setText(this.#parts.clock, formatClock(elapsed));
    const ticks = runsOn || (run?.status === "playing" && !run.clock.stoodMs);
    if (ticks) this.#tick = setTimeout(() => this.#updateClock(), 1005 - (elapsed % 1000));
  }

  /** Whether the run is won here, and its time is that at which the server hears so. */
  #awaitsFinishLine() {
    const { run } = this.#session;
    return Boolean(run?.game.won && !run.saved && !run.pageMayTime);
  }

  #connectionProblem() {
    const { online, offline, setback, saved, run, keepsNothing } = this.#session;
    // Each page sets the cookie for forms, which scripts can see.
    if (offline && !cookie("canfield_csrf") && navigator.onLine) {
      return gettext("Cookies are blocked. Allow them for this site and reload the page.");
    }
    if (this.#session.blocked) {
      return gettext("Websockets do not get through to this site, and the game needs them. Tell whoever runs it.");
    }
    if (keepsNothing && !saved) return gettext("Not saved yet, and this browser keeps nothing. Leave this page open.");
    if (this.#awaitsFinishLine()) return gettext("Won, but your clock runs until the connection is back.");
    if (!online && run?.game.won && !saved) return gettext("Won! It is saved when the connection is back.");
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
        this.#updateClock();
        this.#updateConnection();
      }, NOTICE_AFTER_MS);
    }
  }
}
