/** Holds the plain hint back while the coach looks for a better one. */

import { page } from "../../game/js/page.js";
import { adviceFor } from "./ask.js";

/** @import { Message } from "../../game/js/lib/socket.js" */

/** @param {Message} reply */
export function interceptHint(reply) {
  if (!(reply.searching || reply.busy || reply.plan || reply.verdict)) return false;
  void awaitAdvice(reply);
  return true;
}

/** @param {Message} reply */
async function awaitAdvice(reply) {
  const unchanged = page.watch();
  const [advice, remarks] = await Promise.all([adviceFor(reply), import("./hint-remarks.js").catch(() => null)]);
  if (advice.abandoned || !unchanged() || !page.run) return;
  if (advice.move) page.showHint(advice.move, remarks?.remarkOn(page.run, advice));
  else page.showStuck();
}
