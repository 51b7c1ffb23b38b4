import { svg } from "./dom.js";

/** @typedef {{value: number, title: string, kind?: string | false, offLine?: boolean}} Dot its `kind` is its class */

const [WIDTH, HEIGHT, LEFT, MARGIN] = [320, 110, 42, 7];

/**
 * A dot for each game, and a line through them. It needs leaderboard/css/charts.css.
 * @param {Dot[]} dots oldest first
 * @param {{grid: number[], write: (value: number) => string, label: string}} scale the grid rises from 0, and a dot
 *   above it sits on its top line
 */
export function dotChart(dots, { grid, write, label }) {
  const y = (/** @type {number} */ value) => HEIGHT - MARGIN - Math.min(value / Math.max(...grid), 1) * (HEIGHT - 2 * MARGIN);
  const placed = dots.map((dot, index) => ({ ...dot, x: LEFT + ((index + 0.5) / dots.length) * (WIDTH - LEFT) }));
  return svg(
    "svg",
    { class: "dot-chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    ...grid.map((value) => svg("line", { x1: LEFT, x2: WIDTH, y1: y(value), y2: y(value) })),
    ...grid.map((value) => svg("text", { x: LEFT - 6, y: y(value) }, write(value))),
    svg("polyline", { points: placed.flatMap(({ x, value, offLine }) => (offLine ? [] : `${x},${y(value)}`)).join(" ") }),
    ...placed.map(({ x, value, kind, title }) => svg("circle", { cx: x, cy: y(value), r: 3.2, class: kind }, svg("title", {}, title))),
  );
}
