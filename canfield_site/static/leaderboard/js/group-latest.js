/** Keeps a group's page up to date while it is open. */

import { find } from "../../game/js/lib/dom.js";
import { getJson } from "../../game/js/lib/http.js";
import { onBoardChange } from "../../live/js/feed.js";

// No board changes when someone begins, gets further or enters the race room.
const REREAD_MS = 30_000;

const latest = find("#latest");
let day = latest.dataset.day ?? "";
let shown = "";
let asked = 0;

async function refresh() {
  const number = ++asked;
  const reply = await getJson(latest.dataset.address ?? "").catch((error) => {
    // The viewer is no longer in the group, which the whole page explains.
    if (error.status === 404) location.reload();
    throw error;
  });
  if (number !== asked) return;
  day = reply.day;
  // Each answer masks the forms' token anew. Painting the same again would lose a screen reader's place.
  const content = reply.html.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");
  if (content !== shown) paint(reply.html);
  shown = content;
}

/** @param {string} html */
function paint(html) {
  const focused = latest.contains(document.activeElement) ? document.activeElement?.id : null;
  const scrolled = latest.querySelector("#points")?.scrollLeft ?? 0;
  // eslint-disable-next-line no-restricted-properties -- the page's own template wrote this, and escaped the names
  latest.innerHTML = html;
  latest.querySelector("#points")?.scrollTo({ left: scrolled });
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

function refreshIfSeen() {
  // The next turn tries again.
  if (!document.hidden) refresh().catch(() => {});
}

onBoardChange(() => day, refresh);
setInterval(refreshIfSeen, REREAD_MS);
document.addEventListener("visibilitychange", refreshIfSeen);
