/** The dialog for a won game. */

import { wantsMotion } from "../board/motion.js";
import { openDialog } from "../lib/dialog.js";
import { find } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { formatTime } from "../lib/time.js";

/** @import { Table } from "../table.js" */
/** @import { Run } from "../table/run.js" */

/** The celebration has the table to itself for this long. */
const APPLAUSE_MS = 2600;
/** How many wins the browser remembers having shown. */
const REMEMBERED_WINS = 200;

/** @returns {string[]} */
const shownRuns = () => recall("resultsShown") ?? [];

/** @param {Run} run */
export function showResult(run) {
  if (run.id && !shownRuns().includes(run.id)) remember("resultsShown", [...shownRuns(), run.id].slice(-REMEMBERED_WINS));
  find("#win-time").textContent = formatTime(run.elapsedMs);
  find("#win-moves").textContent = String(run.moves);
  openDialog(find("#win-dialog", HTMLDialogElement));
}

/**
 * A result opens by itself once. After that, a button on the empty felt and the menu lead to it.
 * @param {Table} table
 * @param {Run} run
 */
export function showResultAfterApplause(table, run) {
  const wait = table.cardsHomeAt && wantsMotion() ? table.cardsHomeAt + APPLAUSE_MS - performance.now() : 0;
  setTimeout(() => {
    if (table.run !== run) return;
    offerResult(table, run);
    const isBusy = table.locked || document.querySelector("dialog[open]");
    if (!isBusy && !shownRuns().includes(String(run.id))) showResult(run);
  }, wait);
}

/**
 * @param {Table} table
 * @param {Run} run
 */
function offerResult(table, run) {
  const button = find(".result-button");
  button.hidden = false;
  button.onclick = () => showResult(run);
  const stop = table.on("position", () => {
    if (table.run?.id === run.id && table.run.game.won) return;
    button.hidden = true;
    stop();
  });
}
