/** The piles by their names on the page (`data-pile`), and how those relate to the notation. */

import { SUITS, suitOf } from "../rules/cards.js";
import { FOUNDATION, liftedCards, RESERVE, WASTE } from "../rules/moves.js";
import { baseCard, stockOf, wasteOf } from "../rules/position.js";
import { CLASSIC, COLUMNS } from "../rules/rules.js";

/** @import { Move } from "../rules/moves.js" */
/** @import { Faces, Position } from "../rules/position.js" */

/** @type {Record<string, string>} */
export const SOURCE_PILES = {
  [WASTE]: "waste",
  [RESERVE]: "reserve",
  ...Object.fromEntries(COLUMNS.map((column) => [column, `column-${column}`])),
};

/** @param {string} pile */
export const isColumn = (pile) => pile.startsWith("column");

/** @param {string} pile */
export const isFoundation = (pile) => pile.startsWith("foundation");

/**
 * A pile in the notation; the stock has no letter.
 * @param {string} pile
 */
export function letterOf(pile) {
  return isFoundation(pile) ? FOUNDATION : Object.keys(SOURCE_PILES).find((letter) => SOURCE_PILES[letter] === pile);
}

/**
 * The foundations from left to right: the base card's first, then in alternating colours.
 * @param {Faces} faces
 */
export function foundationOrder(faces, rules = CLASSIC) {
  const circle = "SHCDSHC";
  const first = circle.indexOf(baseCard(faces, rules)?.[1] ?? "S");
  return [...circle.slice(first, first + SUITS.length)].map((suit) => `foundation-${suit}`);
}

/**
 * @param {Position} position
 * @returns {Record<string, number[]>} the cards of each pile, top card last
 */
export function pilesOf(position) {
  return {
    stock: stockOf(position).reverse(),
    waste: wasteOf(position),
    reserve: position.reserve,
    ...Object.fromEntries(position.foundations.map((ids, suit) => [`foundation-${SUITS[suit]}`, ids])),
    ...Object.fromEntries(position.columns.map((ids, index) => [SOURCE_PILES[COLUMNS[index]], ids])),
  };
}

/**
 * @param {Position} position
 * @param {Faces} faces
 * @param {Move} move
 */
export function targetPile(position, faces, move) {
  if (move.target !== FOUNDATION) return SOURCE_PILES[move.target];
  const card = faces[liftedCards(position, move)[0]] ?? baseCard(faces, position.rules);
  return `foundation-${SUITS[suitOf(card)]}`;
}
