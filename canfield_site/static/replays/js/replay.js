/** The page of a replay or a solution. */

import { wantsMotion } from "../../game/js/board/motion.js";
import { copyText, shareText } from "../../game/js/lib/clipboard.js";
import { find, readJson } from "../../game/js/lib/dom.js";
import { postJson } from "../../game/js/lib/http.js";
import { toast } from "../../game/js/lib/toast.js";
import { rulesNamed } from "../../game/js/rules/rules.js";
import { Viewer } from "../../game/js/viewer.js";
import { Playback, steadyTimes } from "./playback.js";
import { transport } from "./transport.js";

const { run, rules, seen, actions, times_ms: times } = readJson("recording");
const viewer = new Viewer(find(".table-board"), seen, actions, rulesNamed(rules));
find(".table-board").classList.remove("felt");

const playback = new Playback(viewer, times ?? steadyTimes(actions));
const describe = (/** @type {number} */ index) => viewer.describe(actions[index]);
find("#transport").replaceWith(transport(playback, { describe, timed: Boolean(times) }));
if (wantsMotion()) playback.play();

const copyButton = document.getElementById("copy-link");
copyButton?.addEventListener("click", () => copyText(location.href, copyButton.dataset.done));

/** @type {(verb: string) => Promise<{invitation: string, link: string} | void>} */
const post = (verb) => postJson(`/api/replay/${run}/${verb}/`).catch(({ message }) => toast(message));

for (const [id, verb] of Object.entries({ share: "link", "share-time": "share" })) {
  document.getElementById(id)?.addEventListener("click", async () => {
    const shared = await post(verb);
    if (!shared) return;
    find("#stop-sharing").hidden = false;
    await shareText(`${shared.invitation}\n${location.origin}${shared.link}`);
  });
}

const stopButton = document.getElementById("stop-sharing");
stopButton?.addEventListener("click", async () => {
  if (!(await post("unshare"))) return;
  find("#share").focus();
  stopButton.hidden = true;
  toast(String(stopButton.dataset.done));
});
