/** Carries the actions that the server has not stored yet across a reload of this tab. */

import { recall, remember } from "../lib/storage.js";

/** @import { Run } from "./run.js" */

/** @param {Run | null} run */
export function keepUnsent(run) {
  const unsent = run?.id && !run.saved ? { id: run.id, actions: run.actions, faces: run.faces } : null;
  remember("unsent", unsent, "sessionStorage");
}

/**
 * @param {Run} run fresh, and not yet reconciled with the server's
 * @param {string} id
 */
export function restoreUnsent(run, id) {
  const unsent = recall("unsent", "sessionStorage");
  if (unsent?.id !== id) return;
  remember("unsent", null, "sessionStorage");
  run.game.faces = unsent.faces;
  run.replaceActions(unsent.actions);
}
