/** The Hint button. */

import { confirmDialog } from "../lib/dialog.js";
import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { toast } from "../lib/toast.js";
import { FINISH, UNDO } from "../rules/moves.js";

/** @import { Message } from "../lib/socket.js" */
/** @import { Table } from "../table.js" */
/** @import { Run } from "../table/run.js" */

/**
 * What is said after a hint. A `reason` takes the place of the move's own.
 * @typedef {{text: string, reason?: string, action?: {label: string, run: () => unknown}}} Remark
 */

/** @type {WeakSet<Run>} the runs whose player has asked for hints that know all the cards */
export const sureWins = new WeakSet();

function acceptsLosingRank() {
  return confirmDialog({
    title: gettext("This run will not rank"),
    text: gettext("A run with a hint stays off the leaderboard. It still counts for your statistics and your streak."),
    confirm: gettext("Show hint"),
  });
}

/**
 * @param {Table} table
 * @returns {Promise<Message | null>} the server's hint, unless it has none to give for the position on the table
 */
export async function askForHint(table) {
  const { run } = table;
  if (!run?.hints || !table.playable) return null;
  if (run.ranked && !(await acceptsLosingRank())) return null;
  if (run !== table.run) return null;
  const { position } = run.game;
  const { catchingUp } = table;
  let reply = await table.request({ type: sureWins.has(run) ? "hint" : "advise" });
  // Offline, the page answers this one itself, with the plain hint.
  if (reply.code === "offline" && run === table.run && table.session.offline) reply = await table.request({ type: "hint" });
  if (reply.type === "error") {
    if (run === table.run) toast(reply.message);
    return null;
  }
  run.markHinted();
  if (run !== table.run) return null;
  table.emit("position", run);
  // The page's listeners know one type of hint.
  if (run.game.position === position) return { ...reply, type: "hint" };
  // Moves that were still waiting for a face came before the question; any others make it moot.
  return catchingUp ? askForHint(table) : null;
}

/**
 * @param {Table} table
 * @param {string} move
 * @param {Remark} [remark]
 */
export async function showHint(table, move, remark) {
  const { run, board, element } = table;
  if (!run || !table.playable) return;
  const { position } = run.game;
  board.showHint(move);
  if (move === FINISH || move === UNDO) find(`[data-action=${move}]`, HTMLElement, element).focus();
  // Should the words fail to load, the cards are lit all the same.
  const words = await import("./hint-words.js").catch(() => null);
  if (table.run?.game.position !== position || !table.playable) return;
  const text = [words?.hintInWords(run.game, move, remark?.reason), remark?.text].filter(Boolean).join(" ");
  if (text) toast(text, { action: remark?.action });
}

// Its place in release 1.0.
export { showStuck } from "./stuck.js";
