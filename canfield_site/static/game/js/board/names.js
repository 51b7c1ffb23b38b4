/** Cards, piles and moves in words. */

import { format, gettext, pgettext } from "../lib/i18n.js";
import { cardCount } from "../lib/words.js";
import { RANKS, SUITS, suitOf } from "../rules/cards.js";
import { DRAW, FINISH, FOUNDATION, liftedCards, parseMove, rankWanted, UNDO } from "../rules/moves.js";
import { stockOf } from "../rules/position.js";
import { pilesOf } from "./piles.js";

/** @import { Card } from "../rules/cards.js" */
/** @import { Faces, Position } from "../rules/position.js" */

const SUIT_NAMES = [gettext("clubs"), gettext("diamonds"), gettext("hearts"), gettext("spades")];

/** @type {Record<string, string>} */
const RANK_NAMES = { A: gettext("ace"), T: "10", J: gettext("jack"), Q: gettext("queen"), K: gettext("king") };

/** @type {Record<string, string>} art/cards.svg must have a glyph for each letter, which a test checks */
const INDICES = { J: pgettext("card index", "J"), Q: pgettext("card index", "Q"), K: pgettext("card index", "K") };

/** @param {string} rank */
export const rankName = (rank) => RANK_NAMES[rank] ?? rank;

/** @param {string} rank */
export const rankIndex = (rank) => INDICES[rank] ?? rank;

/** @param {Card | null} card */
export function cardName(card) {
  if (!card) return gettext("face-down card");
  return format(gettext("%(rank)s of %(suit)s"), { rank: rankName(card[0]), suit: SUIT_NAMES[suitOf(card)] });
}

/** @param {string} text */
const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {Position} position
 * @param {Faces} faces
 * @param {string} action
 */
export function describeAction(position, faces, action) {
  if (action === UNDO) return gettext("Undo");
  if (action === FINISH) return gettext("Auto-finish");
  if (action === DRAW)
    return stockOf(position).length ? gettext("Draw from the stock") : gettext("Turn the waste over");
  const move = parseMove(action);
  const values = { card: cardName(faces[liftedCards(position, move)[0]]), source: move.source, target: move.target };
  let text = move.whole
    ? gettext("All of column %(source)s to column %(target)s")
    : gettext("%(card)s to column %(target)s");
  if (move.target === FOUNDATION) text = gettext("%(card)s to the foundation");
  return capitalise(format(text, values));
}

/**
 * @param {Position} position
 * @param {Faces} faces
 * @param {string} pile
 */
export function describePile(position, faces, pile) {
  const ids = pilesOf(position)[pile];
  const [kind, which] = pile.split("-");
  /** @param {number} count how many cards show, named from the top down */
  const contents = (count) => {
    if (!ids.length) return gettext("empty");
    const shown = ids.slice(ids.length - Math.min(count, ids.length)).reverse();
    return [...shown.map((id) => cardName(faces[id])), cardCount(ids.length)].join(", ");
  };

  if (kind === "stock") {
    const turnsOver = !ids.length && position.turned > 0;
    return `${gettext("Stock")}: ${turnsOver ? gettext("empty, turns the waste over") : contents(0)}`;
  }
  if (kind === "waste") return `${gettext("Waste")}: ${contents(position.rules.draw)}`;
  if (kind === "reserve") return `${gettext("Reserve")}: ${contents(1)}`;
  if (kind === "column") return `${format(gettext("Column %(number)s"), { number: which })}: ${contents(ids.length)}`;

  const suit = SUITS.indexOf(which);
  const next = cardName(rankWanted(position, faces, suit) + which);
  const outlook = ids.length === RANKS.length ? gettext("complete") : format(gettext("takes the %(card)s"), { card: next });
  return `${format(gettext("Foundation of %(suit)s"), { suit: SUIT_NAMES[suit] })}: ${contents(1)}, ${outlook}`;
}
