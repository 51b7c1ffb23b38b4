/** Turns what the player did into an action, or into the reason why there is none. */

import { cardName, rankName } from "../board/names.js";
import { targetPile } from "../board/piles.js";
import { format, gettext } from "../lib/i18n.js";
import { fitsOn, isRed, rankAbove, suitOf } from "../rules/cards.js";
import { columnOf, FOUNDATION, isLegal, liftedCards, notation, parseMove, rankWanted } from "../rules/moves.js";
import { COLUMNS } from "../rules/rules.js";

/** @import { Card } from "../rules/cards.js" */
/** @import { Game } from "../rules/game.js" */
/** @import { Lift } from "../rules/moves.js" */

/**
 * @typedef {object} CardIntent
 * @property {string} source
 * @property {boolean} whole
 * @property {string[]} [targets] in order of preference; without them, the best place
 * @property {boolean} [orWhole] whether the whole column may go where its top card cannot
 * @property {boolean} [byMiddle] whether a column was taken by a card between its ends
 */

/** @typedef {string | CardIntent} Intent a draw, undo or finish is just that action; or `REDO` */
/**
 * What the pointer and the keys need of a table: the game's, or the lesson's.
 * @typedef {Pick<import("../table.js").Table, "element" | "board" | "announcer" | "playable" | "catchingUp" | "perform"
 *   | "restart" | "explainRefusal" | "targetPiles">} InputTable
 */
/** @typedef {{action?: string, reason?: string, cards?: number[]}} Meaning */

/** Not an action: the server gets the move that is made again. */
export const REDO = "redo";

/** @param {Game} game */
function bestPlacesFirst({ position }) {
  const withCards = COLUMNS.filter((column) => columnOf(position, column).length);
  return [FOUNDATION, ...withCards, ...COLUMNS.filter((column) => !withCards.includes(column))];
}

/**
 * The piles that would take what is lifted.
 * @param {Game} game
 * @param {Lift} lift
 */
export function pilesTaking(game, { source, whole }) {
  const { position, faces } = game;
  const moves = bestPlacesFirst(game).map((target) => ({ source, whole, target }));
  return moves.filter((move) => isLegal(position, faces, move)).map((move) => targetPile(position, faces, move));
}

/**
 * Whether the player has chosen a card that the hint lights, and no place for it.
 * @param {CardIntent} intent
 * @param {string} hint
 */
function followsHint({ source, whole, targets }, hint) {
  const move = parseMove(hint);
  return !targets && source === move.source && (move.whole || !whole);
}

/**
 * @param {Game} game
 * @param {Intent} intent
 * @param {string | null} [hint] the move that is lit
 * @returns {Meaning | null} null while it depends on a face that has not arrived
 */
export function resolve(game, intent, hint) {
  if (intent === REDO) return game.nextRedo ? { action: game.nextRedo } : {};
  if (typeof intent === "string") return game.allows(intent) ? { action: intent } : {};
  const { position, faces } = game;
  const { source } = intent;
  const isLong = liftedCards(position, { source, whole: true }).length > 0;
  const wholes = intent.whole ? [isLong] : intent.orWhole && isLong ? [false, true] : [false];
  const cards = liftedCards(position, { source, whole: wholes[0] });
  if (!cards.length) return {};
  if (!faces[cards[0]]) return null;
  if (hint && followsHint({ ...intent, whole: wholes[0] }, hint) && game.allows(hint)) return { action: hint };

  for (const whole of wholes) {
    for (const target of intent.targets ?? bestPlacesFirst(game)) {
      if (target !== FOUNDATION && columnOf(position, target).some((id) => !faces[id])) return null;
      const move = { source, target, whole };
      if (isLegal(position, faces, move)) return { action: notation(move) };
    }
  }
  return { reason: whyNot(game, intent, /** @type {Card[]} */ (cards.map((id) => faces[id]))), cards };
}

/**
 * @param {Game} game
 * @param {CardIntent} intent
 * @param {Card[]} cards
 */
function whyNot({ position, faces }, { targets, byMiddle }, cards) {
  const partOfColumn = gettext("Move the top card or the whole column");
  if (byMiddle) return partOfColumn;
  if (!targets)
    return cards.length > 1 ? gettext("No place for this column yet") : gettext("No place for this card yet");

  const [card] = cards;
  if (targets[0] === FOUNDATION) {
    if (cards.length > 1) return gettext("Cards go home one at a time");
    const wanted = cardName(rankWanted(position, faces, suitOf(card)) + card[1]);
    return format(gettext("The %(card)s goes home first"), { card: wanted });
  }
  const top = /** @type {Card} */ (faces[columnOf(position, targets[0]).slice(-1)[0]]);
  if (cards.slice(1, -1).some((other) => fitsOn(other, top))) return partOfColumn;
  const text = isRed(top) ? gettext("That column takes a black %(rank)s") : gettext("That column takes a red %(rank)s");
  return format(text, { rank: rankName(rankAbove(top, -1)) });
}
