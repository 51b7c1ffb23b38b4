/** Adds the coach to the game page. What is needed only after a click is loaded then. */

import { quietButton } from "../../game/js/lib/dom.js";
import { gettext } from "../../game/js/lib/i18n.js";
import { preferences } from "../../game/js/lib/preferences.js";
import { page } from "../../game/js/page.js";
import { ask } from "./ask.js";
import "./daily-grade.js";
import { interceptHint } from "./hints.js";
import { mayReview, review, reviewFromAddress } from "./open-review.js";

page.addMenuItem({ label: gettext("Review"), icon: "chart", action: review, when: mayReview });

page.interceptHint = interceptHint;

for (const [ending, place] of Object.entries({ won: "win-actions", stuck: "stuck-actions" })) {
  const slot = page.slot(place, 30);
  page.on(ending, (run) => slot.replaceChildren(...(mayReview(run) ? [quietButton("chart", gettext("Review"), review)] : [])));
}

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

void reviewFromAddress();
