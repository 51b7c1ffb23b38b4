/** The Hint button. */

import { confirmDialog } from "../lib/dialog.js";
import { find } from "../lib/dom.js";
import { getJson } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";
import { toast } from "../lib/toast.js";
import { FINISH, UNDO } from "../rules/moves.js";
import { host } from "./host.js";

/** @import { Message } from "../lib/socket.js" */
/** @import { Table } from "../table.js" */
/** @import { Run } from "../table/run.js" */

/**
 * What is said after a hint. A `reason` takes the place of the move's own.
 * @typedef {{text: string, reason?: string, action?: {label: string, run: () => unknown}}} Remark
 */

/** @type {WeakSet<Run>} the runs whose player has asked for hints that know all the cards */
export const sureWins = new WeakSet();

/**
 * @param {Table} table
 * @param {Run} run
 * @returns {Promise<boolean>} whether the player still wants the hint, now that they know what it costs
 */
async function acceptsCost(table, run) {
  const wanted = host.watch();
  const result = await getJson(`/api/result/${run.id}/`).catch((error) => toast(error.message));
  if (!result || !wanted() || !table.playable) return false;
  const text = result.hint_cost;
  return !text || confirmDialog({ title: gettext("This try will not rank"), text, confirm: gettext("Show hint") });
}

/** @param {Table} table */
async function isAtDeadEnd(table) {
  const rules = await import("../rules/hint.js").catch(() => null);
  return Boolean(table.run && !table.catchingUp && rules?.isDead(table.run.game));
}

/**
 * @param {Table} table
 * @returns {Promise<Message | null>} the server's hint, unless it has none to give for the position on the table
 */
export async function askForHint(table) {
  const { run } = table;
  if (!run?.hints || !table.playable) return null;
  // A dead game has no hint, so there is nothing to ask or to pay.
  const mayCost = run.ranked || (table.session.stalled && !run.hinted);
  if (mayCost && (await isAtDeadEnd(table))) return run === table.run ? { type: "hint", move: null } : null;
  if (run.secret && table.session.stalled) {
    toast(gettext("A hint on this deal needs a connection."));
    return null;
  }
  if (run.ranked && !(await acceptsCost(table, run))) return null;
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
  if (reply.move) run.markHinted();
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
