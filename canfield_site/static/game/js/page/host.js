/** What the coach needs of a page with a table: asking about the run, and laying a preview over it. */

import { closeDialogs } from "../lib/dialog.js";
import { Emitter } from "../lib/emitter.js";
import { UNDO } from "../rules/moves.js";

/** @import { Table } from "../table.js" */

export const currentDialog = () => document.querySelector("dialog[open]");

/** @type {TableHost} the last one made, since a page holds one table at a time */
export let host;

/** Emits `turn`, and `message` for what the server sends unasked. */
export class TableHost extends Emitter {
  /** How often the player has turned to something else. */
  turns = 0;
  #table;
  #closePreview = () => {};

  /** @param {Table} table */
  constructor(table) {
    super();
    host = this;
    this.#table = table;
    table.on("message", (message) => this.emit("message", message));
    table.on("restarting", () => this.turn());
  }

  get run() {
    return this.#table.run;
  }

  get deal() {
    return this.run?.deal ?? null;
  }

  /** @type {Table["request"]} */
  request(message, replyType) {
    return this.#table.request(message, replyType);
  }

  /** @returns {() => boolean} whether an answer asked for now is still wanted: the same table, and no new dialog */
  watch() {
    const { turns, run, deal } = this;
    const [seq, dialog] = [run?.actions.length, currentDialog()];
    const sameGame = () => this.run === run && this.deal === deal && run?.actions.length === seq;
    return () => turns === this.turns && sameGame() && [null, dialog].includes(currentDialog());
  }

  /** The player wants something else: what lies over the table goes, and answers on their way are dropped. */
  turn({ keepDialog = false } = {}) {
    this.turns++;
    if (!keepDialog) closeDialogs();
    this.#closePreview();
    this.emit("turn");
  }

  /** Puts the run on the table that the server has made the current one of this deal, and waits for that. */
  followServer() {
    this.turn();
    this.#table.session.reopen();
    return this.#table.until("run");
  }

  undo(count = 1) {
    this.turn();
    for (let undone = 0; undone < count; undone++) this.#table.perform(UNDO);
  }

  /**
   * @param {(string | null)[]} deck
   * @param {string[]} actions
   * @param {() => unknown} [onClose]
   */
  async preview(deck, actions, onClose) {
    const wanted = this.watch();
    const { openPreview } = await import("./preview.js");
    const late = !wanted();
    if (!late) this.turn();
    const preview = openPreview(this.#table, deck, actions, onClose, { late });
    if (!late) this.#closePreview = preview.close;
    return preview;
  }
}
