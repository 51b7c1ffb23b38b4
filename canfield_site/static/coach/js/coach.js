/** Adds the coach to the game page. What is needed only after a click is loaded then. */

import { el, icon } from "../../game/js/lib/dom.js";
import { gettext } from "../../game/js/lib/i18n.js";
import { preferences } from "../../game/js/lib/preferences.js";
import { page } from "../../game/js/page.js";
import { ask } from "./ask.js";
import { setUpChallenge } from "./challenge.js";
import { interceptHint } from "./hints.js";
import { askOutlook, rewindToWinnable } from "./outlook.js";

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

/** @param {Run | null} run */
const mayCoach = (run) => Boolean(run && !run.secret);

/**
 * Before a run there is only the date to go by. Yesterday's last half hour is left to the server to refuse.
 * @param {Run | null} run
 */
const hasSolution = (run) => (run ? !run.secret && run.hints : page.deal !== page.today);

/** @type {(name: string, label: string, onclick: () => unknown) => HTMLElement} */
const button = (name, label, onclick) => el("button", { class: "button quiet", onclick }, icon(name), label);

page.interceptHint = interceptHint;
page.addMenuItem({
  label: gettext("Can I still win?"),
  icon: "help",
  action: askOutlook,
  when: (run) => mayCoach(run) && run.status === "playing",
});
page.addMenuItem({
  label: gettext("Analyse game"),
  icon: "chart",
  action: review,
  when: (run) => mayCoach(run) && run.line.length,
});
page.addMenuItem({ label: gettext("Watch a solution"), icon: "eye", action: watch, when: hasSolution });

const winActions = page.slot("win-actions", 30);
page.on("won", (run) =>
  winActions.replaceChildren(...(mayCoach(run) ? [button("chart", gettext("Analyse game"), review)] : [])),
);

const stuckActions = page.slot("stuck-actions", 30);
stuckActions.className = "coach-actions";
page.on("stuck", (run) => {
  const buttons = [button("first", gettext("Rewind"), rewindToWinnable), button("chart", gettext("Analyse game"), review)];
  stuckActions.replaceChildren(...(mayCoach(run) && run.line.length ? buttons : []));
});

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

setUpChallenge();
