import { gettext } from "../lib/i18n.js";
import { offlineError, ReconnectingSocket } from "../lib/socket.js";
import * as storage from "../lib/storage.js";
import { pauseWhenAway } from "./away.js";
import { RunSync } from "./run-sync.js";
import { onSignOut } from "./sign-out.js";

const RETRY_MS = 1500;

/** @param {"restart" | "too-many"} [asked] */
function explainOffline(asked) {
  const messages = {
    restart: gettext("Restarting this deal needs a connection. Your game is as it was."),
    "too-many": gettext("This browser cannot keep more games. Connect to save them first."),
  };
  return { ...offlineError(), ...(asked && { message: messages[asked] }) };
}

/** A `RunSync` on the page's own socket, storage and timers. */
export class Session extends RunSync {
  constructor() {
    const socket = new ReconnectingSocket("/ws/play/", { heartbeat: true });
    const later = (/** @type {() => void} */ retry) => setTimeout(retry, RETRY_MS * (0.5 + Math.random()));
    super({ socket, storage, offlineError: explainOffline, later });
    pauseWhenAway(this, socket.closed);
    onSignOut(socket, () => this.close());
  }
}
