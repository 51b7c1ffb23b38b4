/** Watching a solution of the deal on the table. */

import { shareText } from "../../game/js/lib/clipboard.js";
import { iconButton } from "../../game/js/lib/dom.js";
import { format, gettext } from "../../game/js/lib/i18n.js";
import { toast } from "../../game/js/lib/toast.js";
import { page } from "../../game/js/page.js";
import { askAboutTable } from "./ask.js";
import { openStage } from "./stage.js";

export async function watchSolution() {
  const advice = await askAboutTable({ type: "solution", deal: page.deal, rules: page.run?.game.rules.name });
  if (advice?.verdict === "unwinnable") toast(gettext("This deal cannot be won, however it is played."));
  if (advice?.verdict === "unknown") toast(gettext("The coach found no solution in time. There may still be one."));
  if (!advice?.solution) return;
  const title = format(gettext("A solution in %(count)s moves"), { count: advice.solution.length });
  const stage = await openStage(advice.deck, advice.solution, title);
  stage?.heading.after(iconButton("share", gettext("Share this solution"), () => shareText(`${title}\n${location.origin}${advice.link}`)));
  stage?.playback.play();
}
