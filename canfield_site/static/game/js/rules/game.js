import { SUITS } from "./cards.js";
import { DRAW, FINISH, finishingSteps, isLegal, parseMove, play, UNDO } from "./moves.js";
import { baseCard, cardsInPlay, isWon, openingPosition, stockOf, wasteOf } from "./position.js";
import { CLASSIC } from "./rules.js";

/** @import { Card } from "./cards.js" */
/** @import { Faces, Position } from "./position.js" */

/**
 * The table as the server describes it.
 * @typedef {object} View
 * @property {Card} base
 * @property {Record<string, number>} foundations
 * @property {Faces[]} columns
 * @property {{count: number, top: Card | null}} reserve
 * @property {number} stock
 * @property {{count: number, top: Faces}} waste
 * @property {boolean} can_finish
 */

/** @type {(view: View) => Faces} in the order of `cardsInPlay` */
const facesInPlay = ({ columns, reserve, waste }) => [
  ...columns.flat(),
  ...(reserve.count ? [reserve.top] : []),
  ...waste.top,
];

/** @type {(view: View) => string} */
const pileSizes = ({ foundations, columns, reserve, stock, waste }) =>
  [
    [...SUITS].map((suit) => foundations[suit]),
    columns.map((cards) => cards.length),
    reserve.count,
    stock,
    waste.count,
  ].join();

/** One try at a deal, of which only some faces may be known. */
export class Game {
  /** @type {string[]} every action, undos included */
  actions = [];
  /** @type {Position[]} the position after each number of actions */
  positions;
  /** @type {{move: string, before: Position}[]} */
  #undoStack = [];
  /** @type {string[]} undone moves, the next one last */
  #redoStack = [];
  moves = 0;

  /**
   * @param {Faces} faces
   * @param {string[]} actions
   */
  constructor(faces, actions = [], rules = CLASSIC) {
    this.rules = rules;
    this.faces = [...faces];
    this.positions = [openingPosition(faces, rules)];
    for (const action of actions) this.act(action);
  }

  get position() {
    return this.positions[this.actions.length];
  }

  /** The moves that led here, without those that were undone. */
  get line() {
    return this.#undoStack.map(({ move }) => move);
  }

  /** The move that Redo would make. It follows from the actions alone, so it outlasts a reload. */
  get nextRedo() {
    return this.#redoStack.at(-1) ?? null;
  }

  get won() {
    return isWon(this.position);
  }

  /** @param {string} action */
  allows(action) {
    if (action === UNDO) return this.#undoStack.length > 0 && !this.won;
    if (action === FINISH) return finishingSteps(this.position, this.faces).length > 0;
    if (action === DRAW) return this.position.talon.length > 0;
    return isLegal(this.position, this.faces, parseMove(action));
  }

  /**
   * @param {string} action one that is allowed
   * @returns {Position[]} the positions that it passes through: one, except for auto-finish
   */
  act(action) {
    const before = this.position;
    let steps;
    if (action === UNDO) {
      const [undone] = this.#undoStack.splice(-1);
      steps = [undone.before];
      this.#redoStack.push(undone.move);
    } else {
      steps = action === FINISH ? finishingSteps(before, this.faces) : [play(before, this.faces, action)];
      this.#undoStack.push({ move: action, before });
      if (this.#redoStack.pop() !== action) this.#redoStack = [];
    }
    this.moves += steps.length;
    this.actions.push(action);
    this.positions.push(steps[steps.length - 1]);
    return steps;
  }

  /**
   * @param {Position} position
   * @returns {View}
   */
  view(position = this.position) {
    const { faces, rules } = this;
    const { foundations, columns, reserve, turned } = position;
    const facesOf = (/** @type {number[]} */ pile) => pile.map((id) => faces[id]);
    return {
      base: baseCard(faces, rules),
      foundations: Object.fromEntries([...SUITS].map((suit, index) => [suit, foundations[index].length])),
      columns: columns.map(facesOf),
      reserve: { count: reserve.length, top: facesOf(reserve).at(-1) ?? null },
      stock: stockOf(position).length,
      waste: { count: turned, top: facesOf(wasteOf(position).slice(-rules.draw)) },
      can_finish: finishingSteps(position, faces).length > 0,
    };
  }

  /**
   * Takes in the faces that the server shows after `seq` actions.
   * @param {number} seq
   * @param {View} view
   * @returns {boolean} false, with nothing learned, if the server's table is not the one predicted
   */
  learn(seq, view) {
    const position = this.positions[seq];
    if (!position || pileSizes(view) !== pileSizes(this.view(position))) return false;
    const ids = cardsInPlay(position);
    const shown = facesInPlay(view);
    if (ids.some((id, index) => this.faces[id] && this.faces[id] !== shown[index])) return false;
    ids.forEach((id, index) => (this.faces[id] = shown[index]));
    return true;
  }
}
