/** Moves a page on once the other device has done its part, or the code has lapsed. */

import { getJson } from "../../game/js/lib/http.js";

const POLL_MS = 1500;

/** @param {string} awaited */
async function poll(awaited) {
  const waits = document.hidden ? null : await getJson("/api/devices/progress/").catch(() => null);
  if (waits && !waits[awaited]) location.reload();
  else setTimeout(poll, POLL_MS, awaited);
}

const awaited = document.querySelector("[data-awaits]")?.getAttribute("data-awaits");
if (awaited) setTimeout(poll, POLL_MS, awaited);
