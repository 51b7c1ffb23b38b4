/** The podium and the result of a room's last race. */

import { el, find, icon } from "../../game/js/lib/dom.js";
import { format, gettext, ngettext } from "../../game/js/lib/i18n.js";
import { formatTime } from "../../game/js/lib/time.js";
import { whyEnded } from "./explanations.js";
import { whyUnplaced } from "./state.js";

/** @import { Racer, Room } from "./state.js" */

const STEPS = 3;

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
  find("#podium").replaceChildren(...placed.slice(0, STEPS).map(step));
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

/** @param {Racer} racer */
function outcome({ time_ms: ms, home: count }) {
  return ms === null ? format(ngettext("%(count)s card", "%(count)s cards", count), { count }) : formatTime(ms);
}

/** @param {Racer} racer */
function step(racer) {
  return el(
    "div",
    { class: "step", "data-place": racer.place },
    racer.place === 1 && icon("trophy"),
    el("strong", {}, racer.name),
    el("span", { class: "muted" }, outcome(racer)),
    el("span", { class: "step-block" }, racer.place),
  );
}

/**
 * @param {Racer} racer
 * @param {number} you
 */
function row(racer, you) {
  const label = format(gettext("Replay of %(name)s"), { name: racer.name });
  const link = { class: "button quiet small icon-only", href: racer.replay, "aria-label": label, title: label };
  return el(
    "tr",
    { class: racer.id === you && "you" },
    el("td", { class: "num" }, whyUnplaced(racer) ? "–" : racer.place),
    el("th", { scope: "row" }, racer.name),
    el("td", { class: whyUnplaced(racer) ? "num unplaced" : "num" }, whyUnplaced(racer) ?? outcome(racer)),
    el("td", { class: "num" }, `+${racer.points}`),
    el("td", {}, racer.replay && el("a", link, icon("resume"))),
  );
}
