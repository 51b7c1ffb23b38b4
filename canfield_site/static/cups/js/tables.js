/** A cup's standings, a round's results and the podium. */

import { replayLink, showPodium, whyUnplaced } from "../../contests/js/results.js";
import { el } from "../../game/js/lib/dom.js";
import { gettext } from "../../game/js/lib/i18n.js";
import { pointCount, timeOrCards } from "../../game/js/lib/words.js";

/** @import { Cup, Result, Standing } from "./state.js" */

/** @type {(heads: string[], rows: HTMLElement[]) => HTMLElement} */
function table([place, player, ...rest], rows) {
  const heads = [el("th", { class: "num", "aria-label": place }, "#"), el("th", {}, player), ...rest.map((head) => el("th", { class: "num" }, head))];
  return el("table", { class: "cup-table" }, el("thead", {}, el("tr", {}, ...heads, el("td"))), el("tbody", {}, ...rows));
}

/** @type {(isOwn: boolean, place: number | string, name: string, figures: (number | string)[], action: HTMLElement | null) => HTMLElement} */
function row(isOwn, place, name, figures, action) {
  const cells = figures.map((figure) => el("td", { class: "num" }, figure));
  return el("tr", { class: isOwn && "you" }, el("td", { class: "num" }, place), el("th", { scope: "row" }, el("bdi", {}, name)), ...cells, el("td", {}, action));
}

/**
 * Until a round has been scored it is the list of entrants.
 * @param {Cup} cup
 * @param {(standing: Standing) => HTMLElement | null} action
 */
export function standingsTable({ standings, results, you }, action = () => null) {
  const isScored = results.length > 0;
  const listed = you && standings.every(({ player }) => player !== you.player) ? [...standings, you] : standings;
  const rows = listed.map((one, index) =>
    row(one.player === you?.player, isScored ? one.rank : one === you ? "" : index + 1, one.name, isScored ? [one.points] : [], action(one)),
  );
  return table([gettext("Place"), gettext("Player"), ...(isScored ? [gettext("Points")] : [])], rows);
}

/** @type {(results: Result[], you: Standing | null) => HTMLElement} */
export function resultsTable(results, you) {
  const rows = results.map((result) => {
    const { player, place, name, played, run } = result;
    const how = whyUnplaced(result) ?? (played ? timeOrCards(result) : gettext("Did not play"));
    return row(player === you?.player, place ?? "–", name, [how, `+${result.points}`], run ? replayLink(name, `/replay/${run}/`) : null);
  });
  return table([gettext("Place"), gettext("Player"), gettext("Result"), gettext("Points")], rows);
}

/** @param {Cup} cup */
export function showCupPodium({ standings, results }) {
  const played = new Set(results.flatMap(({ rows }) => rows.filter(({ run }) => run).map(({ player }) => player)));
  showPodium(standings.filter(({ player }) => played.has(player)).map((one) => ({ place: one.rank, name: one.name, note: pointCount(one.points) })));
}
