/** Parts of a page that the server writes, fetched again while the page is open. */

import { getJson } from "../../game/js/lib/http.js";

/** @param {string} address */
export function getFragment(address) {
  return getJson(address).catch((error) => {
    // The viewer is no longer in the group, which the whole page explains.
    if (error.status === 404) location.reload();
    throw error;
  });
}

/**
 * Keeps the focus, and how far a table of points was scrolled.
 * @param {HTMLElement} place
 * @param {string} html
 */
export function paint(place, html) {
  const focused = place.contains(document.activeElement) ? document.activeElement?.id : null;
  const scrolled = place.querySelector("#points")?.scrollLeft ?? 0;
  // eslint-disable-next-line no-restricted-properties -- the site's own template wrote this, and escaped the names
  place.innerHTML = html;
  place.querySelector("#points")?.scrollTo({ left: scrolled });
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
