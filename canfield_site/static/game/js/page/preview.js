/** Lays a board to look at over the player's own, for reviews and solutions. The run is paused meanwhile. */

import { el, find } from "../lib/dom.js";
import { Viewer } from "../viewer.js";
import { pauseForNow } from "./dialog-pause.js";

/** @import { Table } from "../table.js" */

/**
 * @param {Table} table
 * @param {(string | null)[]} deck
 * @param {string[]} actions
 * @param {() => unknown} [onClose]
 * @param {{late?: boolean}} options one that comes too late is closed from the start, and touches nothing
 */
export function openPreview(table, deck, actions, onClose, { late = false } = {}) {
  const surface = el("div", { class: "preview-board" });
  const bar = el("div", { class: "preview-bar" });
  if (late) {
    const viewer = new Viewer(surface, deck, actions, table.run?.game.rules);
    viewer.destroy();
    onClose?.();
    return { viewer, bar, close: () => {} };
  }
  const lifetime = new AbortController();
  table.locked = true;
  table.element.classList.add("previewing");
  const goOn = pauseForNow(table);
  find(".table-area").append(surface);
  find(".toolbar").after(bar);
  const viewer = new Viewer(surface, deck, actions, table.run?.game.rules);
  surface.classList.remove("felt");

  const close = () => {
    if (lifetime.signal.aborted) return;
    lifetime.abort();
    stopWatching();
    viewer.destroy();
    surface.remove();
    bar.remove();
    table.element.classList.remove("previewing");
    table.locked = false;
    goOn();
    table.returnFocus();
    onClose?.();
  };
  const stopWatching = table.on("run", close);
  const closeOnEscape = (/** @type {KeyboardEvent} */ { key }) =>
    key === "Escape" && !document.querySelector("dialog[open]") && close();
  document.addEventListener("keydown", closeOnEscape, { signal: lifetime.signal });
  return { viewer, bar, close };
}
