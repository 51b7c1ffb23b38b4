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
const COLUMN_STEP = 0.35;
/** The top edge of a card, down to the foot of its index. */
export const INDEX_HEIGHT = 0.34;
/** A rank with its suit beside it. */
const INDEX_WIDTH = 0.54;
/** How much larger an index is in large print. board.css has the same number. */
export const LARGE_INDEX = 1.3;
const WASTE_STEP = 0.36;
/** How far the foundations' tray reaches beyond its cards. */
const TRAY_RIM = 0.07;
const TOP = 0.12;
const SECOND_ROW = TOP + CARD_HEIGHT + 0.24;
const MARGIN = 0.12;
/** Under the stock and the reserve, for their counts. */
const CAPTION = 0.24;
const RAIL_GAP = 0.13;

const WIDEST_CARD_PX = 150;
/** Narrower cards show one large suit in place of their pips. */
export const SMALL_CARD_PX = 76;
const FINGER_STEP_PX = 29;
const READABLE_STEP_PX = 14;
/** A longer column makes the table crowded. Few games see one. */
export const LONG_COLUMN = 24;
/** The gap that a crowded table leaves for such a column's second strand, where it has no height to give. */
const CROWDED_GAP = 0.32;

/**
 * Where stock, waste and reserve lie. `rail` is the width that they take beside the columns, and `height` the least
 * that the table needs. All but `wide`, which is for a mouse, have the stock in a bottom corner, under the thumb.
 */
const SHAPES = {
  /** In a row under the columns. */
  tall: { rail: 0, gap: 0.1, widestGap: 0.4, height: 8.1, wasteStep: WASTE_STEP },
  /** Above one another, beside the columns. */
  narrow: { rail: 1.58, gap: 0.06, widestGap: 0.6, height: 5.4, wasteStep: 0.29 },
  /** Stock and waste side by side, under the reserve. */
  low: { rail: 2.16 + 2 * WASTE_STEP, gap: 0.45, widestGap: 0.72, height: 5.2, wasteStep: WASTE_STEP },
  /** Stock and waste side by side, above the reserve. */
  wide: { rail: 2.16 + 2 * WASTE_STEP, gap: 0.14, widestGap: 0.36, height: 5.7, wasteStep: WASTE_STEP },
};

/** @type {(a: Box, b: Box) => number} the area that they share */
export function overlap(a, b) {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(width, 0) * Math.max(height, 0);
}

/**
 * The shape with the largest cards, and the gaps that go with them.
 * @param {number} width
 * @param {number} height
 * @param {boolean} crowded
 */
function fit(width, height, crowded) {
  const isLow = height < SMALL_CARD_PX * SHAPES.wide.height;
  /** @type {(keyof typeof SHAPES)[]} */
  const names = height > width * 0.95 ? ["tall", "narrow"] : isLow ? ["low", "narrow"] : ["wide"];
  const fits = names.map((name) => {
    const shape = name === "tall" && crowded ? { ...SHAPES.tall, gap: CROWDED_GAP } : SHAPES[name];
    const beside = shape.rail && shape.rail + RAIL_GAP + shape.gap;
    const across = MARGIN + beside + 4 + 3 * shape.gap + Math.max(shape.gap, MARGIN);
    const card = Math.min(width / across, height / shape.height, WIDEST_CARD_PX);
    // Spare width goes to the five gaps around the columns, which a very long column spreads into.
    return { ...shape, name, card, gap: Math.min(shape.gap + (width / card - across) / 5, shape.widestGap) };
  });
  return fits.reduce((best, next) => (next.card > best.card ? next : best));
}

/**
 * The corners of stock, waste and reserve, within the room that they share, with the stock on the left.
 * @param {keyof typeof SHAPES} shape
 * @param {{width: number, fan: number, lastRow: number}} room `fan` is the waste's width
 * @returns {Record<string, [x: number, y: number]>}
 */
function handCorners(shape, { width, fan, lastRow }) {
  if (shape === "wide") return { stock: [0, TOP], waste: [1.16, TOP], reserve: [0, SECOND_ROW] };
  if (shape === "tall") return { stock: [0, lastRow], waste: [1.14, lastRow], reserve: [width - 1, lastRow] };
  const middle = (width - 1) / 2;
  if (shape === "low") return { stock: [0, lastRow], waste: [1.16, lastRow], reserve: [middle, TOP + 0.6] };
  const wasteRow = lastRow - CARD_HEIGHT - 0.16;
  const reserveRow = Math.min(SECOND_ROW, wasteRow - CARD_HEIGHT - CAPTION - 0.2);
  return { stock: [middle, lastRow], waste: [(width - fan) / 2, wasteRow], reserve: [middle, reserveRow] };
}

export class Layout {
  /** @type {Record<string, Point>} the top left corner of each pile */
  origins = {};
  #bottom;
  #spread;
  #wasteStep;

  /**
   * @param {{width: number, height: number}} size
   * @param {string[]} foundations their names, from left to right
   * @param {{stockOnRight?: boolean, largePrint?: unknown, crowded?: boolean}} options
   */
  constructor({ width, height }, foundations, { stockOnRight, largePrint, crowded = false }, rules = CLASSIC) {
    this.rules = rules;
    this.crowded = crowded;
    const { name, card, rail, gap, wasteStep } = fit(width, height, crowded);
    const unit = (this.cardWidth = Math.max(Math.floor(card), 1));
    this.cardHeight = Math.round(unit * CARD_HEIGHT);
    this.columnStep = COLUMN_STEP * (largePrint ? LARGE_INDEX : 1) * unit;
    /** Where the stock lies, for notes to keep clear of it. */
    this.hand = name === "tall" ? "below" : name === "wide" ? "above" : stockOnRight ? "right" : "left";
    const lastRow = height / unit - CAPTION - CARD_HEIGHT;
    this.#spread = (gap - 0.05) * unit;
    this.#bottom = rail ? height - MARGIN * unit : (lastRow - 0.14) * unit;
    this.#wasteStep = Math.floor(wasteStep * unit);

    const tableau = 4 + 3 * gap;
    const beside = rail && rail + gap + RAIL_GAP;
    const spare = width / unit - beside - tableau;
    const left = stockOnRight && rail ? spare / 2 : Math.min(spare / 2, Math.max(spare - gap, MARGIN));
    const tableauLeft = stockOnRight ? left : left + beside;
    /** @type {(x: number, y: number) => Point} */
    const at = (x, y) => ({ x: Math.round(x * unit), y: Math.round(y * unit) });

    const room = { width: rail || tableau, fan: 1 + 2 * wasteStep, lastRow };
    for (const [pile, [x, y]] of Object.entries(handCorners(name, room))) {
      const mirrored = left + beside + tableau - x - (pile === "waste" ? room.fan : 1);
      this.origins[pile] = at(stockOnRight ? mirrored : left + x, y);
    }
    foundations.forEach((foundation, index) => {
      const x = tableauLeft + index * (1 + gap);
      this.origins[foundation] = at(x, TOP);
      this.origins[`column-${index + 1}`] = at(x, SECOND_ROW);
    });
    const size = at(tableau + 2 * TRAY_RIM, CARD_HEIGHT + 2 * TRAY_RIM);
    /** @type {Box} what the foundations lie in, which sets them apart from the columns */
    this.tray = { ...at(tableauLeft - TRAY_RIM, TOP - TRAY_RIM), width: size.x, height: size.y };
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
    const underTheFan = Math.max(count - this.rules.draw, 0);
    return indices.map((index) => ({
      x: x + Math.max(index - underTheFan, 0) * this.#wasteStep,
      y,
      // A rank must fit the edge that shows of a covered card, also in large print.
      strip: index < count - 1 ? this.#wasteStep * 1.1 : undefined,
    }));
  }

  /**
   * @param {Point} origin
   * @param {number[]} indices
   */
  #columnSpots({ x, y }, indices) {
    const room = Math.max(this.#bottom - y - this.cardHeight, 0);
    const widestStep = Math.max(this.columnStep, Math.min(FINGER_STEP_PX, this.cardWidth / 2));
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
