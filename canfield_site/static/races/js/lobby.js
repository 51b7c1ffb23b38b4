/** The room between races, and during one for those who watch: who is here, who is ready, and the score. */

import { keyedList, progressBars } from "../../contests/js/progress.js";
import { el, find, icon, setText } from "../../game/js/lib/dom.js";
import { format, gettext, ngettext } from "../../game/js/lib/i18n.js";
import { showResult } from "./result.js";

/** @import { Ask, Room, Seat } from "./state.js" */

const FEWEST_RACERS = 2;

export class Lobby {
  /** @type {Room | null} */
  #room = null;
  #bars = progressBars();
  #ready = find("#ready");
  #minutes = find("#minutes", HTMLSelectElement);
  #showSeats = keyedList(find("#seats"), () => this.#seatRow());

  /** @param {Ask} ask */
  constructor(ask) {
    find("#watch-bars").append(this.#bars.element);
    const buttons = {
      ready: () => ask({ type: "ready", ready: !this.#room?.ownSeat?.ready }),
      join: () => ask({ type: "join" }),
      start: () => ask({ type: "start" }),
      end: () => ask({ type: "end" }),
      leave: async () => (await ask({ type: "leave" })) && location.assign("/races/"),
    };
    for (const [id, press] of Object.entries(buttons)) find(`#${id}`).addEventListener("click", press);
    this.#minutes.addEventListener("change", async () => {
      if (!(await ask({ type: "limit", minutes: Number(this.#minutes.value) }))) this.#minutes.value = String(this.#room?.minutes);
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
    this.#showClock();
    showResult(room);

    const isHost = room.host === room.you;
    const ready = players.filter((seat) => seat.present && seat.ready).length;
    this.#minutes.disabled = !isHost;
    find("#join").hidden = Boolean(ownSeat);
    find("#start").hidden = !(isHost && room.phase === "waiting" && ready >= FEWEST_RACERS);
    this.#ready.hidden = !ownSeat;
    this.#ready.classList.toggle("primary", !ownSeat?.ready);
    setText(this.#ready, readyLabel(room));
    setText(find("#room-status"), status(room));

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
      element.classList.toggle("ready", seat.present && seat.ready);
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

/** @param {Room} room */
function status({ ownSeat, running, phase, players }) {
  const present = players.filter((seat) => seat.present);
  const awaited = present.filter((seat) => !seat.ready);
  if (!ownSeat) return gettext("You are watching.");
  if (running) return gettext("The next race can start when this one is over.");
  if (phase === "dealing") return gettext("Shuffling a deal that can be won…");
  if (present.length < FEWEST_RACERS) return gettext("Share the link: a race needs at least two players.");
  if (!ownSeat.ready) return gettext("The race starts when everyone is ready.");
  if (awaited.length === 1) return format(gettext("Waiting for %(name)s…"), { name: awaited[0].name });
  const count = awaited.length;
  return format(ngettext("Waiting for %(count)s player…", "Waiting for %(count)s players…", count), { count });
}
