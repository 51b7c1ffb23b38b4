/** The part of the win dialog that the server words: points, the next deal, and a first win's question for a name. */

import { el, find, showProblem } from "../../game/js/lib/dom.js";
import { getJson, postJson } from "../../game/js/lib/http.js";

const DAY_MS = 86_400_000;

/**
 * Nothing if the server cannot say: the result stands without it.
 * @param {string | null} runId
 */
export async function winNotes(runId) {
  const reply = await getJson(`/leaderboard/win/${runId}/`).catch(() => null);
  if (!reply?.html) return [];
  const notes = el("div", { class: "win-notes stack" });
  // eslint-disable-next-line no-restricted-properties -- the site's own template wrote this, and escaped the names
  notes.innerHTML = reply.html;
  for (const time of notes.querySelectorAll("time")) time.textContent = inLocalTime(new Date(time.dateTime));
  for (const form of notes.querySelectorAll("form")) askName(form);
  return [notes];
}

/**
 * As in "tomorrow, 01:00", by the device's time zone and its habit of 12 or 24 hours.
 * @param {Date} moment
 */
function inLocalTime(moment) {
  const { lang } = document.documentElement;
  const locale = navigator.languages.find((own) => own.split("-")[0] === lang) ?? lang;
  const midnightOf = (/** @type {Date} */ date) => new Date(date).setHours(0, 0, 0, 0);
  const daysAhead = Math.round((midnightOf(moment) - midnightOf(new Date())) / DAY_MS);
  const day =
    daysAhead === 0 || daysAhead === 1
      ? new Intl.RelativeTimeFormat(locale, { numeric: "auto" }).format(daysAhead, "day")
      : moment.toLocaleDateString(locale, { weekday: "long" });
  return `${day}, ${moment.toLocaleTimeString(locale, { timeStyle: "short" })}`;
}

/** @param {HTMLFormElement} form */
function askName(form) {
  const field = find("input", HTMLInputElement, form);
  const done = find("p[hidden]", HTMLElement, form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      const { name } = await postJson("/api/name/", new FormData(form));
      for (const shown of [find("bdi", HTMLElement, done), ...document.querySelectorAll(".profile-link span")])
        shown.textContent = name;
      done.hidden = false;
      form.replaceChildren(done);
      done.focus();
    } catch (error) {
      showProblem(field, /** @type {Error} */ (error).message);
    }
  });
}
