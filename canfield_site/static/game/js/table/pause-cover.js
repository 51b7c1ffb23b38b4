/** The Pause button and key, and the cover that lies over the cards of a paused run. */

import { find } from "../lib/dom.js";
import { dismissToast } from "../lib/toast.js";
import { isShortcut } from "./keyboard.js";

/** @import { Table } from "../table.js" */

/**
 * @param {Table} table
 * @param {AbortSignal} signal
 */
export function setUpPausing(table, signal) {
  const { element, session, board } = table;
  const button = element.querySelector("[data-action=pause]");
  if (!button) return;
  const cover = find(".pause-cover", HTMLElement, element);
  const resumeButton = find("button", HTMLElement, cover);
  const mayPause = () => Boolean(table.playable && table.run?.canPause);
  const pause = () => mayPause() && session.pause();

  function show() {
    const { run } = table;
    const paused = Boolean(run?.paused && !run.game.won);
    button?.setAttribute("aria-disabled", String(!mayPause()));
    if (paused) find("[data-if-ranked]", HTMLElement, cover).hidden = !run?.ranked;
    if (paused !== cover.hidden) return;
    cover.hidden = !paused;
    element.classList.toggle("paused", paused);
    board.element.inert = paused || !run;
    if (!paused) return table.returnFocus();
    table.dropInput();
    dismissToast();
    if (!document.querySelector("dialog[open]")) resumeButton.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key.toLowerCase() !== "p" || event.repeat || !isShortcut(event) || table.locked) return;
    event.preventDefault();
    if (!cover.hidden) session.resume();
    else pause();
  }

  button.addEventListener("click", pause, { signal });
  cover.addEventListener("click", () => session.resume(), { signal });
  document.addEventListener("keydown", onKey, { signal });
  for (const name of ["switched", "corrected", "progress"]) session.on(name, show);
}
