/** What the first move of the coach's plan is for, where that shows only further on in the plan. */

import { Game } from "../../game/js/rules/game.js";
import { DRAW, FOUNDATION, legalMoves, liftedCards, parseMove, RESERVE, WASTE } from "../../game/js/rules/moves.js";

/** @import { Faces } from "../../game/js/rules/position.js" */

/**
 * - `looks`: draws, to see more of the stock.
 * - `fetches`: `count` draws bring up `card`, which is then played.
 * - `brings-up`: takes the reserve's card, under which `card` is known to lie.
 * - `frees`: the plan plays the reserve's `card` `count` moves after this one.
 * - `digs`: with the reserve gone, moves between columns make way for `card`, `count` moves after this one.
 * - `own`: the move speaks for itself.
 * `spares` is a card that could be played now, where the plan draws instead.
 * @typedef {object} Aim
 * @property {"looks" | "fetches" | "brings-up" | "frees" | "digs" | "own"} kind
 * @property {string | null} [card]
 * @property {number} [count]
 * @property {string | null} spares
 */

/**
 * @param {Faces} seen
 * @param {string[]} line the moves made so far
 * @param {string[]} plan
 * @param {Game["rules"]} [rules]
 * @returns {Aim}
 */
export function aimOf(seen, line, plan, rules) {
  const positions = new Game(seen, [...line, ...plan], rules).positions.slice(line.length);
  const [now] = positions;
  const first = parseMove(plan[0]);
  const draws = plan[0] === DRAW;
  const tempting = legalMoves(now, seen)
    .map(parseMove)
    .find(({ source, target }) => source === RESERVE || source === WASTE || target === FOUNDATION);
  const spares = draws && tempting ? seen[liftedCards(now, tempting)[0]] : null;

  if (draws) {
    const count = plan.findIndex((move) => move !== DRAW);
    if (count < 0) return { kind: "looks", spares };
    const next = parseMove(plan[count]);
    if (next.source !== WASTE) return { kind: "own", spares };
    return { kind: "fetches", card: seen[liftedCards(positions[count], next)[0]], count, spares };
  }
  if (!now.reserve.length) {
    const count = plan.findIndex((move) => move.startsWith(WASTE) || move.endsWith(FOUNDATION));
    if (count > 0) return { kind: "digs", card: seen[liftedCards(positions[count], parseMove(plan[count]))[0]], count, spares };
  }
  const count = positions.findIndex(({ reserve }) => reserve.length < now.reserve.length) - 1;
  const [top, under] = [-1, -2].map((index) => seen[now.reserve.at(index) ?? -1]);
  if (count === 0 && under) return { kind: "brings-up", card: under, spares };
  if (count > 0 && first.target !== FOUNDATION) return { kind: "frees", card: top, count, spares };
  return { kind: "own", spares };
}
