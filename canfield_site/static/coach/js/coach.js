/** Adds the coach to the game page. What is needed only after a click is loaded then. */

import { quietButton } from "../../game/js/lib/dom.js";
import { gettext } from "../../game/js/lib/i18n.js";
import { preferences } from "../../game/js/lib/preferences.js";
import { page } from "../../game/js/page.js";
import { sureWins } from "../../game/js/page/hints.js";
import { ask } from "./ask.js";
import { setUpDailyGrade, solutionNote } from "./daily-grade.js";
import { interceptHint } from "./hints.js";
import { showSureWin } from "./sure-win.js";

/** @import { Run } from "../../game/js/table/run.js" */

/**
 * Does what a module is loaded for, unless the player has turned to something else by then.
 * @param {Promise<() => unknown>} loading
 */
async function whenLoaded(loading) {
  const wanted = page.watch();
  const action = await loading;
  if (wanted()) await action();
}

const review = () => whenLoaded(import("./review.js").then(({ openReview }) => openReview));
const watch = () => whenLoaded(import("./solution.js").then(({ watchSolution }) => watchSolution));
const outlook = () => whenLoaded(import("./outlook.js").then(({ askOutlook }) => askOutlook));
const rewind = () => whenLoaded(import("./outlook.js").then(({ rewindToWinnable }) => rewindToWinnable));

/** @type {(condition: (run: Run) => unknown) => (run: Run | null) => unknown} */
const playingAnd = (condition) => (run) => run?.status === "playing" && condition(run);

/** @param {Run | null} run */
const mayReview = (run) => Boolean(run?.line.length && !run.secret);

/**
 * Before a run there is only the date to go by. Yesterday's last half hour is left to the server to refuse.
 * @param {Run | null} run
 */
const hasSolution = (run) => (run ? !run.secret && run.hints : page.deal !== page.today);

/** @type {[label: string, icon: string, action: () => unknown, when: (run: Run | null) => unknown][]} */
const MENU_ITEMS = [
  [gettext("Can I still win?"), "help", outlook, playingAnd((run) => !run.secret)],
  [gettext("Analyse game"), "chart", review, mayReview],
  [gettext("Show a sure win"), "hint", showSureWin, playingAnd((run) => !run.secret && !sureWins.has(run))],
  [gettext("Hints that don’t peek"), "hint", () => page.run && sureWins.delete(page.run) && page.hint(), playingAnd((run) => sureWins.has(run))],
  [gettext("Watch a solution"), "eye", watch, hasSolution],
];
for (const [label, icon, action, when] of MENU_ITEMS) page.addMenuItem({ label, icon, action, when });

page.interceptHint = interceptHint;

const winActions = page.slot("win-actions", 30);
page.on("won", (run) =>
  winActions.replaceChildren(...(mayReview(run) ? [quietButton("chart", gettext("Analyse game"), review)] : [])),
);

const [stuckNote, stuckActions] = [page.slot("stuck", 5), page.slot("stuck-actions", 30)];
stuckActions.className = "coach-actions";
page.on("stuck", async (/** @type {Run} */ run) => {
  const help = [quietButton("first", gettext("Rewind"), rewind), quietButton("chart", gettext("Analyse game"), review)];
  stuckActions.replaceChildren(...(mayReview(run) ? help : []));
  stuckNote.replaceChildren();
  const note = run.secret && (await solutionNote(run.deal));
  if (note && page.run === run) stuckNote.replaceChildren(note);
});

const statistics = page.slot("statistics", 40);
// The slot before this one says so if the server cannot be reached.
page.on("statistics", () => import("./accuracy.js").then(({ showAccuracy }) => showAccuracy(statistics)).catch(() => statistics.replaceChildren()));

const pickAnyNumber = page.pickNumber;
const onlyWinnable = page.addOption({
  name: "onlyWinnable",
  label: gettext("Deal only winnable games"),
  initial: false,
});
page.pickNumber = async (remark = () => {}) => {
  const level = preferences.level === "any" ? undefined : preferences.level;
  if (!level && !onlyWinnable.value) return pickAnyNumber(remark);
  const { deal, abandoned, code, level: found } = await ask({ type: "winnable_deal", level });
  if (abandoned) return null;
  if (code === "offline") remark(gettext("Offline, a deal cannot be checked, so this is any deal."));
  else if (!deal) remark(gettext("The coach could not check this deal, so it may not be winnable."));
  else if (level && found !== level) remark(gettext("This deal can be won, but none of that level was found in time."));
  return deal ?? pickAnyNumber(remark);
};

setUpDailyGrade();
