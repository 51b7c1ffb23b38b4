/** A room's page: the lobby, or the table for as long as the player races. */

import { find } from "../../game/js/lib/dom.js";
import { ReconnectingSocket } from "../../game/js/lib/socket.js";
import { toast } from "../../game/js/lib/toast.js";
import { RaceArena } from "./arena.js";
import { setUpInvitation } from "./invitation.js";
import { Lobby } from "./lobby.js";
import { Room } from "./state.js";

/** Trouble that is over sooner than this is not worth a notice. */
const PATIENCE_MS = 1500;

const socket = new ReconnectingSocket(`/ws/races/${find("[data-code]").dataset.code}/`, { heartbeat: true });
const offlineNotice = find("#offline");
const lobby = new Lobby(ask);
/** @type {RaceArena | null} */
let arena = null;
/** @type {Room | null} */
let room = null;
let you = 0;
let patience = 0;

/** @type {import("./state.js").Ask} */
async function ask(request) {
  const reply = await socket.request(request, "ok");
  if (reply.type === "error") toast(reply.message);
  return reply.type === "ok";
}

function show() {
  if (!room) return;
  const deal = room.isRacing ? room.running?.deal : undefined;
  if (arena && arena.deal !== deal) {
    // A winner's cards are still on their way home.
    if (!deal && arena.applauseMs > 0) return void setTimeout(show, arena.applauseMs);
    arena.destroy();
    arena = null;
    find("#lobby").hidden = false;
    find("#lobby h1").focus();
  }
  if (deal && !arena) {
    find("#lobby").hidden = true;
    arena = new RaceArena(deal, room, ask);
  }
  arena?.showRoom(room);
  lobby.show(room);
}

socket.on("message", (message) => {
  if (message.type === "you") you = message.id;
  if (message.type === "room") {
    clearTimeout(patience);
    patience = 0;
    offlineNotice.hidden = true;
    room = new Room(message, you);
    show();
  }
  // The page at this address explains that the room is gone.
  if (message.type === "expired" || message.code === "not_found") location.reload();
  else if (message.code === "rate_limited") toast(message.message);
});
socket.on("close", () => (patience ||= setTimeout(() => (offlineNotice.hidden = false), PATIENCE_MS)));
setUpInvitation();
