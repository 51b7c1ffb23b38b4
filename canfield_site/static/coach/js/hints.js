/** Holds the plain hint back while the solver looks for a move that wins. */

import { gettext } from "../../game/js/lib/i18n.js";
import { toast } from "../../game/js/lib/toast.js";
import { page } from "../../game/js/page.js";
import { adviceFor } from "./ask.js";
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
  const unchanged = page.watch();
  const { move, verdict, busy, abandoned } = await adviceFor(reply);
  if (abandoned || !unchanged()) return;
  const remark = remarkOn({ move, verdict, busy });
  if (move) return page.showHint(move, remark);
  page.showStuck();
  if (remark) toast(remark.text);
}

/** @param {{move?: string, verdict?: string, busy?: boolean}} advice */
function remarkOn({ move, verdict, busy }) {
  if (busy) return { text: gettext("The coach is busy, so this hint goes only by the cards that you have seen.") };
  if (verdict === "unknown")
    return { text: gettext("The coach found no sure way, so this hint goes only by the cards that you have seen.") };
  if (verdict !== "unwinnable" || !move) return undefined;
  const action = page.run?.line.length ? { label: gettext("Rewind"), run: rewindToWinnable } : undefined;
  return { text: gettext("This game can no longer be won."), action };
}
