/** The table during a contest, with the countdown before it and the rivals beside it. docs/browser.md describes it. */

import { wantsMotion } from "../../game/js/board/motion.js";
import { closeDialogs, confirmDialog, openDialog } from "../../game/js/lib/dialog.js";
import { find, quietButton, setText } from "../../game/js/lib/dom.js";
import { Emitter } from "../../game/js/lib/emitter.js";
import { gettext } from "../../game/js/lib/i18n.js";
import { toast } from "../../game/js/lib/toast.js";
import { Table } from "../../game/js/table.js";
import { leadOf } from "./lead.js";
import { progressBars, progressPair, progressTrack } from "./progress.js";
import { leaveUnsentToTable, sendUnsent } from "./unsent.js";

/** @import { ContestClock } from "./clock.js" */
/** @import { Runner } from "./progress.js" */

/**
 * @typedef {object} Contest
 * @property {ContestClock} clock
 * @property {Runner[]} runners in the order to list them; the player's own has the kind `you`
 * @property {number} [field] how many there are, if only some are listed
 * @property {string} [standing] in place of the player's lead, for one who plays alone
 * @property {string} [note] one short sentence, which stays above the cards
 * @property {boolean} [stopped] the player is done, and waits for the result
 * @property {boolean} [practice] the contest is over, and the player plays on without a time limit
 */

const APPLAUSE_MS = 1800;
const RETRY_MS = 200;
const RETRY_AFTER_REFUSAL_MS = 5000;

/**
 * Takes the screen, and the place of the page's `#lobby`, until `destroy`, on the markup of templates/contests/_arena.html.
 * Emits `give-up` once the player has confirmed that, and in practice `result` when they ask to see it.
 */
export class Arena extends Emitter {
  #element = find("#arena");
  #lobby = document.getElementById("lobby");
  #countdown = find("#countdown");
  #bars = [progressBars(), progressBars()];
  #pair = progressPair();
  #track = progressTrack();
  #giveUp;
  #showResult = quietButton("trophy", gettext("Show result"), () => this.emit("result"));
  #opened = false;
  #timeWasUp = false;
  #timer = 0;
  #lifetime = new AbortController();
  #clockMs = () => 0;

  /**
   * @param {string} deal opened when the countdown ends
   * @param {{title: string, text: string, confirm?: string}} givingUp the question before giving up, what it costs, and its word
   */
  constructor(deal, givingUp) {
    super();
    this.deal = deal;
    this.#takeScreen(true);
    find("h1", HTMLElement, this.#element).focus();
    leaveUnsentToTable();
    this.table = new Table(find(".playfield", HTMLElement, this.#element));
    this.table.on("lost", () => this.#open());

    const { confirm = gettext("Give up") } = givingUp;
    this.#giveUp = quietButton("flag", confirm, async () => {
      if (await confirmDialog({ ...givingUp, confirm })) this.emit("give-up");
    });
    find(".toolbar", HTMLElement, this.#element).append(this.#giveUp, this.#showResult);
    document.querySelectorAll("[data-rivals]").forEach((place, index) => place.replaceChildren(this.#bars[index].element));
    find(".strip-progress").replaceChildren(this.#pair.element, this.#track.element);
    const openStandings = () => openDialog(find("#rivals-dialog", HTMLDialogElement));
    find("#arena-strip").addEventListener("click", openStandings, { signal: this.#lifetime.signal });
  }

  /** How much longer the celebration of a win should have the screen. */
  get applauseMs() {
    const { cardsHomeAt } = this.table;
    return cardsHomeAt && wantsMotion() ? cardsHomeAt + APPLAUSE_MS - performance.now() : 0;
  }

  /** @param {Contest} contest */
  show({ clock, runners, field, standing, note = "", stopped = false, practice = false }) {
    const isPair = runners.length === 2;
    for (const bars of this.#bars) bars.show(runners);
    this.#pair.show(isPair ? runners : []);
    this.#track.show(isPair ? [] : runners);
    this.#pair.element.hidden = !isPair;
    this.#track.element.hidden = isPair;

    const { text, tone } = leadOf(runners, field);
    for (const lead of this.#element.querySelectorAll("[data-lead]")) {
      setText(lead, practice ? gettext("Practice") : (standing ?? text));
      lead.setAttribute("data-lead", practice ? "level" : tone);
    }
    setText(find("#arena-note"), note);
    this.#element.classList.toggle("practice", practice);
    this.#giveUp.hidden = practice || stopped;
    this.#showResult.hidden = !practice;
    this.#clockMs = () => clock.ms;
    this.#tick(clock, practice);
  }

  destroy() {
    this.#lifetime.abort();
    clearTimeout(this.#timer);
    this.table.destroy();
    sendUnsent();
    this.#giveUp.remove();
    this.#showResult.remove();
    this.#takeScreen(false);
    this.#lobby?.querySelector("h1")?.focus();
  }

  /** @param {boolean} isTaken */
  #takeScreen(isTaken) {
    closeDialogs();
    document.body.classList.toggle("playing", isTaken);
    this.#element.hidden = !isTaken;
    this.#lobby?.toggleAttribute("hidden", isTaken);
    scrollTo(0, 0);
  }

  /**
   * @param {ContestClock} clock
   * @param {boolean} practice
   */
  #tick(clock, practice) {
    const { ms } = clock;
    this.#countdown.hidden = practice || ms >= 0;
    if (!this.#countdown.hidden) setText(find("strong", HTMLElement, this.#countdown), Math.ceil(-ms / 1000));
    else if (!this.#opened) void this.#open();
    clock.showTimeLeft(this.#element);
    // Word of a lost connection shows in the same place, and is more urgent.
    find("#arena-note").hidden = Boolean(find(".connection", HTMLElement, this.#element).textContent);
    const timeIsUp = !practice && clock.msLeft <= 0;
    // Only on a change, since a review locks the table too.
    if (this.#timeWasUp !== timeIsUp) this.table.locked = this.#timeWasUp = timeIsUp;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#tick(clock, practice), Math.floor(ms / 1000 + 1) * 1000 - ms + 1);
  }

  async #open() {
    this.#opened = true;
    const refusal = await this.table.open(this.deal);
    if (!refusal || this.#lifetime.signal.aborted) return;
    // This page's countdown may end a moment before the server's. Once the contest is over, its page closes the arena.
    const isEarly = refusal.code === "illegal_move" && this.#clockMs() < RETRY_AFTER_REFUSAL_MS;
    if (!isEarly) toast(refusal.message);
    setTimeout(() => this.#lifetime.signal.aborted || this.#open(), isEarly ? RETRY_MS : RETRY_AFTER_REFUSAL_MS);
  }
}
