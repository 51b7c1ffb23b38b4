/** A contest can end before the server has all of its moves. They are still the player's game, so they are sent. */

import { Session } from "../../game/js/table/session.js";
import { Unsent } from "../../game/js/table/unsent.js";

/** @type {Session | null} */
let courier = null;

/** Sends what a table that is gone has left in this browser, if anything. */
export function sendUnsent() {
  if (courier || !new Unsent().adopt().length) return;
  const session = (courier = new Session());
  session.on("progress", () => session.saved && session === courier && leaveUnsentToTable());
}

/** A table sends them itself. */
export function leaveUnsentToTable() {
  courier?.close();
  courier = null;
}
