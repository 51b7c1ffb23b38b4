/** The dialog for a won game. */

import { wantsMotion } from "../board/motion.js";
import { openDialog } from "../lib/dialog.js";
import { find } from "../lib/dom.js";
import { formatTime } from "../lib/time.js";

/** @import { Table } from "../table.js" */
/** @import { Run } from "../table/run.js" */

/** The celebration has the table to itself for this long. */
const APPLAUSE_MS = 1100;

/** @param {Run} run */
export function showResult(run) {
  find("#win-time").textContent = formatTime(run.elapsedMs);
  find("#win-moves").textContent = String(run.moves);
  openDialog(find("#win-dialog", HTMLDialogElement));
}

/**
 * @param {Table} table
 * @param {Run} run
 */
export function showResultAfterApplause(table, run) {
  const wait = table.cardsHomeAt && wantsMotion() ? table.cardsHomeAt + APPLAUSE_MS - performance.now() : 0;
  setTimeout(() => table.run === run && !table.locked && showResult(run), wait);
}
