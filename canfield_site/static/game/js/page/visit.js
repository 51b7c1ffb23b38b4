/** What the server says of this visit. The page itself is the same for everyone, and may be the copy that is kept for offline play. */

import { knownAnswers } from "../lib/http.js";

/** @import { Offer } from "./deals.js" */

/**
 * From leaderboard/visit.py.
 * @typedef {{name: string, offer: Offer, problem: string | null, messages: string[], has_leader: boolean, answers: object}} Visit
 */

/** From the start of the visit: the service worker may have waited for the server already. */
const PATIENCE_MS = 10_000;
const LEAST_PATIENCE_MS = 2000;

/** @type {Visit | null} */
export let visit = null;

async function ask() {
  // Whichever of this and site/js/early-start.js runs first makes the request.
  const response = await (/** @type {any} */ (window).earlyVisit ??= fetch(`/api/visit/${location.search}`).catch(() => null));
  if (!response?.ok) return;
  visit = await response.json();
  Object.assign(knownAnswers, visit?.answers);
}

const tooLate = new Promise((resolve) => setTimeout(resolve, Math.max(PATIENCE_MS - performance.now(), LEAST_PATIENCE_MS)));

/** Gives null if the server is away. */
export const arrival = Promise.race([ask().catch(() => {}), tooLate]).then(() => visit);
