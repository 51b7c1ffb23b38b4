/** A replay's page. */

import { wantsMotion } from "../../game/js/board/motion.js";
import { copyText } from "../../game/js/lib/clipboard.js";
import { find, readJson } from "../../game/js/lib/dom.js";
import { Viewer } from "../../game/js/viewer.js";
import { Playback } from "./playback.js";
import { transport } from "./transport.js";

const { seen, actions, times_ms: times } = readJson("recording");
const viewer = new Viewer(find(".table-board"), seen, actions);
find(".table-board").classList.remove("felt");

const playback = new Playback(viewer, times);
find("#transport").replaceWith(transport(playback, { describe: (index) => viewer.describe(actions[index]) }));
if (wantsMotion()) playback.play();

const copyButton = document.getElementById("copy-link");
copyButton?.addEventListener("click", () => copyText(location.href, copyButton.dataset.done));
