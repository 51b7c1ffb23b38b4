/** The one dialog for the end of a game, won or not. Whoever listens to `endings` fills it with the result. */

import { wantsMotion } from "../board/motion.js";
import { openDialog } from "../lib/dialog.js";
import { find } from "../lib/dom.js";
import { Emitter } from "../lib/emitter.js";
import { gettext } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";

/** @import { Table } from "../table.js" */
/** @import { Run } from "../table/run.js" */

/** The celebration has the table to itself for this long. */
const APPLAUSE_MS = 2600;
/** How many wins the browser remembers having shown. */
const REMEMBERED_WINS = 200;
const TITLES = { won: gettext("You won!"), stuck: gettext("The game is stuck"), done: gettext("Done for today") };

/** Emits `result` with a run whose result is about to show, or has changed. */
export const endings = new Emitter();

/** @type {(run: Run) => boolean} */
export const isOpenDaily = (run) => run.kind === "daily" && run.secret;

/** @returns {string[]} */
const shownRuns = () => recall("resultsShown") ?? [];

/**
 * @param {Run} run
 * @param {keyof typeof TITLES} ending
 * @param {string[]} steps by their `data-step`: the next one, and then any other ways on
 */
export function showEnding(run, ending, [next, ...others]) {
  const dialog = find("#win-dialog", HTMLDialogElement);
  dialog.dataset.ending = ending;
  find("#win-title").textContent = TITLES[ending];
  find("[data-step=board]", HTMLAnchorElement).href = `/leaderboard/${run.deal}/`;
  for (const part of dialog.querySelectorAll("[data-when]")) part.toggleAttribute("hidden", part.getAttribute("data-when") !== ending);
  for (const button of dialog.querySelectorAll("[data-step]")) button.toggleAttribute("hidden", true);
  const step = (/** @type {string} */ name) =>
    Object.assign(find(`[data-step=${name}]`), { hidden: false, className: name === next ? "button primary" : "button" });
  find(".result-steps").append(step(next));
  find(".result-others").prepend(...others.map(step));
  endings.emit("result", run);
  openDialog(dialog);
}

/** @param {Run} run a won one */
export function showResult(run) {
  if (!shownRuns().includes(run.id)) remember("resultsShown", [...shownRuns(), run.id].slice(-REMEMBERED_WINS));
  showEnding(run, "won", [isOpenDaily(run) ? "board" : "new-game"]);
}

/**
 * A result opens by itself once. After that, a button on the empty felt leads to it.
 * @param {Table} table
 * @param {Run} run
 */
export function showResultAfterApplause(table, run) {
  if (!shownRuns().includes(run.id) || find("#win-dialog", HTMLDialogElement).open) endings.emit("result", run);
  const wait = table.cardsHomeAt && wantsMotion() ? table.cardsHomeAt + APPLAUSE_MS - performance.now() : 0;
  setTimeout(() => {
    if (table.run !== run || !run.game.won) return;
    const button = find(".result-button");
    button.hidden = false;
    button.onclick = () => showResult(run);
    void table.until("position", ({ id, game }) => id !== run.id || !game.won).then(() => (button.hidden = true));
    const isBusy = table.locked || document.querySelector("dialog[open]");
    if (!isBusy && !shownRuns().includes(run.id)) showResult(run);
  }, wait);
}

/**
 * The table tells of a win once the server has it, which offline may take hours.
 * @param {Table} table
 */
export function showWinsOffline(table) {
  /** @type {Run | null} */
  let told = null;
  const check = () => {
    const { run } = table;
    if (run?.game.won && !run.saved && table.session.stalled && told !== run) showResultAfterApplause(table, (told = run));
  };
  table.on("position", check);
  table.session.on("progress", check);
}
