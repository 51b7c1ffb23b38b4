/** Where piles and cards go on a board of a given size, in pixels. Nothing here touches the page. */

import { CLASSIC } from "../rules/rules.js";
import { isColumn } from "./piles.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {width: number, height: number}} Box */
/**
 * Where a card lies. `strip` is how much of a covered card's height shows; a `flanked` one has its right side hidden.
 * @typedef {Point & {strip?: number, flanked?: boolean}} Spot
 */

// Lengths below are in card widths.
const CARD_HEIGHT = 1.4;
const WASTE_STEP = 0.36;
const COLUMN_STEP = 0.35;
/** The top edge of a card, down to the foot of its index. */
export const INDEX_HEIGHT = 0.34;
/** A rank with its suit beside it. */
const INDEX_WIDTH = 0.54;

const WIDEST_CARD_PX = 150;
/** Narrower cards show one large suit in place of their pips. */
export const SMALL_CARD_PX = 76;
const FINGER_STEP_PX = 29;
const READABLE_STEP_PX = 14;

/** Upright: stock, waste and reserve make one rail. Wide: the waste lies beside the stock. */
const SHAPES = {
  upright: { rail: 1, gap: 0.07, widestGap: 0.2, margin: 0.09, height: 5.8 },
  wide: { rail: 2.16 + 2 * WASTE_STEP, gap: 0.14, widestGap: 0.36, margin: 0.12, height: 5.7 },
  low: { rail: 2.16 + 2 * WASTE_STEP, gap: 0.14, widestGap: 0.72, margin: 0.08, height: 5.2 },
};
const RAIL_GAP = 0.13;

/** @type {(a: Box, b: Box) => number} the area that they share */
export function overlap(a, b) {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(width, 0) * Math.max(height, 0);
}

/**
 * The largest cards that fit, with the gaps that go with them.
 * @param {number} width
 * @param {number} height
 */
function fit(width, height) {
  const upright = height > width * 0.95;
  const shape = SHAPES[upright ? "upright" : height < SMALL_CARD_PX * SHAPES.low.height ? "low" : "wide"];
  const across = 2 * shape.margin + shape.rail + RAIL_GAP + 4 * (1 + shape.gap);
  const card = Math.min(width / across, height / shape.height, WIDEST_CARD_PX);
  // Spare width goes to the five gaps around the columns, which a very long column spreads into.
  return { ...shape, upright, card, gap: Math.min(shape.gap + (width / card - across) / 5, shape.widestGap) };
}

export class Layout {
  /** @type {Record<string, Point>} the top left corner of each pile */
  origins;
  #bottom;
  #spread;

  /**
   * @param {{width: number, height: number}} size
   * @param {string[]} foundations their names, from left to right
   * @param {boolean} stockOnRight
   */
  constructor({ width, height }, foundations, stockOnRight, rules = CLASSIC) {
    this.rules = rules;
    const { card, upright, rail, gap, margin } = fit(width, height);
    const unit = (this.cardWidth = Math.max(Math.floor(card), 1));
    this.cardHeight = Math.round(unit * CARD_HEIGHT);
    this.upright = upright;
    this.#spread = (gap - 0.05) * unit;
    this.#bottom = height - margin * unit;

    const tableau = 4 + 3 * gap;
    const railGap = gap + RAIL_GAP;
    const spare = width / unit - rail - railGap - tableau;
    const left = stockOnRight ? spare / 2 : Math.min(spare / 2, Math.max(spare - gap, margin));
    const railLeft = stockOnRight ? left + tableau + railGap : left;
    const tableauLeft = stockOnRight ? left : left + rail + railGap;
    const stockLeft = stockOnRight ? railLeft + rail - 1 : railLeft;
    const secondRow = margin + CARD_HEIGHT + 0.2;
    /** @type {(x: number, y: number) => Point} */
    const at = (x, y) => ({ x: Math.round(x * unit), y: Math.round(y * unit) });

    this.origins = {
      stock: at(stockLeft, margin),
      waste: upright ? at(railLeft, secondRow) : at(stockOnRight ? railLeft : railLeft + 1.16, margin),
      reserve: at(stockLeft, upright ? secondRow + CARD_HEIGHT + 2 * WASTE_STEP + 0.3 : secondRow),
    };
    foundations.forEach((foundation, index) => {
      const x = tableauLeft + index * (1 + gap);
      this.origins[foundation] = at(x, margin);
      this.origins[`column-${index + 1}`] = at(x, secondRow);
    });
  }

  /**
   * @param {string} pile
   * @param {number} count
   * @returns {Spot[]} for each card, bottom card first
   */
  spots(pile, count) {
    const { x, y } = this.origins[pile];
    const indices = Array.from({ length: count }, (_, index) => index);
    if (isColumn(pile)) return this.#columnSpots({ x, y }, indices);
    if (pile !== "waste") return indices.map(() => ({ x, y }));
    return indices.map((index) => {
      const shift = Math.max(index - Math.max(count - this.rules.draw, 0), 0) * Math.round(WASTE_STEP * this.cardWidth);
      return this.upright ? { x, y: y + shift } : { x: x + shift, y };
    });
  }

  /**
   * @param {Point} origin
   * @param {number[]} indices
   */
  #columnSpots({ x, y }, indices) {
    const room = Math.max(this.#bottom - y - this.cardHeight, 0);
    const widestStep = Math.max(COLUMN_STEP * this.cardWidth, Math.min(FINGER_STEP_PX, this.cardWidth / 2));
    // A column that would be too tight to read goes on in a second or third strand, if that gives larger indices.
    const { perStrand, step, shift, strip } = [1, 2, 3]
      .map((strands) => {
        const perStrand = Math.ceil(indices.length / strands);
        const step = Math.min(widestStep, room / Math.max(perStrand - 1, 1));
        const shift = strands > 1 ? Math.floor(this.#spread / (strands - 1)) : 0;
        return {
          perStrand,
          step,
          shift,
          strip: strands > 1 ? Math.min(step, (shift * INDEX_HEIGHT) / INDEX_WIDTH) : step,
        };
      })
      .reduce((best, next) => (best.strip < READABLE_STEP_PX && next.strip > best.strip * 1.15 ? next : best));

    // The first strand is the short one, so that the top card ends the last.
    const shortBy = (perStrand - (indices.length % perStrand)) % perStrand;
    const strandOf = (/** @type {number} */ index) => Math.floor((index + shortBy) / perStrand);
    const top = indices.length - 1;
    return indices.map((index) => ({
      x: x + strandOf(index) * shift,
      y: y + Math.round((strandOf(index) ? (index + shortBy) % perStrand : index) * step),
      strip: index < top ? strip : undefined,
      flanked: strandOf(index) < strandOf(top),
    }));
  }

  /**
   * @param {Point} corner
   * @returns {Box}
   */
  cardBox({ x, y }) {
    return { x, y, width: this.cardWidth, height: this.cardHeight };
  }

  /**
   * The box around a pile's cards.
   * @param {string} pile
   * @param {number} count
   * @returns {Box}
   */
  pileBox(pile, count) {
    const { x, y } = this.origins[pile];
    const fans = count > 1 && (isColumn(pile) || pile === "waste");
    const top = fans ? this.spots(pile, count)[count - 1] : { x, y };
    return { x, y, width: top.x - x + this.cardWidth, height: top.y - y + this.cardHeight };
  }

  /**
   * Where a dropped card counts as on a pile: for a column, all the way down.
   * @param {string} pile
   * @param {number} count
   */
  dropZone(pile, count) {
    const box = this.pileBox(pile, count);
    return isColumn(pile) ? { ...box, height: this.#bottom - box.y } : box;
  }
}
