/** The player's last win in a race as this device saw it, which the server may have got late, or never. */

import { recall, remember } from "../../game/js/lib/storage.js";

/** @typedef {{deal: string, player: number, ms: number}} OwnWin */

const KEY = "race-win";

/** @type {OwnWin | null} */
let latest = null;

/** @param {OwnWin} win */
export function keepOwnWin(win) {
  if (ownWinMs(win.deal, win.player) === null) remember(KEY, (latest = win));
}

/** @type {(deal: string, player: number) => number | null} */
export function ownWinMs(deal, player) {
  /** @type {OwnWin | null} */
  const win = latest ?? recall(KEY);
  return win?.deal === deal && win.player === player ? win.ms : null;
}
