/** A daily deal's grade and what its medals take, on the Start card. */

import { el } from "../../game/js/lib/dom.js";
import { getJson } from "../../game/js/lib/http.js";
import { format, gettext } from "../../game/js/lib/i18n.js";
import { formatClock } from "../../game/js/lib/time.js";
import { MEDALS } from "../../game/js/lib/words.js";
import { page } from "../../game/js/page.js";

/** @typedef {{grade: number, grade_name: string, targets_ms: Record<string, number>}} Challenge */

const GRADES = 7;

const slot = page.slot("start", 5);

page.on("start", async ({ deal, kind }) => {
  slot.replaceChildren();
  if (kind !== "daily") return;
  // The game plays just as well without these.
  const challenge = await getJson(`/api/challenge/${deal}/`).catch(() => null);
  if (challenge?.grade && deal === page.deal) slot.replaceChildren(el("div", { class: "challenge" }, grade(challenge), targets(challenge)));
});

/** @param {Challenge} challenge */
function grade({ grade, grade_name }) {
  const label = format(gettext("Difficulty %(grade)s of %(grades)s"), { grade, grades: GRADES });
  const bars = Array.from({ length: GRADES }, (_, index) => el("span", { class: index < grade && "reached" }));
  return el(
    "p",
    {},
    el("span", { class: "challenge-grade", role: "img", "aria-label": label, title: label }, ...bars),
    grade_name,
  );
}

/** @param {Challenge} challenge */
function targets({ targets_ms }) {
  const needs = (/** @type {string} */ medal) => (medal === "bronze" ? gettext("Solved") : formatClock(targets_ms[medal]));
  const medals = Object.entries(MEDALS).map(([medal, name]) => el("div", { "data-medal": medal }, el("dt", {}, name), el("dd", {}, needs(medal))));
  return el("dl", { class: "challenge-targets" }, ...medals);
}
