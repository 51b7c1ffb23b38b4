/** Adds the coach to the game page. What is needed only after a click is loaded then. */

import { el, icon } from "../../game/js/lib/dom.js";
import { gettext } from "../../game/js/lib/i18n.js";
import { toast } from "../../game/js/lib/toast.js";
import { page } from "../../game/js/page.js";
import { ask } from "./ask.js";
import { setUpChallenge } from "./challenge.js";
import { interceptHint } from "./hints.js";
import { askOutlook, rewindToWinnable } from "./outlook.js";

/** @import { Run } from "../../game/js/table/run.js" */

const review = async () => (await import("./review.js")).openReview();
const watch = async () => (await import("./solution.js")).watchSolution();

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
page.pickNumber = async () => {
  if (!onlyWinnable.value) return pickAnyNumber();
  const { deal } = await ask({ type: "winnable_deal" });
  if (!deal) toast(gettext("The coach could not check this deal, so it may not be winnable."));
  return deal ?? pickAnyNumber();
};

setUpChallenge();
