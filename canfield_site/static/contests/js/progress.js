/** How far players have come, as bars or as dots on one track. Contests, the live daily and ghosts all use these. */

import { el, setText } from "../../game/js/lib/dom.js";
import { format, gettext } from "../../game/js/lib/i18n.js";
import { CLASSIC, PACK_SIZE } from "../../game/js/rules/rules.js";

/**
 * @typedef {object} Runner
 * @property {number | string} id
 * @property {string} name
 * @property {number} home cards on the foundations
 * @property {number} reserve cards left in the reserve
 * @property {"you" | "friend" | "ghost" | "rival"} kind
 * @property {number} [place]
 * @property {string} [note] a time, say
 * @property {boolean} [done]
 */

/**
 * Keeps an element for each item from one showing to the next, so that it can glide and keep the focus.
 * @template {{id: number | string}} Item
 * @param {HTMLElement} parent
 * @param {() => {element: HTMLElement, show: (item: Item) => void}} make
 * @returns {(items: Item[]) => void}
 */
export function keyedList(parent, make) {
  /** @type {Map<number | string, ReturnType<typeof make>>} */
  let known = new Map();
  return (items) => {
    const parts = new Map(items.map(({ id }) => [id, known.get(id) ?? make()]));
    for (const [id, { element }] of known) if (!parts.has(id)) element.remove();
    known = parts;
    [...parts.values()].forEach(({ element, show }, index) => {
      show(items[index]);
      if (parent.children[index] !== element) parent.insertBefore(element, parent.children[index] ?? null);
    });
  };
}

/**
 * @param {string} name
 * @param {number} most
 */
function gauge(name, most) {
  const number = el("span");
  const element = el("span", { class: `gauge ${name}` }, el("span", { class: "gauge-bar" }), number);
  const show = (/** @type {number} */ count) => {
    element.style.setProperty("--share", String(count / most));
    setText(number, count);
  };
  return { element, show };
}

function barRow() {
  const [place, name, note] = ["place", "name", "note"].map((part) => el("span", { class: `runner-${part}` }));
  const [home, reserve] = [gauge("home", PACK_SIZE), gauge("reserve", CLASSIC.reserve)];
  const gauges = el("span", { class: "gauges", role: "img" }, home.element, reserve.element);
  const element = el("li", { class: "runner" }, place, name, note, gauges);
  const show = (/** @type {Runner} */ runner) => {
    element.dataset.kind = runner.kind;
    element.classList.toggle("done", Boolean(runner.done));
    setText(place, runner.place ?? "");
    setText(name, runner.name);
    setText(note, runner.note ?? "");
    home.show(runner.home);
    reserve.show(runner.reserve);
    const counts = { home: runner.home, reserve: runner.reserve };
    gauges.ariaLabel = format(gettext("Cards home: %(home)s. Reserve left: %(reserve)s."), counts);
  };
  return { element, show };
}

/** A row for each runner, with a bar for the cards home and one for the reserve. */
export function progressBars() {
  const list = el("ol", { class: "runners" });
  const captions = [gettext("Cards home"), gettext("Reserve")].map((caption) => el("span", {}, caption));
  const element = el("div", { class: "progress-bars" }, list, el("div", { class: "gauges", "aria-hidden": true }, ...captions));
  return { element, show: keyedList(list, barRow) };
}

/** A thin bar of cards home for each of two runners, for where a phone has no room for more. */
export function progressPair() {
  const element = el("span", { class: "pair", "aria-hidden": true });
  const line = () => {
    const [name, home] = [el("span", { class: "runner-name" }), gauge("home", PACK_SIZE)];
    const element = el("span", { class: "pair-line" }, name, home.element);
    const show = (/** @type {Runner} */ runner) => {
      element.dataset.kind = runner.kind;
      setText(name, runner.kind === "you" ? gettext("You") : runner.name);
      home.show(runner.home);
    };
    return { element, show };
  };
  const showLines = keyedList(element, line);
  /** The player stays on top, whoever leads. */
  const show = (/** @type {Runner[]} */ runners) =>
    showLines(runners.toSorted((one, other) => Number(other.kind === "you") - Number(one.kind === "you")));
  return { element, show };
}

/** All runners on one line, for where a phone has no room for more. */
export function progressTrack() {
  const element = el("span", { class: "track", "aria-hidden": true });
  const dot = () => {
    const element = el("span", { class: "track-dot" });
    const show = (/** @type {Runner} */ { kind, home }) => {
      element.dataset.kind = kind;
      element.style.setProperty("--share", String(home / PACK_SIZE));
    };
    return { element, show };
  };
  return { element, show: keyedList(element, dot) };
}
