/** Forgets the games in this browser once their player has signed out or deleted their data. Runs as it is imported. */

import { cookie, remember } from "../lib/storage.js";
import { KEPT_GAMES } from "./kept-games.js";
import { UNSENT_RUNS } from "./unsent.js";

/** @import { ReconnectingSocket } from "../lib/socket.js" */

/** Set by game/players/middleware.py. */
const SIGNED_OUT_COOKIE = "canfield_signed_out";
const SIGNED_OUT_AT = "signed-out-at";

function forgetGames() {
  remember(KEPT_GAMES, []);
  remember(UNSENT_RUNS, {});
}

/**
 * @param {ReconnectingSocket} socket
 * @param {() => void} stopStoring
 */
export function onSignOut(socket, stopStoring) {
  socket.on("signed-out", forgetGames);
  // A tab without a connection hears of it from the tab that signed out.
  const follow = (/** @type {StorageEvent} */ { key }) => {
    if (key !== `canfield.${SIGNED_OUT_AT}`) return;
    stopStoring();
    forgetGames();
    location.replace("?signed-out");
  };
  addEventListener("storage", follow, { signal: socket.closed });
}

if (cookie(SIGNED_OUT_COOKIE)) {
  forgetGames();
  remember(SIGNED_OUT_AT, Date.now());
  document.cookie = `${SIGNED_OUT_COOKIE}=; path=/; max-age=0`;
}
