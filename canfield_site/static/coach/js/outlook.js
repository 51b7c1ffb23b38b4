/** "Can I still win?", and the way back after a no. */

import { showDialog } from "../../game/js/lib/dialog.js";
import { el } from "../../game/js/lib/dom.js";
import { format, gettext, ngettext } from "../../game/js/lib/i18n.js";
import { toast } from "../../game/js/lib/toast.js";
import { page } from "../../game/js/page.js";
import { askAboutTable } from "./ask.js";
import { nothingToRewindTo, rewind } from "./rewind.js";

/** @import { Message } from "../../game/js/lib/socket.js" */

export { nothingToRewindTo, rewind };

export async function rewindToWinnable() {
  const advice = await askAboutTable({ type: "outlook" });
  if (!advice) return;
  if (advice.verdict === "winnable") await page.hint();
  else if (advice.last_winnable === null) toast(nothingToRewindTo(advice));
  else rewind(advice);
}

export async function askOutlook() {
  const advice = await askAboutTable({ type: "outlook" });
  if (!advice) return;
  const unchanged = page.watch();
  const [text, label, action] = nextStep(advice);
  const onclick = () => {
    page.closeDialogs();
    if (unchanged()) action();
  };
  /** @type {Record<string, string>} */
  const answers = {
    winnable: gettext("Yes, you can."),
    unwinnable: gettext("No, not from here."),
    unknown: gettext("The coach doesn’t know."),
  };
  showDialog({
    title: gettext("Can I still win?"),
    content: [
      el("p", { class: "coach-answer", "data-verdict": advice.verdict }, answers[advice.verdict]),
      el("p", {}, text),
    ],
    actions: [
      el("button", { class: "button primary", onclick }, label),
      el("button", { class: "button", onclick: page.closeDialogs }, gettext("Play on")),
    ],
  });
}

/**
 * @param {Message} advice
 * @returns {[text: string, label: string, action: () => unknown]}
 */
function nextStep(advice) {
  const { verdict, length, last_winnable } = advice;
  if (last_winnable === null && verdict === "unwinnable")
    return [nothingToRewindTo(advice), gettext("New game"), () => page.newGame()];
  const hint = /** @type {const} */ ([gettext("Show hint"), () => page.hint()]);
  if (last_winnable === null) return [gettext("There are too many ways to play on to try them all."), ...hint];
  if (verdict === "winnable") return [gettext("The coach has found a way, and hints will lead you along it."), ...hint];
  const count = length - last_winnable;
  const text = ngettext("You could still win %(count)s move ago.", "You could still win %(count)s moves ago.", count);
  return [format(text, { count }), gettext("Rewind"), () => rewind(advice)];
}
