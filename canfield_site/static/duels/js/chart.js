/** Both players' cards home over the time of a duel. */

import { dataTable, el, svg } from "../../game/js/lib/dom.js";
import { gettext } from "../../game/js/lib/i18n.js";
import { formatClock } from "../../game/js/lib/time.js";
import { PACK_SIZE } from "../../game/js/rules/rules.js";

/** @import { Trace } from "./duel.js" */
/** @typedef {{side: "you" | "opponent", name: string, trace: Trace, untilMs: number}} Line */

const [WIDTH, HEIGHT] = [320, 150];
const PLOT = { left: 22, right: WIDTH - 14, top: 8, bottom: HEIGHT - 20 };
const CARD_STEPS = [2, 5, 10, PACK_SIZE / 4];
const TIME_STEPS_MS = [5000, 15_000, 30_000, 60_000];
const MOST_TIME_STEPS = 6;

/** @type {(trace: Trace, ms: number) => number} */
const homeAt = (trace, ms) => trace.findLast(([at]) => at <= ms)?.[1] ?? 0;

/**
 * Round times from 0 to `ms` or just past it.
 * @param {number} ms
 */
function timeMarks(ms) {
  const step = TIME_STEPS_MS.find((each) => ms <= each * MOST_TIME_STEPS) ?? Math.ceil(ms / MOST_TIME_STEPS);
  return Array.from({ length: Math.max(Math.ceil(ms / step), 1) + 1 }, (_, index) => index * step);
}

/** @param {Line[]} lines */
export function progressChart(lines) {
  const marks = timeMarks(Math.max(...lines.map(({ untilMs }) => untilMs)));
  const legend = lines.map(({ side, name }) => el("span", { "data-side": side }, name));
  return el(
    "figure",
    { class: "duel-chart" },
    el("figcaption", {}, el("b", {}, gettext("Cards home")), ...legend),
    drawing(lines, marks),
    el("details", {}, el("summary", {}, gettext("Show as a table")), table(lines, marks)),
  );
}

/** @type {(lines: Line[], marks: number[]) => SVGElement} */
function drawing(lines, marks) {
  const { left, right, top, bottom } = PLOT;
  const most = Math.max(...lines.map(({ trace, untilMs }) => homeAt(trace, untilMs)));
  const cardStep = CARD_STEPS.find((step) => most <= step * 4) ?? PACK_SIZE;
  const x = (/** @type {number} */ ms) => left + (ms / Math.max(...marks)) * (right - left);
  const y = (/** @type {number} */ cards) => bottom - (cards / (cardStep * 4)) * (bottom - top);
  const steps = (/** @type {Line} */ { side, trace, untilMs }) => {
    const rises = trace.map(([ms, home], index) => (index ? `H${x(ms)}V${y(home)}` : `M${x(ms)} ${y(home)}`));
    const end = svg("circle", { cx: x(untilMs), cy: y(homeAt(trace, untilMs)), r: 3.2 });
    return svg("g", { "data-side": side }, svg("path", { d: `${rises.join("")}H${x(untilMs)}` }), end);
  };
  const label = gettext("A chart of the cards home over time. The table below has the same numbers.");
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    ...[0, 1, 2, 3, 4].map((line) => line * cardStep).flatMap((cards) => [
      svg("line", { x1: left, x2: right, y1: y(cards), y2: y(cards) }),
      svg("text", { x: left - 6, y: y(cards), "text-anchor": "end" }, cards),
    ]),
    ...marks.map((ms) => svg("text", { x: x(ms), y: HEIGHT - 7, "text-anchor": "middle" }, formatClock(ms))),
    ...lines.toReversed().map(steps),
  );
}

/** @type {(lines: Line[], marks: number[]) => HTMLElement} */
function table(lines, marks) {
  const heads = lines.map(({ name }) => el("th", { class: "num" }, name));
  const rows = marks.slice(1).map((ms) => [
    el("th", { scope: "row" }, formatClock(ms)),
    ...lines.map(({ trace }) => el("td", { class: "num" }, homeAt(trace, ms))),
  ]);
  return dataTable({}, [gettext("Time"), ...heads], rows);
}
