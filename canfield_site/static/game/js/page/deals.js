/** Which deal is on the table: the address, the title, and the Start card that keeps a daily's clock from running. */

import { closeDialogs } from "../lib/dialog.js";
import { find, readJson } from "../lib/dom.js";
import { getJson, HttpError } from "../lib/http.js";
import { format, gettext } from "../lib/i18n.js";
import { formatDay } from "../lib/time.js";
import { toast } from "../lib/toast.js";

/** @import { Table } from "../table.js" */
/** @import { Deal } from "../table/run.js" */

/**
 * What the server says about a deal, from game/pages/offers.py.
 * @typedef {{deal: Deal, kind: string, needs_start: boolean, today: string, day_ends_in_ms: number}} Offer
 */

const RECHECK_MS = 5000;

/**
 * For each kind of deal: its parameter in the address, its names, and the two lines of its Start card.
 * @type {Record<string, (deal: any, today?: string) => Record<"parameter" | "name" | "short" | "caption" | "title", string>>}
 */
const KINDS = {
  numbered(number) {
    const name = format(gettext("Deal %(number)s"), { number });
    return { parameter: "deal", name, short: `#${number}`, caption: "", title: name };
  },
  daily: (day, today) => ({
    parameter: "day",
    name: formatDay(day),
    short: formatDay(day, { day: "numeric", month: "short" }),
    caption: day === today ? gettext("Deal of the day") : gettext("From the archive"),
    title: formatDay(day, { weekday: "long", day: "numeric", month: "long" }),
  }),
};

/** @type {(deal: Deal, kind?: string) => string} the default is for callers from release 1.0, which had no kinds */
export const addressOf = (deal, kind = typeof deal === "number" ? "numbered" : "daily") =>
  `/?${KINDS[kind](deal).parameter}=${deal}`;

export class DealPicker {
  /** @type {Deal} */
  deal = 0;
  kind = "";
  today = "";
  #table;
  #onStartCard;
  #card = find(".start-card");
  #dayEndsAt = Infinity;
  #midnight = 0;
  /** Counts choices, so that a slow answer to an old one is ignored. */
  #choices = 0;

  /**
   * @param {Table} table
   * @param {(deal: Deal) => void} onStartCard
   */
  constructor(table, onStartCard) {
    this.#table = table;
    this.#onStartCard = onStartCard;
    find("[data-action=start]").addEventListener("click", () => this.#start());
    table.on("position", (run) => (run.deal !== this.deal || this.awaitsStart) && this.#showDeal(run, { started: true }));
    // The server no longer knows the run, as after a merge of players: it knows what to offer in its place.
    table.on("lost", () => location.reload());
    addEventListener("popstate", () => this.#goBack());
  }

  get awaitsStart() {
    return !this.#card.hidden;
  }

  /** Takes up what the server chose for this visit. */
  async begin() {
    /** @type {Offer} */
    const offer = readJson("offer");
    const problem = await this.#acceptOffer(offer);
    if (!problem) return;
    // With nothing on the table, the Start card is the way to try again.
    this.#showDeal(offer, { started: false });
    report(problem);
  }

  /**
   * @param {string} typed a number, a date, `daily` or a link
   * @returns {Promise<string | null>} what went wrong; then the game on the table is as it was
   */
  async choose(typed) {
    const choice = ++this.#choices;
    try {
      const offer = await getJson(`/api/deal/?${new URLSearchParams({ deal: typed })}`);
      return choice === this.#choices ? await this.#acceptOffer(offer) : null;
    } catch (error) {
      if (error instanceof HttpError) return error.message;
      throw error;
    }
  }

  /**
   * Starts or resumes a deal at once.
   * @param {Deal} deal
   */
  async open(deal) {
    this.#choices++;
    const error = await this.#table.open(deal);
    return /** @type {string | null} */ (error?.message ?? null);
  }

  /** @param {Offer} offer */
  async #acceptOffer({ deal, kind, needs_start, today, day_ends_in_ms }) {
    this.today = today;
    this.#dayEndsAt = Date.now() + day_ends_in_ms;
    clearTimeout(this.#midnight);
    this.#midnight = setTimeout(() => this.#moveToNewDay(), day_ends_in_ms + Math.random() * RECHECK_MS);
    if (!needs_start) {
      // Only the first deal is named ahead of the server's answer; later, the old game is still on the table.
      if (!this.deal) this.#showDeal({ deal, kind }, { started: true });
      return this.open(deal);
    }
    closeDialogs();
    this.#table.clear();
    this.#showDeal({ deal, kind }, { started: false });
    return null;
  }

  async #goBack() {
    const deal = history.state?.deal;
    if (deal && deal !== this.deal) report(await this.choose(String(deal)));
  }

  /** A Start card for the deal of the day that was left open overnight moves on to the new day. */
  async #moveToNewDay() {
    if (!this.awaitsStart || this.deal !== this.today) return;
    if (await this.choose("daily")) this.#midnight = setTimeout(() => this.#moveToNewDay(), RECHECK_MS);
  }

  async #start() {
    if (Date.now() >= this.#dayEndsAt) await this.#moveToNewDay();
    report(await this.open(this.deal));
  }

  /**
   * @param {{deal: Deal, kind: string}} game
   * @param {{started: boolean}} state
   */
  #showDeal({ deal, kind }, { started }) {
    // The bare address stays bare until Start, so that a reload or a bookmark gives the newest day.
    const address = started || location.search ? addressOf(deal, kind) : "/";
    const isNewStep = this.deal && this.deal !== deal && history.state?.deal !== deal;
    history[isNewStep ? "pushState" : "replaceState"]({ deal }, "", address);
    Object.assign(this, { deal, kind });

    const { name, short, caption, title } = KINDS[kind](deal, this.today);
    document.title = `${name} · Canfield Daily`;
    find("[data-deal-name]").textContent = name;
    find("[data-deal-name]").dataset.short = short;

    this.#card.hidden = started;
    if (started) return;
    find("#start-kind").textContent = caption;
    find("#start-title").textContent = title;
    this.#onStartCard(deal);
  }
}

/** @param {string | null} problem */
export function report(problem) {
  if (problem) toast(problem);
}
