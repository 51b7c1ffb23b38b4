/** Daily, Duel and Practice: on the felt, in the menu and in the site's header. Also the ways to draw one. */

import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { setPreference } from "../lib/preferences.js";
import { recall } from "../lib/storage.js";
import { toast } from "../lib/toast.js";
import { CLASSIC, DRAW_ONE } from "../rules/rules.js";
import { showResult } from "./result.js";

/** @import { page as Page } from "../page.js" */
/** @import { Table } from "../table.js" */
/** @import { DealPicker } from "./deals.js" */

/** @type {Record<string, string>} by the kind of deal */
const CHOICES = { daily: "daily", numbered: "practice" };

/**
 * @param {typeof Page} page
 * @param {Table} table
 * @param {DealPicker} deals
 */
export function setUpChoices(page, table, deals) {
  const solvedDaily = () => (table.run?.saved && table.run.game.won && table.run.deal === deals.today ? table.run : null);

  /** @type {Record<string, (event: Event) => unknown>} */
  const answers = {
    daily(event) {
      event.preventDefault();
      const run = solvedDaily();
      return run ? showResult(run) : page.open("daily");
    },
    duel(event) {
      if (!table.session.offline) return;
      event.preventDefault();
      toast(gettext("A duel needs a connection."));
    },
    practice(event) {
      event.preventDefault();
      return deals.kind === "numbered" && table.run?.status === "playing" ? page.turn() : page.newGame();
    },
  };
  const controls = [...document.querySelectorAll("[data-choice]")].filter((control) => control instanceof HTMLElement);
  for (const control of controls) {
    control.addEventListener("click", (event) => {
      const opensElsewhere = control.matches("a") && (event.ctrlKey || event.metaKey || event.shiftKey);
      if (!opensElsewhere) answers[String(control.dataset.choice)](event);
    });
  }

  const captions = [...document.querySelectorAll("[data-solved]")].map((caption) => ({ caption, usual: caption.textContent }));
  let shown = "";
  function showCurrent() {
    const isSolved = Boolean(solvedDaily());
    const state = `${deals.kind} ${isSolved}`;
    if (state === shown) return;
    shown = state;
    for (const control of controls) control.ariaCurrent = control.dataset.choice === CHOICES[deals.kind] ? "true" : null;
    for (const { caption, usual } of captions) caption.textContent = isSolved ? caption.getAttribute("data-solved") : usual;
  }
  for (const name of ["start", "position", "won"]) page.on(name, showCurrent);
}

/** @param {typeof Page} page */
export function offerDrawOne(page) {
  // A link to one deal leaves a choice that the player has made alone.
  const address = new URLSearchParams(location.search);
  const decides = address.has("practice") || !recall("options")?.rules;
  if (decides && address.get("rules") === DRAW_ONE.name) setPreference("rules", DRAW_ONE.name);

  for (const [{ name }, label] of /** @type {const} */ ([
    [DRAW_ONE, gettext("New game: draw one (easier)")],
    [CLASSIC, gettext("New game: draw three")],
  ])) {
    const action = () => {
      setPreference("rules", name);
      return page.newGame();
    };
    page.addMenuItem({ label, icon: "shuffle", action, when: () => page.rules !== name });
  }

  const easier = find("[data-easier]");
  page.on("stuck", ({ kind, rules }) => (easier.hidden = kind !== "numbered" || rules === DRAW_ONE.name));
  find("button", HTMLElement, easier).addEventListener("click", () => page.open(page.deal, DRAW_ONE.name));
}

const allScriptsRun = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

/**
 * `/?practice` deals a game, unless a numbered one was left unfinished.
 * @param {typeof Page} page
 * @param {Table} table
 */
export async function dealPractice(page, { session }) {
  // The coach picks the player's level. Its script comes after this one, and it asks on the socket.
  await allScriptsRun;
  if (!session.online && !session.offline) {
    await new Promise((resolve) => {
      const stop = session.on("progress", () => (session.online || session.offline) && resolve(stop()));
    });
  }
  if (!page.deal) await page.newGame();
}
