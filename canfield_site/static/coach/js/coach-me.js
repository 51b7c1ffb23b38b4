/** "Coach me": the way on for a player who is stuck on the open daily. */

import { confirmDialog } from "../../game/js/lib/dialog.js";
import { el } from "../../game/js/lib/dom.js";
import { format, gettext, locale } from "../../game/js/lib/i18n.js";
import { toast } from "../../game/js/lib/toast.js";
import { page } from "../../game/js/page.js";

/** @import { Run } from "../../game/js/table/run.js" */

/**
 * @param {Run} run
 * @returns {Promise<boolean>} whether the player is coached now, and still at that run
 */
export async function askForCoaching(run) {
  const accepted = await confirmDialog({
    title: gettext("Your later wins of this deal will not rank"),
    text: [
      gettext("Hint will show the coach’s best move, and Rewind goes back to where you had a good chance. The coach sees only the cards that you have seen."),
      gettext("From now on, every win of this deal counts as hinted, also after a restart: good for your statistics and your streak, but off the leaderboard. This cannot be undone."),
    ].join(" "),
    confirm: gettext("Coach me"),
  });
  if (!accepted || page.run !== run) return false;
  const reply = await page.request({ type: "coach_me" });
  if (reply.type === "error") toast(reply.message);
  else run.markHinted();
  return reply.type !== "error" && page.run === run;
}

/** @param {string} opensAt */
export function solutionNote(opensAt) {
  const at = new Date(opensAt);
  const when = {
    day: at.toLocaleDateString(locale, { weekday: "long" }),
    time: at.toLocaleTimeString(locale, { hour: "2-digit", minute: "2-digit" }),
  };
  return el("p", {}, format(gettext("Its solution opens on %(day)s at %(time)s."), when));
}
