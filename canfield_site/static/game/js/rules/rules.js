/** Which game this is, as in game/engine/ruleset.py. */

export const PACK_SIZE = 52;
export const COLUMNS = ["1", "2", "3", "4"];

/** A deck is dealt in this order: the reserve, the base card, a card for each column, and the stock. */
export class Rules {
  /** @param {{name: string, draw: number, reserve: number}} sizes */
  constructor({ name, draw, reserve }) {
    this.name = name;
    this.draw = draw;
    this.reserve = this.baseIndex = reserve;
    this.firstStockIndex = reserve + 1 + COLUMNS.length;
    this.stock = PACK_SIZE - this.firstStockIndex;
    Object.freeze(this);
  }
}

export const CLASSIC = new Rules({ name: "classic", draw: 3, reserve: 13 });
export const DRAW_ONE = new Rules({ name: "draw-one", draw: 1, reserve: 13 });

/** @type {(name?: string | null) => Rules} classic for whatever names no others */
export const rulesNamed = (name) => (name === DRAW_ONE.name ? DRAW_ONE : CLASSIC);

/** @typedef {{deal: number | string, rules?: string}} GameName a deal, and the name of its rules */

/** @type {(one?: GameName | null, other?: GameName | null) => boolean} a deal is a separate game under each of the rules */
export const isSameGame = (one, other) => one?.deal === other?.deal && rulesNamed(one?.rules) === rulesNamed(other?.rules);
