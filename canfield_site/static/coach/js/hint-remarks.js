/** What the coach says with a hint. */

import { cardName } from "../../game/js/board/names.js";
import { format, gettext, ngettext } from "../../game/js/lib/i18n.js";
import { aimOf } from "./aims.js";
import { askOutlook, rewindToWinnable } from "./outlook.js";

/** @import { Message } from "../../game/js/lib/socket.js" */
/** @import { Remark } from "../../game/js/page/hints.js" */
/** @import { Run } from "../../game/js/table/run.js" */
/** @import { Aim } from "./aims.js" */

/**
 * @param {Run} run
 * @param {Message} advice
 * @returns {Remark | undefined}
 */
export function remarkOn(run, { move, verdict, busy, plan, seen, chance }) {
  if (busy) return { text: gettext("The coach is busy, so this is only a simple hint.") };
  if (plan?.length) {
    const aim = aimOf(seen, run.line, plan, run.game.rules);
    const spared = aim.spares && format(gettext("Leave the %(card)s for now."), { card: cardName(aim.spares) });
    return { reason: reasonFor(aim), text: [spared, outlook(chance)].filter(Boolean).join(" ") };
  }
  if (verdict === "winnable") return { text: gettext("This is on the way to a sure win.") };
  if (verdict === "unknown") return { text: gettext("The coach found no sure way, so this is only a simple hint.") };
  if (!move) return undefined;
  const rewind = run.line.length ? { label: gettext("Rewind"), run: rewindToWinnable } : undefined;
  if (verdict === "unwinnable") return { text: gettext("This game can no longer be won."), action: rewind };
  const action = { label: gettext("Can I still win?"), run: askOutlook };
  return { text: gettext("The coach sees no way to win from here."), action };
}

/** @param {Aim} aim */
function reasonFor({ kind, card = null, count = 0 }) {
  const reasons = {
    looks: gettext("That shows cards that you have not seen yet."),
    fetches: ngettext("You can then play the %(card)s.", "In %(count)s draws you can play the %(card)s.", count),
    "brings-up": gettext("That brings up the %(card)s, which you saw before."),
    frees: ngettext("The reserve’s %(card)s can then be played.", "The reserve’s %(card)s can be played %(count)s moves later.", count),
    digs: ngettext("The %(card)s can then be played.", "The %(card)s can be played %(count)s moves later.", count),
    own: "",
  };
  return format(reasons[kind], { card: cardName(card), count });
}

/** @param {number} chance */
function outlook(chance) {
  if (chance === 1) return gettext("No luck is needed from here.");
  const percent = Math.min(Math.max(5 * Math.round(20 * chance), 5), 95);
  return format(gettext("Chance to win: about %(percent)s."), { percent: `${percent}%` });
}
