/** Carries the actions that the server has not stored yet across a reload or a closed tab. */

import { recall, remember } from "../lib/storage.js";

/** @import { Run } from "./run.js" */

/** @param {Run | null} run */
export function keepUnsent(run) {
  if (run?.id && !run.saved) remember("unsent", { id: run.id, actions: run.actions, faces: run.faces });
}

/**
 * @param {Run} run fresh, and not yet reconciled with the server's
 * @param {string} id
 */
export function restoreUnsent(run, id) {
  const unsent = recall("unsent");
  if (unsent?.id !== id) return;
  remember("unsent", null);
  run.game.faces = unsent.faces;
  run.replaceActions(unsent.actions);
}
