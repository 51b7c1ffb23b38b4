/** The accuracy of a player's reviewed games over time, for their statistics. */

import { el, figure, loadStyles, svg } from "../../game/js/lib/dom.js";
import { getJson } from "../../game/js/lib/http.js";
import { format, gettext } from "../../game/js/lib/i18n.js";
import { staticUrl } from "../../game/js/static-url.js";

/** @typedef {{accuracy: number, hinted: boolean}} Reviewed */
/** @typedef {{rules: string, games: Reviewed[], average: number | null, earlier_average: number | null}} Trend */

const CHART = { width: 320, height: 90, left: 42, margin: 7 };

/** @param {HTMLElement} place */
export async function showAccuracy(place) {
  const [{ trends }] = await Promise.all([getJson("/api/accuracy/"), loadStyles(staticUrl("coach/css/accuracy.css"))]);
  const empty = [el("h3", {}, gettext("Accuracy")), el("p", { class: "muted" }, gettext("Choose Analyse game after a game to see your accuracy here."))];
  place.replaceChildren(el("section", { class: "accuracy" }, ...(trends.length ? trends.flatMap(trendView) : empty)));
}

/** @param {Trend} trend */
function trendView({ rules, games, average, earlier_average: earlier }) {
  return [
    el("h3", {}, rules === "classic" ? gettext("Accuracy") : gettext("Accuracy in draw one")),
    average !== null &&
      el("dl", { class: "figures" }, figure(gettext("Last 10 games"), `${average}%`), earlier !== null && figure(gettext("The 10 before"), `${earlier}%`)),
    chart(games),
    el("p", { class: "muted" }, gettext("A dot is a game that you had analysed. A ring had hints, and is in no average.")),
  ];
}

/** @param {Reviewed[]} games oldest first */
function chart(games) {
  const { width, height, left, margin } = CHART;
  const y = (/** @type {number} */ accuracy) => height - margin - (accuracy / 100) * (height - 2 * margin);
  const placed = games.map((game, index) => ({ ...game, x: left + ((index + 0.5) / games.length) * (width - left) }));
  const grid = [0, 50, 100].flatMap((line) => [
    svg("line", { x1: left, x2: width, y1: y(line), y2: y(line) }),
    svg("text", { x: left - 6, y: y(line) }, `${line}%`),
  ]);
  const figures = games.map(({ accuracy, hinted }) => `${accuracy}%${hinted ? ` (${gettext("with a hint")})` : ""}`).join(", ");
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": format(gettext("Your accuracy, oldest game first: %(figures)s"), { figures }) },
    ...grid,
    svg("polyline", { points: placed.flatMap(({ x, accuracy, hinted }) => (hinted ? [] : `${x},${y(accuracy)}`)).join(" ") }),
    ...placed.map(({ x, accuracy, hinted }) => svg("circle", { cx: x, cy: y(accuracy), r: 3.2, class: hinted && "with-hints" }, svg("title", {}, `${accuracy}%`))),
  );
}
