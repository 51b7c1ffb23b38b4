/** Cards, as in game/engine/cards.py. */

/** @typedef {string} Card its rank and then its suit: "TH" is the ten of hearts */

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";

/** @param {Card} card */
const rankOf = (card) => RANKS.indexOf(card[0]);

/** @param {Card} card */
export const suitOf = (card) => SUITS.indexOf(card[1]);

/** @param {Card} card */
export const isRed = (card) => "DH".includes(card[1]);

/**
 * The rank that lies `steps` above a card's. The ranks form a full circle.
 * @param {Card} card
 * @param {number} steps
 */
export const rankAbove = (card, steps) => RANKS[(rankOf(card) + steps + 13) % 13];

/**
 * @param {Card} card
 * @param {Card} top
 */
export const fitsOn = (card, top) => rankAbove(card, 1) === top[0] && isRed(card) !== isRed(top);
