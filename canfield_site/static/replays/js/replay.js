/** A replay's page. */

import { wantsMotion } from "../../game/js/board/motion.js";
import { copyText } from "../../game/js/lib/clipboard.js";
import { find, readJson } from "../../game/js/lib/dom.js";
import { toast } from "../../game/js/lib/toast.js";
import { Viewer } from "../../game/js/viewer.js";
import { Playback } from "./playback.js";
import { shareTime, stopSharing } from "./sharing.js";
import { transport } from "./transport.js";

const { run, seen, actions, times_ms: times } = readJson("recording");
const viewer = new Viewer(find(".table-board"), seen, actions);
find(".table-board").classList.remove("felt");

const playback = new Playback(viewer, times);
find("#transport").replaceWith(transport(playback, { describe: (index) => viewer.describe(actions[index]) }));
if (wantsMotion()) playback.play();

const copyButton = document.getElementById("copy-link");
copyButton?.addEventListener("click", () => copyText(location.href, copyButton.dataset.done));

const [shareButton, stopButton] = ["share-time", "stop-sharing"].map((id) => document.getElementById(id));
if (shareButton && stopButton) {
  shareButton.addEventListener("click", async () => (await shareTime(run)) && (stopButton.hidden = false));
  stopButton.addEventListener("click", async () => {
    if (!(await stopSharing(run))) return;
    shareButton.focus();
    stopButton.hidden = true;
    toast(String(stopButton.dataset.done));
  });
}
