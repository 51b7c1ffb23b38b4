/** The arena of a room's running race. */

import { Arena } from "../../contests/js/arena.js";
import { format, gettext } from "../../game/js/lib/i18n.js";
import { formatTime } from "../../game/js/lib/time.js";
import { toast } from "../../game/js/lib/toast.js";
import { racerNote } from "./explanations.js";
import { keepOwnWin } from "./own-win.js";

/** @import { ContestSocket } from "../../contests/js/socket.js" */
/** @import { Room } from "./state.js" */

export class RaceArena extends Arena {
  #room;

  /**
   * @param {string} deal
   * @param {Room} room
   * @param {ContestSocket} socket
   */
  constructor(deal, room, socket) {
    super(deal, {
      title: gettext("Give up this race?"),
      text: gettext("You cannot play on, and the most cards that you have had home decide your place."),
    });
    this.#room = room;
    this.on("give-up", () => socket.ask({ type: "give_up" }));
    this.table.on("position", (run) => {
      if (run.game.won) keepOwnWin({ deal, player: this.#room.you, ms: run.elapsedMs });
    });
  }

  /** @param {Room} room */
  showRoom(room) {
    this.#tellOfFinishes(room);
    this.#room = room;
    this.show({ clock: room.clock, runners: room.runners, note: racerNote(room) });
  }

  /** @param {Room} room */
  #tellOfFinishes(room) {
    for (const { id, name, time_ms: ms, status } of room.race?.racers ?? []) {
      const wasPlaying = this.#room.race?.racers.find((racer) => racer.id === id)?.time_ms === null;
      if (wasPlaying && ms !== null && status === "accepted") {
        toast(format(gettext("%(name)s finished in %(time)s"), { name, time: formatTime(ms) }));
      }
    }
  }
}
