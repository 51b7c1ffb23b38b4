/** Installs the service worker once the table is there, and completes the page that the worker shows offline. */

import { el, find } from "../lib/dom.js";
import { cookie } from "../lib/storage.js";
import { page } from "../page.js";

const AFTER_CARDS_MS = 1000;
/** Longer, since the first cards may be a tap away. */
const AFTER_START_CARD_MS = 4000;

let timer = 0;

/** @param {number} ms */
function registerAfter(ms) {
  clearTimeout(timer);
  timer = setTimeout(async () => {
    for (const stop of subscriptions) stop();
    // The browser looks for a new worker by itself, but perhaps not before this tab is closed.
    // The game does without it where the browser refuses: over plain HTTP, or with storage blocked.
    await navigator.serviceWorker
      ?.register(`/service-worker.js?language=${document.documentElement.lang}`)
      .then(async (registration) => registration.installing || (await caches.match(import.meta.url, { ignoreVary: true })) || registration.update())
      .catch(() => {});
  }, ms);
}

const subscriptions = [
  page.on("start", () => registerAfter(AFTER_START_CARD_MS)),
  page.on("run", () => registerAfter(AFTER_CARDS_MS)),
];

// The kept page has no token of its own, and its forms must work once the connection is back.
const form = find("#language-form");
if (!form.querySelector("[name=csrfmiddlewaretoken]")) {
  form.append(el("input", { type: "hidden", name: "csrfmiddlewaretoken", value: cookie("canfield_csrf") ?? "" }));
  form.hidden = false;
}
