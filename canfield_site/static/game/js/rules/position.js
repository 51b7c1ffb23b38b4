/**
 * Where every card lies. Piles hold places in the deck (0 to 51) and not faces, so that a card can move
 * before the server has told what it is.
 */

import { SUITS, suitOf } from "./cards.js";
import { CLASSIC, PACK_SIZE } from "./rules.js";

/** @import { Card } from "./cards.js" */

/** @typedef {(Card | null)[]} Faces the deck, with null for each card that is not known */

/**
 * @typedef {object} Position
 * @property {import("./rules.js").Rules} rules
 * @property {number[][]} foundations in the order of SUITS
 * @property {number[][]} columns bottom card first
 * @property {number[]} reserve top card last
 * @property {number[]} talon the waste and then the stock, in the order of drawing
 * @property {number} turned how many cards of the talon lie on the waste
 */

/** @type {(start: number, end: number) => number[]} */
const range = (start, end) => Array.from({ length: end - start }, (_, offset) => start + offset);

/** @param {Faces} faces */
export const baseCard = (faces, rules = CLASSIC) => /** @type {Card} */ (faces[rules.baseIndex]);

/** @param {Position} position */
export const wasteOf = ({ talon, turned }) => talon.slice(0, turned);

/** @param {Position} position */
export const stockOf = ({ talon, turned }) => talon.slice(turned);

/** @param {Position} position */
export const cardsHome = ({ foundations }) => foundations.flat().length;

/** @param {Position} position */
export const isWon = (position) => cardsHome(position) === PACK_SIZE;

/**
 * The cards that show and can be played, or soon will be.
 * @param {Position} position
 */
export const cardsInPlay = (position) => [
  ...position.columns.flat(),
  ...position.reserve.slice(-1),
  ...wasteOf(position).slice(-position.rules.draw),
];

/**
 * The whole pack on the stock.
 * @returns {Position}
 */
export function undealtPosition(rules = CLASSIC) {
  const fourPiles = [[], [], [], []];
  return { rules, foundations: fourPiles, columns: fourPiles, reserve: [], talon: range(0, PACK_SIZE), turned: 0 };
}

/**
 * @param {Faces} faces
 * @returns {Position}
 */
export function openingPosition(faces, rules = CLASSIC) {
  return {
    rules,
    foundations: [...SUITS].map((_, suit) => (suit === suitOf(baseCard(faces, rules)) ? [rules.baseIndex] : [])),
    columns: range(rules.baseIndex + 1, rules.firstStockIndex).map((id) => [id]),
    reserve: range(0, rules.reserve),
    talon: range(rules.firstStockIndex, PACK_SIZE),
    turned: 0,
  };
}
