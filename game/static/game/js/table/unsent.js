/** Carries the actions that the server has not stored yet across a reload, a closed tab or a crash. */

import { recall, remember } from "../lib/storage.js";

/** @import { Run } from "./run.js" */

/**
 * Called as the run changes, since a page that is going away cannot be counted on to write anything.
 * @param {Run} run
 */
export function keepUnsent(run) {
  if (run.id) remember("unsent", run.saved ? null : { id: run.id, actions: run.actions, faces: run.faces });
}

/**
 * @param {Run} run fresh, and not yet reconciled with the server's
 * @param {string} id
 */
export function restoreUnsent(run, id) {
  const unsent = recall("unsent");
  if (unsent?.id !== id) return;
  run.game.faces = unsent.faces;
  run.replaceActions(unsent.actions);
}
