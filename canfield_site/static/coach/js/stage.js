/** Plays a line of moves on the table, with a heading and the controls of a replay under it. */

import { el, iconButton, loadStyles } from "../../game/js/lib/dom.js";
import { gettext } from "../../game/js/lib/i18n.js";
import { dismissToast } from "../../game/js/lib/toast.js";
import { host } from "../../game/js/page/host.js";
import { staticUrl } from "../../game/js/static-url.js";
import { Playback, steadyTimes } from "../../replays/js/playback.js";
import { transport } from "../../replays/js/transport.js";

const styles = [staticUrl("coach/css/stage.css"), staticUrl("replays/css/transport.css")].map(loadStyles);

/**
 * @param {(string | null)[]} deck
 * @param {string[]} line
 * @param {string} title
 * @param {(index: number) => string | undefined} litAt the move that the table lights up while it is paused
 * @returns null if the player turned to something else while it loaded
 */
export async function openStage(deck, line, title, litAt = (index) => line[index]) {
  const wanted = host.watch();
  await Promise.all(styles);
  if (!wanted()) return null;
  dismissToast();
  const lifetime = new AbortController();
  const { viewer, bar, close } = await host.preview(deck, line, () => lifetime.abort());
  if (lifetime.signal.aborted) return null;
  const playback = new Playback(viewer, steadyTimes(line));
  const describe = (/** @type {number} */ index) => viewer.describe(line[index]);
  const controls = transport(playback, { describe, signal: lifetime.signal, timed: false });
  const stopShowing = playback.on("change", () => viewer.showHint(playback.playing ? null : (litAt(playback.index) ?? null)));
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
