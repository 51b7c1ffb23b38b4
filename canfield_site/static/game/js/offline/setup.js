/** Installs the service worker once the table is there, and sends the language form. */

import { find } from "../lib/dom.js";
import { postJson } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";
import { toast } from "../lib/toast.js";
import { page } from "../page.js";
import { installWorker } from "./install.js";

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
    await installWorker()
      ?.then(async (registration) => registration.installing || (await caches.match(import.meta.url, { ignoreVary: true })) || registration.update())
      .catch(() => {});
  }, ms);
}

const subscriptions = [
  page.on("start", () => registerAfter(AFTER_START_CARD_MS)),
  page.on("run", () => registerAfter(AFTER_CARDS_MS)),
];

// If the browser sent it while offline, its own error page would take the place of the game.
find("#language-form").addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement && submitter instanceof HTMLButtonElement)) return;
  event.preventDefault();
  const fields = new FormData();
  fields.set(submitter.name, submitter.value);
  postJson(form.action, fields).then(
    () => location.reload(),
    ({ status, message }) => toast(status ? message : gettext("Changing the language needs a connection.")),
  );
});
