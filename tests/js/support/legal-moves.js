import { DRAW, FOUNDATION, isLegal, notation, RESERVE, WASTE } from "../../../canfield_site/static/game/js/rules/moves.js";
import { COLUMNS } from "../../../canfield_site/static/game/js/rules/rules.js";

const CARD_MOVES = [RESERVE, WASTE, ...COLUMNS].flatMap((source) =>
  [FOUNDATION, ...COLUMNS].flatMap((target) => [false, true].map((whole) => ({ source, target, whole }))),
);

export function legalMoves(position, faces) {
  const moves = CARD_MOVES.filter((move) => isLegal(position, faces, move)).map(notation);
  return position.talon.length ? [...moves, DRAW] : moves;
}
