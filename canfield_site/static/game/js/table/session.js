import { gettext } from "../lib/i18n.js";
import { offlineError, ReconnectingSocket } from "../lib/socket.js";
import * as storage from "../lib/storage.js";
import { toast } from "../lib/toast.js";
import { pauseWhenAway } from "./away.js";
import { RunSync } from "./run-sync.js";
import { onSignOut } from "./sign-out.js";

const RETRY_MS = 1500;
const WEEK_MS = 7 * 24 * 3600_000;

/** @param {"restart" | "take-back" | "too-many"} [asked] */
function explainOffline(asked) {
  const messages = {
    restart: gettext("Restarting this deal needs a connection. Your game is as it was."),
    "take-back": gettext("Going back to that try needs a connection. Your game is as it was."),
    "too-many": gettext("This browser cannot keep more games. Connect to save them first."),
  };
  return { ...offlineError(), ...(asked && { message: messages[asked] }) };
}

/** Otherwise a browser that runs short of space may drop unsent games. Firefox asks its user, so this is rare. */
function askToKeepStorage() {
  if (Date.now() - storage.recall("asked-to-keep") < WEEK_MS || !storage.remember("asked-to-keep", Date.now())) return;
  void navigator.storage?.persist?.().catch(() => {});
}

/** @param {import("./run.js").Run} run */
function tellOfHeldGame({ id }) {
  if (storage.recall("told-of-held") === id) return;
  storage.remember("told-of-held", id);
  toast(gettext("A game played here is not saved yet. It will be when its player signs in here again."));
}

/** A `RunSync` on the page's own socket, storage and timers. */
export class Session extends RunSync {
  constructor() {
    const socket = new ReconnectingSocket("/ws/play/", { heartbeat: true });
    const later = (/** @type {() => void} */ retry) => setTimeout(retry, RETRY_MS * (0.5 + Math.random()));
    super({ socket, storage, offlineError: explainOffline, later });
    this.on("held", tellOfHeldGame);
    void this.until("progress", () => this.run?.actions.length).then(askToKeepStorage);
    pauseWhenAway(this, socket.closed);
    onSignOut(socket, () => this.close());
  }
}
