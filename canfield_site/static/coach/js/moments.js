/** The moments that a review marks, in words. */

import { cardName, describeAction } from "../../game/js/board/names.js";
import { format, gettext } from "../../game/js/lib/i18n.js";
import { listOf } from "../../game/js/lib/words.js";
import { Game } from "../../game/js/rules/game.js";
import { praiseInWords, reasonInWords } from "./reasons.js";

/** @import { Message } from "../../game/js/lib/socket.js" */
/** @import { Reason } from "./reasons.js" */

/**
 * @typedef {object} Moment
 * @property {"mistake" | "good" | "lucky" | "unlucky"} kind
 * @property {number} index the position that shows it: before a move, after a card
 * @property {number} number of its move
 * @property {number} size how far it moved the chance
 * @property {string} title
 * @property {string} text
 * @property {string[]} [plan] a mistake's better line
 * @property {string} [cause] the kind of a mistake's reason
 */

/** @param {number} chance */
export const percent = (chance) => `${Math.round(100 * chance)}%`;

/**
 * @param {Message} analysis
 * @param {Game["rules"]} [rules]
 * @returns {Moment[]} in the order of the game
 */
export function momentsOf({ seen, line, mistakes, luck, good_moves }, rules) {
  const { positions } = new Game(seen, line, rules);

  /** @type {(mistake: {at: number, plan: string[], chance: number, cost: number, reason: Reason | null}) => Moment} */
  const mistake = ({ at, plan, chance, cost, reason }) => {
    const values = { move: describeAction(positions[at], seen, line[at]), before: percent(chance), after: percent(chance - cost) };
    const title = format(gettext("%(move)s: your chance fell from %(before)s to %(after)s."), values);
    const text = reason ? reasonInWords(reason) : gettext("The coach has a better line, but no simple reason.");
    return { kind: "mistake", index: at, number: at + 1, size: cost, title, text, plan, cause: reason?.kind };
  };
  /** @type {(move: {at: number, reason: Reason}) => Moment} */
  const good = ({ at, reason }) => ({ kind: "good", index: at, number: at + 1, size: 0, title: gettext("Well played."), text: praiseInWords(reason) });
  /** @type {(turn: {at: number, cards: string[], chance: number, change: number}) => Moment} */
  const card = ({ at, cards, chance, change }) => {
    const chances = { before: percent(chance), after: percent(chance + change) };
    const title = change > 0 ? gettext("Good luck: from %(before)s to %(after)s.") : gettext("Bad luck: from %(before)s to %(after)s.");
    const names = listOf(cards.map(cardName));
    const text = cards.length > 3 ? gettext("You saw new cards in moves that you took back.") : format(gettext("Turned up: %(cards)s."), { cards: names });
    return { kind: change > 0 ? "lucky" : "unlucky", index: at + 1, number: at + 1, size: Math.abs(change), title: format(title, chances), text };
  };
  return [...luck.map(card), ...good_moves.map(good), ...mistakes.map(mistake)].sort((a, b) => a.index - b.index);
}

/**
 * What the review opens on.
 * @param {Message} analysis
 * @param {Moment[]} moments
 * @returns {{title: string, moment?: Moment}}
 */
export function takeawayOf({ won, ended }, moments) {
  const largest = (/** @type {Moment["kind"]} */ kind) => moments.filter((moment) => moment.kind === kind).sort((a, b) => b.size - a.size)[0];
  const [mistake, unlucky, good] = [largest("mistake"), largest("unlucky"), largest("good")];
  if (mistake) return { title: format(gettext("Move %(number)s mattered most"), { number: mistake.number }), moment: mistake };
  if (ended && !won && unlucky) return { title: gettext("Bad luck, no mistake"), moment: unlucky };
  return { title: ended ? gettext("No mistake found") : gettext("No mistake so far"), moment: good };
}
