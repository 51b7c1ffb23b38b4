/** What lies on the felt until it is dismissed or play begins: the introduction, and a word on a bad address. */

import { find } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";

/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function setUpNotices(table) {
  const introduction = find(".introduction");
  const problem = document.querySelector(".address-problem");
  const dismissIntroduction = () => {
    introduction.hidden = true;
    remember("introduced", true);
  };
  introduction.hidden = Boolean(recall("introduced") || problem);
  find("button", HTMLElement, introduction).addEventListener("click", dismissIntroduction);
  problem?.querySelector("button")?.addEventListener("click", () => problem.remove());

  const stop = table.on("position", (run) => {
    if (run.actions.length && !introduction.hidden) dismissIntroduction();
    if (run.saved || !run.actions.length) return;
    problem?.remove();
    stop();
  });
}
