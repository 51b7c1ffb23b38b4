/** What lies on the felt until it is dismissed or play begins: the offer of a lesson, and a word on a bad address. */

import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";
import { addMenuItem } from "./menu.js";

/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function setUpNotices(table) {
  const problem = document.querySelector(".address-problem");
  problem?.querySelector("button")?.addEventListener("click", () => problem.remove());
  const stop = table.on("position", (run) => {
    if (run.saved || !run.actions.length) return;
    problem?.remove();
    stop();
  });

  const offer = find(".lesson-offer");
  const { href } = find("a", HTMLAnchorElement, offer);
  addMenuItem({ label: gettext("Lesson"), icon: "help", action: () => location.assign(href) });
  if (!recall("introduced") && !problem) offerLesson(table, offer);
}

/**
 * Once play begins the offer goes, since the columns grow into its place.
 * @param {Table} table
 * @param {HTMLElement} offer
 */
function offerLesson(table, offer) {
  const start = find("[data-action=start]");
  const dismiss = () => {
    if (offer.hidden) return;
    if (offer.contains(document.activeElement)) (start.offsetParent ? start : table.board.piles.stock).focus();
    offer.hidden = true;
    remember("introduced", true);
  };
  offer.hidden = false;
  for (const button of [start, find("button", HTMLElement, offer)]) button.addEventListener("click", dismiss);
  table.on("position", (run) => run.actions.length && dismiss());
  addEventListener("keydown", ({ key }) => key === "Escape" && !document.querySelector("dialog[open]") && dismiss());
  // The Back button may bring this page back as it was before the lesson.
  addEventListener("pageshow", () => recall("introduced") && dismiss());
}
