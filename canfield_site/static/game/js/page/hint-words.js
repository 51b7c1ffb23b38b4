/** A hint in words: what to move, and why. */

import { describeAction } from "../board/names.js";
import { format, gettext } from "../lib/i18n.js";
import { reasonFor } from "../rules/reasons.js";

/** @import { Game } from "../rules/game.js" */
/** @import { Reason } from "../rules/reasons.js" */

/** @type {Record<Reason, string>} */
const REASONS = {
  home: gettext("It is the next card of its suit."),
  "frees-reserve": gettext("That digs into the reserve."),
  refills: gettext("The reserve’s card then fills the gap."),
  "makes-gap": gettext("That leaves a gap for any card."),
  "from-waste": gettext("That brings a card from the waste into play."),
  uncovers: gettext("The card under it can then go home."),
  "makes-room": gettext("The card under it can then take another."),
  digs: gettext("A card deeper in that column can go home."),
  prepares: gettext("That makes way for a later move."),
  draw: gettext("That brings up other cards to play."),
  "turn-over": gettext("You can then go through the stock again."),
  finish: gettext("All the cards that are left can go home."),
  undo: gettext("An earlier position was better."),
};

/** @type {(game: Game, move: string, reason?: string) => string} */
export const hintInWords = (game, move, reason) =>
  `${format(gettext("Hint: %(move)s"), { move: describeAction(game.position, game.faces, move) })}. ${reason || REASONS[reasonFor(game, move)]}`;
