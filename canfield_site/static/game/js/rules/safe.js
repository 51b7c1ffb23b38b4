/** Cards that can go home at no possible loss. docs/solver.md has the argument, under "A safe card goes home at once". */

import { isRed, RANKS, SUITS, suitOf } from "./cards.js";
import { FOUNDATION, isLegal, liftedCards, RESERVE, WASTE } from "./moves.js";
import { COLUMNS } from "./rules.js";

/** @import { Card } from "./cards.js" */
/** @import { Game } from "./game.js" */
/** @import { Position } from "./position.js" */

/**
 * A move to a foundation that leaves every game that could be won winnable.
 * @param {Game} game
 * @returns {string | null}
 */
export function safeMoveHome({ position, faces }) {
  // Taking a card from the waste changes what later draws bring up, unless no card lies behind it.
  const wasteIsFree = position.turned === position.talon.length || position.rules.draw === 1;
  const source = [RESERVE, ...COLUMNS, ...(wasteIsFree ? [WASTE] : [])].find((source) => {
    const move = { source, target: FOUNDATION, whole: false };
    const card = faces[liftedCards(position, move)[0]];
    return card && isLegal(position, faces, move) && !mayBeBuiltOn(position, card);
  });
  return source ? source + FOUNDATION : null;
}

/**
 * Whether a win might need to lay a card on this one, which is the next of its suit to go home.
 * @param {Position} position
 * @param {Card} card
 */
function mayBeBuiltOn({ foundations }, card) {
  const heights = foundations.map((cards) => cards.length);
  const steps = heights[suitOf(card)];
  const otherColour = Math.min(...heights.filter((_, suit) => isRed(RANKS[0] + SUITS[suit]) !== isRed(card)));
  // The ranks form a circle, so a card of the base rank takes those that go home last.
  if (otherColour >= (steps || RANKS.length)) return false;
  return steps < 2 || Math.min(...heights) < steps - 1;
}
