/** Paints the top of a board from the standings that the server pushes, as the `board_rows` tag writes it. */

import { el, find } from "../../game/js/lib/dom.js";
import { gettext } from "../../game/js/lib/i18n.js";
import { formatTime } from "../../game/js/lib/time.js";

/** @typedef {{rank: number, name: string, time_ms: number, moves: number, tries: number, guest: boolean, player: number}} Row */

/**
 * @param {Row} row
 * @param {boolean} isOwn
 */
function rowElement({ rank, name, time_ms, moves, tries, guest, player }, isOwn) {
  return el(
    "tr",
    { class: isOwn && "you", "data-rank": rank, "data-player": player },
    el("td", { class: "rank" }, el("span", {}, rank)),
    el(
      "th",
      { scope: "row" },
      el("bdi", {}, name),
      guest && " ",
      guest && el("span", { class: "badge" }, gettext("guest")),
      isOwn && el("span", { class: "visually-hidden" }, ` (${gettext("You")})`),
    ),
    el("td", { class: "num time" }, formatTime(time_ms)),
    el("td", { class: "num minor" }, moves),
    el("td", { class: "num minor" }, tries),
  );
}

/**
 * The viewer's own neighbourhood below the top stays until the page fetches it again.
 * @param {Row[]} top
 * @param {number} total
 * @param {number | null} ownPlayer
 */
export function paintTop(top, total, ownPlayer) {
  const body = find("#ranking tbody", HTMLTableSectionElement);
  const shown = new Set([...body.rows].map((row) => Number(row.dataset.player)));
  const inTop = new Set(top.map(({ player }) => player));
  const below = [...body.rows].filter(({ dataset }) => {
    const rank = Number(dataset.rank);
    return rank > top.length && total > top.length && !inTop.has(Number(dataset.player));
  });
  const painted = top.map((row) => {
    const element = rowElement(row, row.player === ownPlayer);
    element.classList.toggle("arrived", !shown.has(row.player));
    return element;
  });
  body.replaceChildren(...painted, ...below);
  find("#ranking").hidden = top.length === 0;
  document.querySelector("#nobody")?.toggleAttribute("hidden", top.length > 0);
}
