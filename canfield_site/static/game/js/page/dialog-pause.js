/** Pauses the run while something lies over the table. The pause hides the cards, so none shows while the clock stands. */

import { COUNTED_MS } from "../table/run-clock.js";

/** @import { Table } from "../table.js" */

/**
 * @param {Table} table
 * @param {Parameters<Table["session"]["pause"]>[0]} [how]
 * @returns {() => void} goes on with the run, unless it was paused before
 */
export function pauseForNow(table, how) {
  const { run, session } = table;
  if (!run?.canPause || run.paused || run.game.won) return () => {};
  session.pause(how);
  return () => void (table.run === run && run.paused && session.resume());
}

/**
 * A dialog that is left open pauses the run from when it opened. It waits as long as a ranked clock would run on anyway,
 * so that a quick look at the menu is not marked as a pause on the boards.
 * @param {Table} table
 */
export function pauseBehindDialogs(table) {
  let timer = 0;
  let goOn = () => {};

  function startOver() {
    clearTimeout(timer);
    goOn();
    goOn = () => {};
    const { run } = table;
    if (!run || run.paused || !document.querySelector("dialog[open]")) return;
    const [from, seq] = [run.clock.read(), run.actions.length];
    timer = setTimeout(() => {
      if (table.run === run && run.actions.length === seq) goOn = pauseForNow(table, { asked: false, from });
    }, COUNTED_MS);
  }

  new MutationObserver(startOver).observe(document.body, { subtree: true, attributeFilter: ["open"] });
  // Ahead of the dialog's own buttons, since Undo and Hint do nothing in a pause.
  const onClick = (/** @type {Event} */ { target }) => target instanceof Element && target.closest("dialog") && startOver();
  document.addEventListener("click", onClick, { capture: true });
}
