/** The table during a race, with the countdown before it and the rivals beside it. */

import { wantsMotion } from "../../game/js/board/motion.js";
import { confirmDialog, openDialog } from "../../game/js/lib/dialog.js";
import { find } from "../../game/js/lib/dom.js";
import { format, gettext } from "../../game/js/lib/i18n.js";
import { formatClock, formatTime } from "../../game/js/lib/time.js";
import { toast } from "../../game/js/lib/toast.js";
import { Table } from "../../game/js/table.js";
import { progressBars, progressTrack, setText } from "./progress.js";

/** @import { Ask, Room } from "./state.js" */

const APPLAUSE_MS = 1800;
const RETRY_MS = 200;
const RETRY_AFTER_REFUSAL_MS = 5000;
const LAST_MINUTE_MS = 60_000;

export class Arena {
  #room;
  #table = new Table(find(".playfield"));
  #countdown = find("#countdown");
  #bars = [progressBars(), progressBars()];
  #track = progressTrack();
  #opened = false;
  #timer = 0;
  #lifetime = new AbortController();

  /**
   * @param {string} deal
   * @param {Room} room
   * @param {Ask} ask
   */
  constructor(deal, room, ask) {
    this.deal = deal;
    this.#room = room;
    const { signal } = this.#lifetime;
    const dialog = find("#rivals-dialog", HTMLDialogElement);
    document.querySelectorAll("[data-rivals]").forEach((place, index) => place.replaceChildren(this.#bars[index].element));
    find("#race-strip .track").replaceWith(this.#track.element);
    find("#race-strip").addEventListener("click", () => openDialog(dialog), { signal });
    for (const button of document.querySelectorAll("[data-give-up]")) {
      button.addEventListener("click", async () => (await confirmGivingUp()) && ask({ type: "give_up" }), { signal });
    }
    this.#table.on("lost", () => this.#open());
  }

  /** How much longer the celebration of a win should have the screen. */
  get applauseMs() {
    const { cardsHomeAt } = this.#table;
    return cardsHomeAt && wantsMotion() ? cardsHomeAt + APPLAUSE_MS - performance.now() : 0;
  }

  /** @param {Room} room */
  show(room) {
    this.#tellOfFinishes(room);
    this.#room = room;
    const { runners, ownRacer } = room;
    for (const view of [...this.#bars, this.#track]) view.show(runners);
    const standing = { place: ownRacer?.place ?? 1, racers: runners.length };
    setText(find("#own-place"), format(gettext("%(place)s of %(racers)s"), standing));
    this.#tick();
  }

  destroy() {
    this.#lifetime.abort();
    clearTimeout(this.#timer);
    this.#table.destroy();
  }

  #tick() {
    const { clockMs, msLeft } = this.#room;
    this.#countdown.hidden = clockMs >= 0;
    if (clockMs < 0) setText(find("strong", HTMLElement, this.#countdown), Math.ceil(-clockMs / 1000));
    else if (!this.#opened) void this.#open();
    for (const clock of document.querySelectorAll("#arena [data-time-left]")) {
      setText(clock, formatClock(msLeft));
      clock.classList.toggle("urgent", msLeft <= LAST_MINUTE_MS);
    }
    if (this.#table.locked !== msLeft <= 0) this.#table.locked = msLeft <= 0;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#tick(), Math.floor(clockMs / 1000 + 1) * 1000 - clockMs + 1);
  }

  async #open() {
    this.#opened = true;
    const refusal = await this.#table.open(this.deal);
    if (!refusal) return;
    // This page's countdown may end a moment before the server's. Once the race is over, the room closes the arena.
    const isEarly = refusal.code === "illegal_move" && this.#room.clockMs < RETRY_AFTER_REFUSAL_MS;
    if (!isEarly) toast(refusal.message);
    setTimeout(() => this.#lifetime.signal.aborted || this.#open(), isEarly ? RETRY_MS : RETRY_AFTER_REFUSAL_MS);
  }

  /** @param {Room} room */
  #tellOfFinishes(room) {
    for (const { id, name, time_ms: ms } of room.race?.racers ?? []) {
      const wasPlaying = this.#room.race?.racers.find((racer) => racer.id === id)?.time_ms === null;
      if (wasPlaying && ms !== null) toast(format(gettext("%(name)s finished in %(time)s"), { name, time: formatTime(ms) }));
    }
  }
}

function confirmGivingUp() {
  return confirmDialog({
    title: gettext("Give up this race?"),
    text: gettext("You cannot play on, and the cards that you have home now decide your place."),
    confirm: gettext("Give up"),
  });
}
