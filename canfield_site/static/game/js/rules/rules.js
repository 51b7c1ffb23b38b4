/** Which game this is, as the engine's `Rules` says it. */

export const PACK_SIZE = 52;

export class Rules {
  /** @param {{name: string, draw: number, reserve: number, columns: number}} sizes */
  constructor({ name, draw, reserve, columns }) {
    this.name = name;
    this.draw = draw;
    this.reserve = reserve;
    this.columns = columns;
    // A deck is dealt to the reserve, the first foundation, the columns and the stock, in that order.
    this.baseIndex = reserve;
    this.firstStockIndex = reserve + 1 + columns;
    this.stockSize = PACK_SIZE - this.firstStockIndex;
    Object.freeze(this);
  }
}

export const CLASSIC = new Rules({ name: "classic", draw: 3, reserve: 13, columns: 4 });
