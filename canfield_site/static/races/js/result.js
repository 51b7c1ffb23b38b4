/** The podium and the result of a room's last race. */

import { replayLink, showPodium, whyUnplaced } from "../../contests/js/results.js";
import { el, find } from "../../game/js/lib/dom.js";
import { format, gettext } from "../../game/js/lib/i18n.js";
import { timeOrCards } from "../../game/js/lib/words.js";
import { whyEnded } from "./explanations.js";

/** @import { Racer, Room } from "./state.js" */

let shown = "";

/** @param {Room} room */
export function showResult({ race, you }) {
  find("#result").hidden = find("#result-table").hidden = !race?.ended;
  const content = JSON.stringify([race, you]);
  if (!race?.ended || content === shown) return;
  shown = content;
  const placed = race.racers.filter((racer) => !whyUnplaced(racer));
  find("#result-title").textContent = headline(placed, you);
  find("#result-reason").textContent = whyEnded(race);
  find("#result-number").textContent = format(gettext("Race %(number)s"), { number: race.number });
  showPodium(placed.map((racer) => ({ ...racer, note: timeOrCards(racer) })));
  find("#result-table tbody").replaceChildren(...race.racers.map((racer) => row(racer, you)));
}

/**
 * @param {Racer[]} racers
 * @param {number} you
 */
function headline(racers, you) {
  const winners = racers.filter(({ place }) => place === 1);
  if (!winners.length) return gettext("No winner");
  if (winners.length !== 1) return gettext("It’s a tie");
  return winners[0].id === you ? gettext("You won the race!") : format(gettext("%(name)s wins"), { name: winners[0].name });
}

/**
 * @param {Racer} racer
 * @param {number} you
 */
function row(racer, you) {
  return el(
    "tr",
    { class: racer.id === you && "you" },
    el("td", { class: "num" }, whyUnplaced(racer) ? "–" : racer.place),
    el("th", { scope: "row" }, racer.name),
    el("td", { class: whyUnplaced(racer) ? "num unplaced" : "num" }, whyUnplaced(racer) ?? timeOrCards(racer)),
    el("td", { class: "num" }, `+${racer.points}`),
    el("td", {}, racer.replay && replayLink(racer.name, racer.replay)),
  );
}
