import { find } from "../../game/js/lib/dom.js";
import { ReconnectingSocket } from "../../game/js/lib/socket.js";
import { toast } from "../../game/js/lib/toast.js";

/** Trouble that is over sooner than this is not worth a notice. */
const PATIENCE_MS = 1500;

/** The socket of a room, a duel or a cup. The page's `#offline` shows while it is away. */
export class ContestSocket extends ReconnectingSocket {
  /** @param {string | (() => string)} path */
  constructor(path) {
    super(path, { heartbeat: true });
    let patience = 0;
    this.on("close", () => (patience ||= setTimeout(() => (find("#offline").hidden = false), PATIENCE_MS)));
    this.on("message", ({ type }) => {
      if (type === "error") return;
      clearTimeout(patience);
      patience = 0;
      find("#offline").hidden = true;
    });
  }

  /** @type {(request: import("../../game/js/lib/socket.js").Message) => Promise<boolean>} whether the server did it; if not, it says why */
  async ask(request) {
    const reply = await this.request(request, "ok");
    if (reply.type === "error") toast(reply.message);
    return reply.type === "ok";
  }
}
