/** The box on a cup's page with its entrants, and later its standings and each round's results. */

import { confirmDialog } from "../../game/js/lib/dialog.js";
import { el, find, iconButton, setText } from "../../game/js/lib/dom.js";
import { getJson } from "../../game/js/lib/http.js";
import { format, gettext } from "../../game/js/lib/i18n.js";
import { toast } from "../../game/js/lib/toast.js";
import { terms } from "./state.js";
import { resultsTable, standingsTable } from "./tables.js";

/** @import { Cup, Standing } from "./state.js" */

export class Standings {
  #box = find("#standings");
  #ask;
  /** The round whose results show, or 0 for the standings. */
  #round = 0;
  #shown = "";
  #redraw = () => {};
  /** All rows of a large field, until the cup moves on. */
  #whole = { of: "", scores: {} };

  /** @param {(action: string) => unknown} ask */
  constructor(ask) {
    this.#ask = ask;
  }

  /** @param {Cup} sent */
  show(sent) {
    const stage = JSON.stringify([sent.phase, sent.round, sent.entrants]);
    const cup = { ...sent, ...(this.#whole.of === stage && this.#whole.scores) };
    const { standings, results, you, entrants, phase } = cup;
    this.#redraw = () => this.show(sent);
    // Progress comes several times a second, and drawing again would take the focus away.
    const content = JSON.stringify([standings, results, you, stage, this.#round]);
    if (content === this.#shown) return;
    this.#shown = content;

    setText(find("#standings-title"), results.length ? gettext("Standings") : `${gettext("Entrants")} · ${entrants}`);
    this.#showTabs(results.map(({ round }) => round));
    const ofRound = results.find(({ round }) => round === this.#round);
    const mayRemove = "organises" in this.#box.dataset && phase !== "ended";
    const table = ofRound
      ? resultsTable(ofRound.rows, you)
      : standingsTable(cup, (one) => (mayRemove && one.player !== you?.player ? this.#removeButton(one) : null));
    find("#table").replaceChildren(entrants ? table : el("p", { class: "muted" }, gettext("Nobody has entered yet.")));
    find("#show-all").hidden = standings.length >= entrants;
    find("#show-all").onclick = () => this.#showAll(stage).catch((error) => toast(error.message));
  }

  /** @param {number[]} rounds */
  #showTabs(rounds) {
    const tabs = find("#rounds");
    const hadFocus = tabs.contains(document.activeElement);
    const buttons = [0, ...rounds].map((round) => {
      const onclick = () => {
        this.#round = round;
        this.#redraw();
      };
      const label = round > 0 && format(gettext("Round %(round)s"), { round });
      return el("button", { onclick, "aria-label": label, "aria-pressed": String(round === this.#round) }, round || gettext("Total"));
    });
    tabs.hidden = !rounds.length;
    tabs.replaceChildren(...buttons);
    if (hadFocus) find("[aria-pressed=true]", HTMLElement, tabs).focus();
  }

  /** @param {string} stage */
  async #showAll(stage) {
    const { standings, results } = await getJson(`/api/cups/${terms.key}/?results=all`);
    this.#whole = { of: stage, scores: { standings, results } };
    this.#redraw();
  }

  /** @param {Standing} standing */
  #removeButton({ name, player }) {
    const title = format(gettext("Remove %(name)s"), { name });
    const text = gettext("They cannot enter this cup again, and their results in it no longer count.");
    return iconButton("close", title, async () => (await confirmDialog({ title, text, confirm: gettext("Remove") })) && this.#ask(`remove/${player}`));
  }
}
