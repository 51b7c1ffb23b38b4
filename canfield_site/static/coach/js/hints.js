/** Holds the plain hint back while the solver looks for a move that wins. */

import { gettext } from "../../game/js/lib/i18n.js";
import { toast } from "../../game/js/lib/toast.js";
import { page } from "../../game/js/page.js";
import { adviceFor, watchTable } from "./ask.js";
import { rewindToWinnable } from "./outlook.js";

/** @import { Message } from "../../game/js/lib/socket.js" */

/** @param {Message} reply */
export function interceptHint(reply) {
  if (!reply.searching && !reply.busy) return false;
  void showAdvice(reply);
  return true;
}

/** @param {Message} reply */
async function showAdvice(reply) {
  const unchanged = watchTable();
  const { move, verdict, busy, abandoned } = await adviceFor(reply);
  if (abandoned || !unchanged()) return;
  if (move) page.showHint(move);
  else page.showStuck();

  if (busy) {
    toast(gettext("The coach is busy, so this hint goes only by the cards that you have seen."));
  } else if (verdict === "unknown") {
    toast(gettext("The coach found no sure way, so this hint goes only by the cards that you have seen."));
  } else if (verdict === "unwinnable" && move) {
    const action = page.run?.line.length ? { label: gettext("Rewind"), run: rewindToWinnable } : undefined;
    toast(gettext("This game can no longer be won."), { action });
  }
}
