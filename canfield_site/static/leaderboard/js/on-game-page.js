/** The leaderboard's part of the game page. What fills the dialogs is loaded when one first opens. */

import { el, loadStyles } from "../../game/js/lib/dom.js";
import { getJson } from "../../game/js/lib/http.js";
import { gettext } from "../../game/js/lib/i18n.js";
import { page } from "../../game/js/page.js";
import { staticUrl } from "../../game/js/static-url.js";
import "./zone.js";

/** @import { Run } from "../../game/js/table/run.js" */

const ORDER = 10;
const STYLES = staticUrl("leaderboard/css/charts.css");

const win = page.slot("win", ORDER);
const winActions = page.slot("win-actions", ORDER);
const stuck = page.slot("stuck", ORDER);
const statistics = page.slot("statistics", ORDER);

/**
 * Says in the slot why it could not be filled, and offers another try.
 * @param {HTMLElement} slot
 * @param {() => Promise<unknown>} fill
 */
async function tryToFill(slot, fill) {
  try {
    await fill();
  } catch (error) {
    const again = el("button", { class: "button small", onclick: () => tryToFill(slot, fill) }, gettext("Try again"));
    slot.replaceChildren(el("p", { class: "notice spread", role: "alert" }, /** @type {Error} */ (error).message, again));
  }
}

/** @param {Run} run */
const loadOutcome = (run) => Promise.all([getJson(`/api/result/${run.id}/`), import("./outcome.js"), loadStyles(STYLES)]);

page.on("won", (/** @type {Run} */ run) => {
  win.replaceChildren();
  winActions.replaceChildren();
  void tryToFill(win, async () => {
    const [[result, { personalBestView, winView, winButtons }], notes] = await Promise.all([
      loadOutcome(run),
      import("./win-notes.js").then(({ winNotes }) => winNotes(run.id)),
    ]);
    if (page.run !== run) return;
    win.replaceChildren(...personalBestView(result, run.elapsedMs));
    if (run.kind === "daily") {
      win.append(winView(result));
      winActions.replaceChildren(...winButtons(result, run.elapsedMs));
    }
    win.append(...notes);
  });
});

page.on("stuck", async (/** @type {Run} */ run) => {
  stuck.replaceChildren();
  const loaded = run.kind === "daily" && run.id && (await loadOutcome(run).catch(() => null));
  if (loaded && page.run === run) stuck.replaceChildren(...loaded[1].progressView(loaded[0]));
});

page.on("statistics", () =>
  tryToFill(statistics, async () => {
    const [figures, { statisticsView }] = await Promise.all([
      getJson("/api/statistics/"),
      import("./statistics.js"),
      loadStyles(STYLES),
    ]);
    statistics.replaceChildren(statisticsView(figures, page.rules));
  }),
);

page.addOption({
  name: "casino",
  label: gettext("Casino score (play money)"),
  initial: false,
  onChange: (isOn) => isOn && import("./casino.js").catch(() => null),
});
