/** Its address in release 1.0. */

export { keyedList, progressBars, progressTrack } from "../../contests/js/progress.js";
export { setText } from "../../game/js/lib/dom.js";

/** @typedef {import("../../contests/js/progress.js").Runner} Runner */
