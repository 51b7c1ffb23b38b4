/** The Hint button, and what the player sees when there is no hint to give. */

import { describeAction } from "../board/names.js";
import { confirmDialog, openDialog } from "../lib/dialog.js";
import { find } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { toast } from "../lib/toast.js";
import { FINISH, UNDO } from "../rules/moves.js";
import { PACK_SIZE } from "../rules/rules.js";

/** @import { Message } from "../lib/socket.js" */
/** @import { Table } from "../table.js" */
/** @import { Run } from "../table/run.js" */

/** With no more than this left in the reserve, most of it has been dug out. */
const MOSTLY_DUG_OUT = 6;

/** @param {Run} run */
function verdict({ reserveLeft }) {
  if (reserveLeft === 0) return gettext("You dug out the whole reserve. That is the hard part.");
  if (reserveLeft <= MOSTLY_DUG_OUT) return gettext("You dug out most of the reserve: a good result on a hard deal.");
  return gettext("Another order of moves may open up the reserve.");
}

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
  const reply = await table.request({ type: "hint" });
  if (reply.type === "error") {
    toast(reply.message);
    return null;
  }
  run.markHinted();
  table.emit("position", table.run ?? run);
  if (table.run?.game.position === position) return reply;
  // Moves that were still waiting for a face came before the question; any others make it moot.
  return catchingUp && run === table.run ? askForHint(table) : null;
}

/**
 * @param {Table} table
 * @param {string} move
 */
export function showHint({ run, board, announcer, element }, move) {
  if (!run) return;
  board.showHint(move);
  const text = format(gettext("Hint: %(move)s"), { move: describeAction(run.game.position, run.faces, move) });
  if (move !== FINISH && move !== UNDO) return announcer.say(text);
  toast(text);
  find(`[data-action=${move}]`, HTMLElement, element).focus();
}

/** @param {Run} run */
export function showStuck(run) {
  find("#stuck-home").textContent = `${run.cardsHome} / ${PACK_SIZE}`;
  find("#stuck-reserve").textContent = `${run.game.rules.reserve - run.reserveLeft} / ${run.game.rules.reserve}`;
  find("#stuck-verdict").textContent = verdict(run);
  find("#stuck-dialog [data-command=undo]", HTMLButtonElement).disabled = !run.game.allows(UNDO);
  openDialog(find("#stuck-dialog", HTMLDialogElement));
}
