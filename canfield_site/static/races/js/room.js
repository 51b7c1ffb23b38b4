/** A room's page: the lobby, or the table for as long as the player races. */

import { ContestSocket } from "../../contests/js/socket.js";
import { find } from "../../game/js/lib/dom.js";
import { toast } from "../../game/js/lib/toast.js";
import { RaceArena } from "./arena.js";
import { setUpInvitation } from "./invitation.js";
import { Lobby } from "./lobby.js";
import { Room } from "./state.js";

const socket = new ContestSocket(`/ws/races/${find("[data-code]").dataset.code}/`);
const lobby = new Lobby(socket);
/** @type {RaceArena | null} */
let arena = null;
/** @type {Room | null} */
let room = null;
let you = 0;

function show() {
  if (!room) return;
  const deal = room.isRacing ? room.running?.deal : undefined;
  if (arena && arena.deal !== deal) {
    // A winner's cards are still on their way home.
    if (!deal && arena.applauseMs > 0) return void setTimeout(show, arena.applauseMs);
    arena.destroy();
    arena = null;
  }
  if (deal) arena ??= new RaceArena(deal, room, socket);
  arena?.showRoom(room);
  lobby.show(room);
}

socket.on("message", (message) => {
  if (message.type === "you") you = message.id;
  if (message.type === "room") {
    room = new Room(message, you);
    show();
  }
  // The page at this address explains that the room is gone.
  if (message.type === "expired" || message.code === "not_found") location.reload();
  else if (message.code === "rate_limited") toast(message.message);
});

setUpInvitation();
