/** The casino's score, as in leaderboard/casino.py. */

import { UNDO } from "../../game/js/rules/moves.js";
import { cardsHome } from "../../game/js/rules/position.js";

/** @import { Game } from "../../game/js/rules/game.js" */

const PRICE_OF_THE_DECK = 50;
const PAY_A_CARD = 5;

/** @param {Game} game it counts up to its first undo */
export function casinoScore({ actions, positions }) {
  const counted = actions.includes(UNDO) ? actions.indexOf(UNDO) : actions.length;
  return PAY_A_CARD * cardsHome(positions[counted]) - PRICE_OF_THE_DECK;
}

/** @type {(amount: number, language: string) => string} */
export const signed = (amount, language) => (amount < 0 ? "−" : amount ? "+" : "") + Math.abs(amount).toLocaleString(language);
