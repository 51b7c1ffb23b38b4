/** The moments that a review marks, in words. */

import { cardName, describeAction } from "../../game/js/board/names.js";
import { format, gettext, locale } from "../../game/js/lib/i18n.js";
import { Game } from "../../game/js/rules/game.js";

/** @import { Message } from "../../game/js/lib/socket.js" */

/**
 * @typedef {object} Moment
 * @property {"mistake" | "lucky" | "unlucky"} kind
 * @property {number} index the position that shows it: before a mistake, after a card
 * @property {number} size how far it moved the chance
 * @property {string} title
 * @property {string} text
 * @property {string} [better]
 */

/** @param {number} chance */
export const percent = (chance) => `${Math.round(100 * chance)}%`;

/**
 * @param {Message} analysis
 * @param {Game["rules"]} [rules]
 * @returns {Moment[]} in the order of the game
 */
export function momentsOf({ seen, line, mistakes, luck }, rules) {
  const { positions } = new Game(seen, line, rules);

  /** @type {(mistake: {at: number, better: string, chance: number, cost: number}) => Moment} */
  const mistake = ({ at, better, chance, cost }) => {
    const describe = (/** @type {string} */ move) => describeAction(positions[at], seen, move);
    const title = format(gettext("Mistake: from %(before)s to %(after)s."), { before: percent(chance), after: percent(chance - cost) });
    const text = format(gettext("You played: %(played)s. Better: %(better)s."), { played: describe(line[at]), better: describe(better) });
    return { kind: "mistake", index: at, size: cost, title, text, better };
  };
  /** @type {(turn: {at: number, cards: string[], chance: number, change: number}) => Moment} */
  const card = ({ at, cards, chance, change }) => {
    const chances = { before: percent(chance), after: percent(chance + change) };
    const title = change > 0 ? gettext("Good luck: from %(before)s to %(after)s.") : gettext("Bad luck: from %(before)s to %(after)s.");
    const names = new Intl.ListFormat(locale).format(cards.map(cardName));
    const text = cards.length > 3 ? gettext("You saw new cards in moves that you took back.") : format(gettext("Turned up: %(cards)s."), { cards: names });
    return { kind: change > 0 ? "lucky" : "unlucky", index: at + 1, size: Math.abs(change), title: format(title, chances), text };
  };
  return [...luck.map(card), ...mistakes.map(mistake)].sort((a, b) => a.index - b.index);
}
