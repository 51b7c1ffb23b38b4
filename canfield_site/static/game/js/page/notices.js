/** What the page says to its visitor on arrival: their name, messages, a word on a bad address, and the offer of a lesson. */

import { find } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { toast } from "../lib/toast.js";
import { arrival, visits } from "./visit.js";

/** @import { Table } from "../table.js" */
/** @import { page as Page } from "../page.js" */
/** @import { Visit } from "./visit.js" */

/**
 * @param {typeof Page} page
 * @param {Table} table
 */
export async function setUpNotices(page, table) {
  const [problem, offer] = [find(".address-problem"), find(".lesson-offer")];
  const notes = problem.previousElementSibling;
  // Both go where the player is looking.
  page.on("start", () => {
    find(".today-deal").prepend(problem);
    find(".start-card").after(offer);
  });
  page.on("run", () => notes?.after(problem));

  visits.on("answer", (/** @type {Visit | null} */ visit) => {
    if (!visit) return;
    find(".profile-link").title = find(".profile-link span").textContent = visit.name;
    for (const message of visit.messages) toast(message);
    if (visit.problem) showProblem(table, visit.problem);
  });
  const visit = await arrival;
  if (!visit?.problem && !recall("introduced") && visit?.today?.is_new !== false) offerLesson(table, offer);
}

/**
 * It stays until it is dismissed or play begins.
 * @param {Table} table
 * @param {string} text
 */
function showProblem(table, text) {
  const problem = find(".address-problem");
  problem.hidden = false;
  find("p", HTMLElement, problem).textContent = text;
  find("button", HTMLElement, problem).addEventListener("click", () => (problem.hidden = true));
  void table.until("position", (run) => !run.saved && run.actions.length).then(() => (problem.hidden = true));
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
    if (offer.contains(document.activeElement)) (offer.closest(".today") ? start : table.board.piles.stock).focus();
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
