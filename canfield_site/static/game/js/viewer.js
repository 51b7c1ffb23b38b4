import { Board } from "./board/board.js";
import { describeAction } from "./board/names.js";
import { Game } from "./rules/game.js";
import { FINISH, finishingSteps } from "./rules/moves.js";
import { cardsHome } from "./rules/position.js";

/** A board to look at, which goes back and forth through a list of actions. */
export class Viewer {
  /** How many of the actions have been made in the position shown. */
  index = 0;
  #game;
  #board;

  /**
   * @param {HTMLElement} element empty, with a width and a height
   * @param {(string | null)[]} deck null for a card that the actions never turn up
   * @param {string[]} actions
   * @param {Game["rules"]} [rules]
   */
  constructor(element, deck, actions, rules) {
    this.#game = new Game(deck, actions, rules);
    element.classList.add("felt");
    this.#board = new Board(element, { playable: false });
    this.#board.deal(this.#position, this.#game.faces, { animate: false });
  }

  get #position() {
    return this.#game.positions[this.index];
  }

  get length() {
    return this.#game.actions.length;
  }

  get cardsHome() {
    return cardsHome(this.#position);
  }

  get reserveLeft() {
    return this.#position.reserve.length;
  }

  /**
   * @param {number} index
   * @param {{animate?: boolean}} options
   */
  seek(index, { animate = true } = {}) {
    const { faces, actions } = this.#game;
    const before = this.#position;
    const finishes = index === this.index + 1 && actions[this.index] === FINISH;
    this.index = Math.max(0, Math.min(index, this.length));
    if (finishes && animate) this.#board.showSteps(finishingSteps(before, faces), faces);
    else this.#board.show(this.#position, faces, { animate });
  }

  /** @param {string | null} move */
  showHint(move) {
    this.#board.showHint(move);
  }

  /** @param {string} action one that could be made in the position shown */
  describe(action) {
    return describeAction(this.#position, this.#game.faces, action);
  }

  destroy() {
    this.#board.destroy();
  }
}
