/** The ways to a numbered deal that an address or a stuck game opens. */

import { find } from "../lib/dom.js";
import { setPreference } from "../lib/preferences.js";
import { recall } from "../lib/storage.js";
import { DRAW_ONE } from "../rules/rules.js";

/** @import { page as Page } from "../page.js" */
/** @import { Table } from "../table.js" */

/** @param {typeof Page} page */
export function offerDrawOne(page) {
  // A link to one deal leaves a choice that the player has made alone.
  const address = new URLSearchParams(location.search);
  const decides = address.has("practice") || !recall("options")?.rules;
  if (decides && address.get("rules") === DRAW_ONE.name) setPreference("rules", DRAW_ONE.name);

  const easier = find("[data-easier]");
  page.on("stuck", ({ kind, rules }) => (easier.hidden = kind !== "numbered" || rules === DRAW_ONE.name));
  find("button", HTMLElement, easier).addEventListener("click", () => page.open(page.deal, DRAW_ONE.name));
}

const allScriptsRun = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

/**
 * `/?practice` deals a game, unless a numbered one was left unfinished. `/?practice=new` always does.
 * @param {typeof Page} page
 * @param {Table} table
 */
export async function dealPractice(page, { session }) {
  // The coach picks the player's level. Its script comes after this one, and it asks on the socket.
  await allScriptsRun;
  const hasTried = () => session.online || session.offline;
  if (!hasTried()) await session.until("progress", hasTried);
  if (!page.deal) await page.newGame();
}
