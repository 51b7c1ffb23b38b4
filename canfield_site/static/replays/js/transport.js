/** The buttons, slider and keys that drive a playback. It needs css/transport.css. */

import { el, icon, iconButton, setText } from "../../game/js/lib/dom.js";
import { format, formatNumber, gettext, pgettext } from "../../game/js/lib/i18n.js";
import "../../game/js/lib/press-guard.js";
import { formatClock, formatTime } from "../../game/js/lib/time.js";
import { isShortcut } from "../../game/js/table/keyboard.js";

/** @import { Playback } from "./playback.js" */

const SPEEDS = [0.5, 1, 2, 4, 8];

/**
 * @param {Playback} playback
 * @param {{describe: (index: number) => string, signal?: AbortSignal, timed?: boolean}} options
 *   `describe` words the action that comes next, for screen readers; `signal` lets go of the keys; unless the moves
 *   were `timed`, a count takes the clock's place
 */
export function transport(playback, { describe, signal, timed = true }) {
  const log = el("div", { class: "visually-hidden", role: "status" });
  const first = () => playback.seek(0);
  const back = () => playback.seek(playback.index - 1);
  const toggle = () => (playback.playing ? playback.pause() : playback.play());
  const last = () => playback.seek(playback.length);
  const forward = () => {
    if (playback.index < playback.length) log.textContent = describe(playback.index);
    playback.seek(playback.index + 1);
  };

  const playButton = el("button", { class: "button primary icon-only", onclick: toggle });
  const steps = [iconButton("left", gettext("Step back"), back), iconButton("right", gettext("Step forward"), forward)];
  for (const step of steps) step.toggleAttribute("data-repeats");
  const buttons = [
    iconButton("first", gettext("To the start"), first),
    steps[0],
    playButton,
    steps[1],
    iconButton("last", gettext("To the end"), last),
  ];
  const slider = el("input", { type: "range", max: playback.length, "aria-label": gettext("Position in the game") });
  slider.addEventListener("input", () => playback.seek(slider.valueAsNumber));
  const speeds = SPEEDS.map((speed) => el("option", { value: speed, selected: speed === playback.speed }, `${formatNumber(speed)}×`));
  const speed = el("select", { "aria-label": gettext("Speed") }, ...speeds);
  speed.addEventListener("change", () => (playback.speed = Number(speed.value)));
  const clock = el("span", { class: "transport-clock" });
  const skip = el("span", { class: "transport-skip", role: "status" });

  function show() {
    const { index, length, playing } = playback;
    const label = playing ? gettext("Pause") : pgettext("a replay", "Play");
    if (playButton.ariaLabel !== label) {
      playButton.ariaLabel = playButton.title = label;
      playButton.replaceChildren(icon(playing ? "pause" : "resume"));
    }
    slider.valueAsNumber = index;
    slider.ariaValueText = format(gettext("Step %(index)s of %(length)s"), { index, length });
    clock.textContent = timed ? formatTime(playback.clockMs) : `${index}/${length}`;
    const { skippedMs } = playback;
    setText(skip, skippedMs ? format(gettext("Skipped a break of %(time)s"), { time: formatClock(skippedMs) }) : "");
  }
  playback.on("change", show);
  show();

  /** @type {Record<string, () => void>} */
  const keys = { " ": toggle, ArrowLeft: back, ArrowRight: forward, Home: first, End: last };
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
    if (!keys[event.key] || pressesButton || !isShortcut(event)) return;
    event.preventDefault();
    keys[event.key]();
  };
  document.addEventListener("keydown", onKey, { signal });

  return el("div", { class: "transport" }, slider, clock, el("div", { class: "transport-buttons" }, ...buttons), speed, skip, log);
}
