/** Plays a line of moves on the table, with a heading and the controls of a replay under it. */

import { el, find, iconButton, loadStyles } from "../../game/js/lib/dom.js";
import { gettext } from "../../game/js/lib/i18n.js";
import { dismissToast } from "../../game/js/lib/toast.js";
import { host } from "../../game/js/page/host.js";
import { Playback } from "../../replays/js/playback.js";
import { transport } from "../../replays/js/transport.js";

const MS_A_DRAW = 450;
const MS_A_MOVE = 900;

const styles = ["../css/stage.css", "../../replays/css/transport.css"].map((path) =>
  loadStyles(new URL(path, import.meta.url)),
);

/**
 * While it is paused, the table lights up the move that comes next.
 * @param {string[]} deck
 * @param {string[]} line
 * @param {string} title
 * @returns null if the player turned to something else while it loaded
 */
export async function openStage(deck, line, title) {
  const wanted = host.watch();
  await Promise.all(styles);
  if (!wanted()) return null;
  dismissToast();
  const lifetime = new AbortController();
  const { viewer, bar, close } = await host.preview(deck, line, () => lifetime.abort());
  if (lifetime.signal.aborted) return null;
  let ms = 0;
  const playback = new Playback(
    viewer,
    line.map((move) => (ms += move === "D" ? MS_A_DRAW : MS_A_MOVE)),
  );
  const controls = transport(playback, { describe: (index) => viewer.describe(line[index]), signal: lifetime.signal });

  // These moves were never timed, so a count takes the clock's place.
  const counter = el("span", { class: "transport-clock" });
  find(".transport-clock", HTMLElement, controls).replaceWith(counter);
  const stopShowing = playback.on("change", () => {
    counter.textContent = `${playback.index}/${line.length}`;
    viewer.showHint(playback.playing ? null : (line[playback.index] ?? null));
  });
  lifetime.signal.addEventListener("abort", () => {
    stopShowing();
    playback.pause();
  });

  const heading = el("h2", { id: "coach-title", tabindex: -1 }, title);
  const notes = el("div", { class: "coach-notes" }, heading, iconButton("close", gettext("Back to the game"), close));
  bar.append(el("section", { class: "coach-stage", "aria-labelledby": "coach-title" }, notes, controls));
  heading.focus();
  return { viewer, playback, notes, heading, controls };
}
