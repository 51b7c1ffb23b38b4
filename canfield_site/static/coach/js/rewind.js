/** The way back to a position from which the game can be won. */

import { format, gettext, ngettext } from "../../game/js/lib/i18n.js";
import { toast } from "../../game/js/lib/toast.js";
import { host } from "../../game/js/page/host.js";

/** @import { Message } from "../../game/js/lib/socket.js" */

/** @param {Message} advice */
export function nothingToRewindTo({ first_lost }) {
  return first_lost === 0
    ? gettext("This deal could not be won from the start. No move of yours is to blame.")
    : gettext("The coach found no earlier position that could be won.");
}

/** @param {Message} advice */
export function rewind({ length, last_winnable }) {
  const count = length - last_winnable;
  host.undo(count);
  const text = ngettext(
    "Took back %(count)s move. From here you can win.",
    "Took back %(count)s moves. From here you can win.",
    count,
  );
  toast(format(text, { count }));
}
