/** Why a move is good, as a key that the page puts into words. It goes by the cards that show, and no others. */

import { goesHome, targets } from "./hint.js";
import { columnOf, DRAW, FINISH, FOUNDATION, parseMove, play, RESERVE, UNDO, WASTE } from "./moves.js";

/** @import { Game } from "./game.js" */

/**
 * - `home`: a card goes to its foundation.
 * - `frees-reserve`: the reserve's card goes to a column, which brings up the next one, if any.
 * - `refills`: a column is emptied, so the reserve's card fills it.
 * - `makes-gap`: a column is emptied and stays empty, for any card to use.
 * - `from-waste`: the waste's card comes into play on a column.
 * - `uncovers`: the card underneath can go home next.
 * - `makes-room`: the card underneath takes the reserve's card or the waste's next.
 * - `digs`: a card deeper in that column can go home, once it is uncovered.
 * - `prepares`: any other move between columns; it pays off later.
 * - `draw`: brings up new cards from the stock.
 * - `turn-over`: the stock is empty, and the waste becomes the stock again.
 * - `finish`: all that is left can go home.
 * - `undo`: goes back towards a better position.
 * @typedef {"home" | "frees-reserve" | "refills" | "makes-gap" | "from-waste" | "uncovers" | "makes-room" | "digs"
 *   | "prepares" | "draw" | "turn-over" | "finish" | "undo"} Reason
 */

/**
 * @param {Game} game
 * @param {string} action one that the game allows, and that has not been played yet
 * @returns {Reason}
 */
export function reasonFor({ position, faces }, action) {
  if (action === UNDO || action === FINISH) return action;
  const { reserve, talon, turned } = position;
  if (action === DRAW) return turned === talon.length ? "turn-over" : "draw";

  const { source, target, whole } = parseMove(action);
  if (target === FOUNDATION) return "home";
  if (source === RESERVE) return "frees-reserve";
  if (source === WASTE) return "from-waste";

  const left = whole ? [] : columnOf(position, source).slice(0, -1);
  if (!left.length && reserve.length) return "refills";
  if (!left.length) return columnOf(position, target).length ? "makes-gap" : "prepares";
  if (goesHome(position, faces, left[left.length - 1])) return "uncovers";
  const after = play(position, faces, action);
  const waiting = [reserve.at(-1) ?? -1, talon[turned - 1] ?? -1];
  if (waiting.some((id) => targets(after, faces, id).includes(source))) return "makes-room";
  return left.some((id) => goesHome(position, faces, id)) ? "digs" : "prepares";
}
