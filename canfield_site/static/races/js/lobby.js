/** The room between races, and during one for those who watch: who is here, who is ready, and the score. */

import { keyedList, progressBars } from "../../contests/js/progress.js";
import { el, find, icon, setText } from "../../game/js/lib/dom.js";
import { format, gettext } from "../../game/js/lib/i18n.js";
import { heldNote, lateWinNote, outageNote, whatNext, whyStillRunning } from "./explanations.js";
import { ownWinMs } from "./own-win.js";
import { showResult } from "./result.js";

/** @import { ContestSocket } from "../../contests/js/socket.js" */
/** @import { Room, Seat } from "./state.js" */

const FEWEST_RACERS = 2;

export class Lobby {
  /** @type {Room | null} */
  #room = null;
  #bars = progressBars();
  #ready = find("#ready");
  #minutes = find("#minutes", HTMLSelectElement);
  #showSeats = keyedList(find("#seats"), () => this.#seatRow());

  /** @param {ContestSocket} socket */
  constructor(socket) {
    find("#watch-bars").append(this.#bars.element);
    const buttons = {
      ready: () => socket.ask({ type: "ready", ready: !this.#room?.ownSeat?.ready }),
      join: () => socket.ask({ type: "join" }),
      start: () => socket.ask({ type: "start" }),
      end: () => socket.ask({ type: "end" }),
      leave: async () => (await socket.ask({ type: "leave" })) && location.assign("/play/"),
    };
    for (const [id, press] of Object.entries(buttons)) find(`#${id}`).addEventListener("click", press);
    this.#minutes.addEventListener("change", async () => {
      if (!(await socket.ask({ type: "limit", minutes: Number(this.#minutes.value) }))) this.#minutes.value = String(this.#room?.minutes);
    });
    setInterval(() => this.#showClock(), 250);
  }

  /** @param {Room} room */
  show(room) {
    const { running, race, ownSeat, players } = room;
    if (room.minutes !== this.#room?.minutes) this.#minutes.value = String(room.minutes);
    this.#room = room;
    find("#lobby").dataset.phase = room.phase;

    find("#watch").hidden = !running;
    find("#end").hidden = !(room.deserted && ownSeat);
    if (running) setText(find("#watch-title"), format(gettext("Race %(number)s"), { number: running.number }));
    this.#bars.show(running ? room.runners : []);
    setText(find("#watch-status"), whyStillRunning(room));
    this.#showClock();
    showResult(room);
    setText(find("#late-win"), race ? lateWinNote(room, ownWinMs(race.deal, room.you)) : "");
    setText(find("#outage"), race ? outageNote(race) : "");
    setText(find("#held"), race ? heldNote(race) : "");

    const isHost = room.host === room.you;
    const ready = players.filter((seat) => seat.expected && seat.ready).length;
    const isAnyoneAwaited = players.some((seat) => seat.expected && !(seat.ready && seat.present));
    this.#minutes.disabled = !isHost;
    find("#join").hidden = Boolean(ownSeat);
    find("#start").hidden = !(isHost && room.phase === "waiting" && ready >= FEWEST_RACERS && isAnyoneAwaited);
    this.#ready.hidden = !ownSeat;
    this.#ready.classList.toggle("primary", !ownSeat?.ready);
    setText(this.#ready, readyLabel(room));
    setText(find("#room-status"), whatNext(room));

    find("#score-caption").hidden = !race;
    setText(find("#seat-count"), players.length);
    this.#showSeats(players.toSorted((one, other) => other.score - one.score));
  }

  #showClock() {
    if (this.#room?.running) this.#room.clock.showTimeLeft(find("#watch"));
  }

  #seatRow() {
    const [name, role, state, score] = ["name", "role", "state", "score"].map((part) => el("span", { class: `seat-${part}` }));
    const element = el("li", { class: "seat" }, el("span", { class: "seat-mark" }, icon("check")), name, role, state, score);
    const show = (/** @type {Seat} */ seat) => {
      const room = /** @type {Room} */ (this.#room);
      element.classList.toggle("you", seat.id === room.you);
      element.classList.toggle("ready", seat.expected && seat.ready);
      element.classList.toggle("away", !seat.present);
      setText(name, seat.name);
      setText(role, seat.id === room.host ? gettext("Host") : "");
      setText(state, seatState(seat));
      setText(score, room.race ? seat.score : "");
    };
    return { element, show };
  }
}

/** @param {Seat} seat */
function seatState({ present, ready }) {
  if (!present) return gettext("Away");
  return ready ? gettext("Ready") : "";
}

/** @param {Room} room */
function readyLabel({ ownSeat, running, ownRacer }) {
  if (ownSeat?.ready) return gettext("Not ready yet");
  if (running) return gettext("Ready for the next race");
  return ownRacer ? gettext("Rematch") : gettext("I’m ready");
}
