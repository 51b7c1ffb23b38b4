/** The game page's request for what is personal. It is also part of site/js/early-start.js. */

/** The answers with which the server has another page for this visit: after an upgrade or a sign-out, or on a closed site. */
const LOAD_THE_PAGE = [205, 403];

/** @returns {Promise<Response | null>} */
async function ask() {
  // Only the service worker's copy has a stamp.
  const stamp = document.documentElement.dataset.copy;
  const response = await fetch(`/api/visit/${location.search}`, { headers: stamp ? { "Canfield-Copy": stamp } : {} }).catch(() => null);
  if (stamp && response && LOAD_THE_PAGE.includes(response.status)) await new Promise(() => location.reload());
  return response;
}

/** @returns {Promise<Response | null>} null if the server is away. Whichever script calls first makes the request. */
export const firstRequest = () => (/** @type {any} */ (window).earlyVisit ??= ask());
