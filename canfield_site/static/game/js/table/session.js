import { offlineError, ReconnectingSocket } from "../lib/socket.js";
import * as storage from "../lib/storage.js";
import { RunSync } from "./run-sync.js";

const RETRY_MS = 1500;

/** A `RunSync` on the page's own socket, storage and timers. */
export class Session extends RunSync {
  constructor() {
    const socket = new ReconnectingSocket("/ws/play/", { heartbeat: true });
    super({ socket, storage, offlineError, later: (retry) => setTimeout(retry, RETRY_MS * (0.5 + Math.random())) });
    // Meanwhile the game may have gone on elsewhere, and a sleeping device stops the page's clock.
    document.addEventListener("visibilitychange", () => document.hidden || this.reopen(), { signal: socket.closed });
  }
}
