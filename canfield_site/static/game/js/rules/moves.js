/** Which moves are legal, and what they do. Follows game/engine/rules.py, and is tested on the same vectors. */

import { fitsOn, rankAbove, suitOf } from "./cards.js";
import { baseCard, isWon, wasteOf } from "./position.js";
import { COLUMNS } from "./rules.js";

/** @import { Card } from "./cards.js" */
/** @import { Faces, Position } from "./position.js" */

/** @typedef {{source: string, whole: boolean}} Lift a source in the notation, and whether all of that column goes */
/** @typedef {Lift & {target: string}} Move */

export const DRAW = "D";
export const UNDO = "undo";
export const FINISH = "finish";

export const RESERVE = "R";
export const WASTE = "W";
export const FOUNDATION = "F";

/** @type {(move: Move) => string} */
export const notation = ({ source, target, whole }) => source + target + (whole ? "*" : "");

/** @type {(text: string) => Move} */
export const parseMove = (text) => ({ source: text[0], target: text[1], whole: text[2] === "*" });

/** @type {(position: Position, name: string) => number[]} */
export const columnOf = (position, name) => position.columns[COLUMNS.indexOf(name)];

/**
 * The cards that a move picks up, bottom card first; none if its source cannot supply them.
 * @param {Position} position
 * @param {Lift} lift
 */
export function liftedCards(position, { source, whole }) {
  if (source === RESERVE) return whole ? [] : position.reserve.slice(-1);
  if (source === WASTE) return whole ? [] : wasteOf(position).slice(-1);
  const column = columnOf(position, source);
  if (whole) return column.length > 1 ? column : [];
  return column.slice(-1);
}

/**
 * The rank that a suit's foundation takes next.
 * @param {Position} position
 * @param {Faces} faces
 * @param {number} suit
 */
export const rankWanted = ({ rules, foundations }, faces, suit) => rankAbove(baseCard(faces, rules), foundations[suit].length);

/**
 * A move that depends on a face that is not known counts as illegal.
 * @param {Position} position
 * @param {Faces} faces
 * @param {Move} move
 */
export function isLegal(position, faces, move) {
  const card = faces[liftedCards(position, move)[0]];
  if (!card || move.source === move.target) return false;
  if (move.target === FOUNDATION) return !move.whole && card[0] === rankWanted(position, faces, suitOf(card));
  const column = columnOf(position, move.target);
  const top = faces[column[column.length - 1]];
  return column.length === 0 || (top !== null && fitsOn(card, top));
}

/**
 * The position after a legal draw or card move, with the refill from the reserve that belongs to it.
 * @param {Position} position
 * @param {Faces} faces
 * @param {string} text
 * @returns {Position}
 */
export function play(position, faces, text) {
  let { reserve, talon, turned } = position;
  if (text === DRAW) {
    return { ...position, turned: turned === talon.length ? 0 : Math.min(turned + position.rules.draw, talon.length) };
  }

  const move = parseMove(text);
  const cards = liftedCards(position, move);
  const columns = [...position.columns];
  const foundations = [...position.foundations];
  if (move.source === RESERVE) {
    reserve = reserve.slice(0, -1);
  } else if (move.source === WASTE) {
    talon = talon.filter((id) => id !== cards[0]);
    turned -= 1;
  } else {
    const source = COLUMNS.indexOf(move.source);
    columns[source] = columns[source].slice(0, -cards.length);
    if (!columns[source].length) [columns[source], reserve] = [reserve.slice(-1), reserve.slice(0, -1)];
  }

  const goesHome = move.target === FOUNDATION;
  const piles = goesHome ? foundations : columns;
  const target = goesHome ? suitOf(/** @type {Card} */ (faces[cards[0]])) : COLUMNS.indexOf(move.target);
  piles[target] = [...piles[target], ...cards];
  return { ...position, foundations, columns, reserve, talon, turned };
}

/**
 * The position after each move of auto-finish; none where it is not offered.
 * @param {Position} position
 * @param {Faces} faces
 */
export function finishingSteps(position, faces) {
  if (position.talon.length || position.reserve.length) return [];
  const steps = [];
  // A card going home never blocks another, so any order finds the win if there is one.
  for (let before; before !== position;) {
    before = position;
    for (const move of COLUMNS.map((column) => column + FOUNDATION)) {
      if (isLegal(position, faces, parseMove(move))) steps.push((position = play(position, faces, move)));
    }
  }
  return isWon(position) ? steps : [];
}
