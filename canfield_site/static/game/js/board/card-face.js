/** Puts a card's face together from the drawings in art/cards.svg, on a canvas of 100 by 140. */

import { svg } from "../lib/dom.js";
import { isRed } from "../rules/cards.js";
import { staticUrl } from "../static-url.js";
import { rankIndex } from "./names.js";

const ART = staticUrl("game/art/cards.svg");

const [LEFT, MIDDLE, RIGHT] = [27, 50, 73];

/** @type {(xs: number[], ys: number[]) => number[][]} */
const grid = (xs, ys) => xs.flatMap((x) => ys.map((y) => [x, y]));
const sides = (/** @type {number[]} */ ...ys) => grid([LEFT, RIGHT], ys);
const middle = (/** @type {number[]} */ ...ys) => grid([MIDDLE], ys);

/** @type {Record<string, number[][]>} the centre of each pip */
const PIPS = {
  2: middle(58, 112),
  3: middle(53, 85, 117),
  4: sides(56, 114),
  5: [...sides(56, 114), ...middle(85)],
  6: sides(53, 85, 117),
  7: [...sides(53, 85, 117), ...middle(69)],
  8: [...sides(53, 85, 117), ...middle(69, 101)],
  9: [...sides(49, 73, 97, 121), ...middle(85)],
  T: [...sides(49, 73, 97, 121), ...middle(61, 109)],
};
const PIP_SIZES = { few: 26, some: 22, many: 19 };
const BODY_MIDDLE = 85;

/**
 * @param {string} id
 * @param {Record<string, string>} attributes
 */
const drawing = (id, attributes = {}) => svg("use", { href: `${ART}#${id}`, ...attributes });

/**
 * @param {string} suit
 * @param {number[]} centre
 * @param {number} size
 * @param {boolean} upsideDown
 */
function pip(suit, [x, y], size, upsideDown = false) {
  return drawing(`suit-${suit}`, { transform: `translate(${x} ${y}) scale(${((upsideDown ? -1 : 1) * size) / 20})` });
}

/**
 * @param {string} card
 * @param {boolean} small whether a count of pips would be too fine to see
 */
function body([rank, suit], small) {
  const sidePip = svg("g", { class: "side-pip" }, pip(suit, [14, 43], 14));
  if ("JQK".includes(rank)) return [drawing(`court-${rank}`), sidePip];
  if (rank === "A" && !small) return [drawing("wreath"), pip(suit, [MIDDLE, BODY_MIDDLE], 46), sidePip];
  if (small) return [pip(suit, [55, 93], 62), sidePip];
  const centres = PIPS[rank];
  const size = centres.length > 8 ? PIP_SIZES.many : centres.length > 5 ? PIP_SIZES.some : PIP_SIZES.few;
  const pips = centres.map((centre) => pip(suit, centre, size, centre[1] > BODY_MIDDLE));
  // In the waste's fan only the left edge shows, and that must tell the suit.
  return centres.length < 4 ? [...pips, sidePip] : pips;
}

/**
 * @param {string} card
 * @param {boolean} small
 */
export function cardFace(card, small) {
  const index = svg(
    "g",
    { class: "index" },
    drawing(`rank-${rankIndex(card[0])}`, { class: "rank" }),
    svg("g", { class: "index-suit" }, pip(card[1], [83, 18], 23)),
  );
  const classes = `face suit-${card[1]} ${isRed(card) ? "red" : "black"}`;
  return svg("svg", { class: classes, viewBox: "0 0 100 140" }, drawing("band", { class: "band" }), ...body(card, small), index);
}

/**
 * What an empty foundation shows.
 * @param {string} rank
 * @param {string} suit
 */
export function foundationMark(rank, suit) {
  const shift = rank === "T" ? 13 : 22;
  const index = drawing(`rank-${rankIndex(rank)}`, { class: "rank", transform: `translate(${shift} 19) scale(1.7)` });
  return svg("svg", { class: "mark", viewBox: "0 0 100 140", "aria-hidden": true }, index, pip(suit, [MIDDLE, 99], 32));
}
