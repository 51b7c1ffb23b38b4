/** @import { Board } from "./board.js" */
/** @import { Point } from "./layout.js" */

/** Cards being dragged. A whole column travels as one layer, so that thirty cards cost a frame no more than one. */
export class DraggedCards {
  #surface;
  #cards;
  /** @type {HTMLElement | null} */
  #column;
  #shift = { x: 0, y: 0 };

  /**
   * @param {Board} board
   * @param {string} pile
   * @param {number[]} ids its top card, or all of it
   */
  constructor(board, pile, ids) {
    this.#cards = ids.map((id) => board.cards[id]);
    this.#column = ids.length > 1 ? board.piles[pile] : null;
    this.#column?.classList.add("lifted");
    this.#surface = board.element;
    this.#surface.classList.add("dragging");
  }

  /** @param {Point} shift from where the cards lay */
  moveTo(shift) {
    const [x, y] = [Math.round(shift.x), Math.round(shift.y)];
    this.#shift = { x, y };
    if (this.#column) this.#shiftColumn(`translate(${x}px, ${y}px)`, `translate(${-x}px, ${-y}px)`);
    else this.#holdEachCard();
  }

  /**
   * Lets the cards fly from the hand to where they belong after the move.
   * @param {() => void} makeMove
   */
  drop(makeMove = () => {}) {
    this.#surface.classList.remove("dragging");
    if (this.#column) {
      this.#column.classList.remove("lifted");
      this.#shiftColumn("", "");
      this.#holdEachCard();
    }
    makeMove();
    for (const card of this.#cards) card.release();
  }

  #holdEachCard() {
    for (const card of this.#cards) card.hold({ x: card.spot.x + this.#shift.x, y: card.spot.y + this.#shift.y });
  }

  /**
   * @param {string} away
   * @param {string} back for the column's slot, which stays on the felt
   */
  #shiftColumn(away, back) {
    const column = /** @type {HTMLElement} */ (this.#column);
    column.style.transform = away;
    /** @type {HTMLElement} */ (column.firstElementChild).style.transform = back;
  }
}
