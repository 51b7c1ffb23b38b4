/** "Try again from here": practice from a point in a reviewed game, which itself stays as it is. */

import { el } from "../../game/js/lib/dom.js";
import { gettext } from "../../game/js/lib/i18n.js";
import { toast } from "../../game/js/lib/toast.js";
import { host } from "../../game/js/page/host.js";

/** @import { Playback } from "../../replays/js/playback.js" */

/**
 * @param {string} run
 * @param {Playback} playback
 * @param {number} last the last position of the playback from which the run can be tried again
 */
export function tryAgainButton(run, playback, last) {
  const onclick = async () => {
    if (playback.index > last) return;
    playback.pause();
    const reply = await host.request({ type: "retry", run, moves: playback.index }, "state");
    if (reply.type === "error") return toast(reply.message);
    host.followServer();
    toast(gettext("This is a new try, for practice. It counts as hinted."));
  };
  const button = el("button", { class: "button small primary", onclick }, gettext("Try again from here"));
  const update = () => (button.ariaDisabled = String(playback.index > last));
  playback.on("change", update);
  update();
  return button;
}
