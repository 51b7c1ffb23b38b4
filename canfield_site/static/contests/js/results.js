/** The parts of a result that races and cups show alike. The podium needs css/lobby.css. */

import { el, find, icon } from "../../game/js/lib/dom.js";
import { format, gettext } from "../../game/js/lib/i18n.js";
import { formatTime } from "../../game/js/lib/time.js";

const PODIUM_PLACES = [1, 2, 3];

/**
 * Why a result has no place, or null if it has one.
 * @param {{status: string}} result
 */
export function whyUnplaced({ status }) {
  if (status === "accepted") return null;
  return status === "held" ? gettext("Held for review") : gettext("Does not count");
}

/**
 * @param {{id: number, name: string, place: number, home: number, reserve: number, time_ms: number | null, status: string}} racer
 * @param {number | undefined} you
 * @param {string} note for one who has no time
 * @returns {import("./progress.js").Runner}
 */
export const runnerOf = (racer, you, note) => ({
  ...racer,
  kind: racer.id === you ? "you" : "rival",
  note: whyUnplaced(racer) ?? (racer.time_ms === null ? note : formatTime(racer.time_ms)),
  done: racer.time_ms !== null && !whyUnplaced(racer),
});

/** @type {(name: string, href: string) => HTMLElement} */
export function replayLink(name, href) {
  const label = format(gettext("Replay of %(name)s"), { name });
  return el("a", { class: "button quiet small icon-only", href, "aria-label": label, title: label }, icon("resume"));
}

/**
 * All who share a place stand on its step.
 * @param {{place: number, name: string, note: string}[]} placed
 */
export function showPodium(placed) {
  const steps = PODIUM_PLACES.flatMap((place) => {
    const people = placed.filter((one) => one.place === place);
    const names = people.flatMap(({ name, note }) => [el("strong", {}, name), el("span", { class: "muted" }, note)]);
    const block = el("span", { class: "step-block" }, place);
    return people.length ? [el("div", { class: "step", "data-place": place }, place === 1 && icon("trophy"), ...names, block)] : [];
  });
  find("#podium").replaceChildren(...steps);
}
