/**
 * Where every card lies. Piles hold places in the deck (0 to 51) and not faces, so that a card can move
 * before the server has told what it is.
 */

import { SUITS, suitOf } from "./cards.js";

/** @import { Card } from "./cards.js" */

/** @typedef {(Card | null)[]} Faces the deck, with null for each card that is not known */

/**
 * @typedef {object} Position
 * @property {number[][]} foundations in the order of SUITS
 * @property {number[][]} columns bottom card first
 * @property {number[]} reserve top card last
 * @property {number[]} talon the waste and then the stock, in the order of drawing
 * @property {number} turned how many cards of the talon lie on the waste
 */

export const PACK_SIZE = 52;
export const RESERVE_SIZE = 13;
export const CARDS_A_DRAW = 3;

const BASE = 13;
const FIRST_COLUMN = 14;
const FIRST_STOCK = 18;

/** @type {(start: number, end: number) => number[]} */
const range = (start, end) => Array.from({ length: end - start }, (_, offset) => start + offset);

/** @param {Faces} faces */
export const baseCard = (faces) => /** @type {Card} */ (faces[BASE]);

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
  ...wasteOf(position).slice(-CARDS_A_DRAW),
];

/**
 * The whole pack on the stock.
 * @returns {Position}
 */
export function undealtPosition() {
  const fourPiles = [[], [], [], []];
  return { foundations: fourPiles, columns: fourPiles, reserve: [], talon: range(0, PACK_SIZE), turned: 0 };
}

/**
 * @param {Faces} faces
 * @returns {Position}
 */
export function openingPosition(faces) {
  return {
    foundations: [...SUITS].map((_, suit) => (suit === suitOf(baseCard(faces)) ? [BASE] : [])),
    columns: range(FIRST_COLUMN, FIRST_STOCK).map((id) => [id]),
    reserve: range(0, RESERVE_SIZE),
    talon: range(FIRST_STOCK, PACK_SIZE),
    turned: 0,
  };
}
