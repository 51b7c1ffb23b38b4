/** The standings of a week or a month follow the boards while the page is open. */

import { find, readJson } from "../../game/js/lib/dom.js";
import { onBoardChange } from "../../live/js/feed.js";

async function refresh() {
  const response = await fetch(location.href, { headers: { Accept: "text/html" } });
  // The viewer is no longer in the group, which the whole page explains.
  if (response.status === 404) location.reload();
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("#standings");
  if (!fresh) throw new Error(`The standings were answered with status ${response.status}`);
  const focused = document.activeElement?.id;
  const scrolled = document.querySelector("#points")?.scrollLeft ?? 0;
  find("#standings").replaceWith(fresh);
  document.querySelector("#points")?.scrollTo(scrolled, 0);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

onBoardChange(readJson("watched-day"), refresh);
