/** What the server says of this visit. The page itself is the same for everyone, and may be the copy that is kept for offline play. */

import { Emitter } from "../lib/emitter.js";
import { getJson, knownAnswers } from "../lib/http.js";
import { language } from "../lib/i18n.js";
import { recall, remember } from "../lib/storage.js";
import { LAST_TODAY } from "../table/sign-out.js";
import { noteDay } from "./day.js";
import { firstRequest } from "./first-request.js";
import { takeOptions } from "./option-sync.js";

/** @import { Offer } from "./addresses.js" */
/** @import { Today } from "./today.js" */

/**
 * From leaderboard/visit.py. It has no `today` if the address names a game.
 * @typedef {{name: string, options: Record<string, string | boolean> | null, offer: Offer, today: Today | null, problem: string | null, messages: string[], has_leader: boolean, answers: object}} Visit
 */

/** From the start of the visit: at most addresses the service worker has waited for the server already. */
const PATIENCE_MS = 10_000;
const LEAST_PATIENCE_MS = 2000;

/** @type {Visit | null} */
export let visit = null;

/** Emits `answer` with each visit, or with null if the server is away. */
export const visits = new Emitter();

/** @type {Today | null} the latest of this page's own, for a browser that stores nothing */
let unstored = null;

/** @returns {Today | null} what Today last showed in this language, perhaps on an earlier day */
export function lastToday() {
  const stored = recall(LAST_TODAY);
  if (stored?.language !== language) return unstored;
  Object.assign(knownAnswers, stored.answers);
  return stored.today;
}

/** @param {Today} today */
export function keepToday(today) {
  const answers = visit?.answers ?? recall(LAST_TODAY)?.answers;
  unstored = remember(LAST_TODAY, { language, today, answers }) ? null : today;
}

/** @param {Visit | null} answer */
function take(answer) {
  if (answer) {
    visit = answer;
    if (answer.options) takeOptions(answer.options);
    noteDay(answer.offer);
    Object.assign(knownAnswers, answer.answers);
    if (answer.today) keepToday({ ...answer.today, heardAt: Date.now() });
  }
  visits.emit("answer", answer);
}

async function ask() {
  const response = await firstRequest();
  return response?.ok ? response.json() : null;
}

export const askAgain = () => getJson("/api/visit/?today").then(take, () => take(null));

const tooLate = new Promise((resolve) => setTimeout(resolve, Math.max(PATIENCE_MS - performance.now(), LEAST_PATIENCE_MS)));

/** Gives null if the server is away. */
export const arrival = Promise.race([ask().then(take, () => take(null)), tooLate]).then(() => visit);
