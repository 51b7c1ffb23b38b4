/** A daily deal's grade and its bronze, silver and gold times, on the Start card and after a win, and when it closes. */

import { el } from "../../game/js/lib/dom.js";
import { getJson } from "../../game/js/lib/http.js";
import { format, gettext, locale } from "../../game/js/lib/i18n.js";
import { formatClock } from "../../game/js/lib/time.js";
import { page } from "../../game/js/page.js";

/** @import { Deal, Run } from "../../game/js/table/run.js" */
/** @typedef {{grade: number, grade_name: string, targets_ms: Record<string, number>}} Challenge */

const GRADES = 7;

/** @type {Record<string, [name: string, praise: string]>} */
const MEDALS = {
  bronze: [gettext("Bronze"), gettext("You earned bronze!")],
  silver: [gettext("Silver"), gettext("You earned silver!")],
  gold: [gettext("Gold"), gettext("You earned gold!")],
};

export function setUpDailyGrade() {
  const start = page.slot("start", 5);
  const win = page.slot("win", 30);
  page.on("start", (offer) => fill(start, offer, (challenge) => [grade(challenge), targets(challenge)]));
  page.on("won", (run) => fill(win, run, (challenge) => result(challenge, run)));
}

/** @param {Deal} day */
export async function solutionNote(day) {
  const challenge = await getJson(`/api/challenge/${day}/`).catch(() => null);
  if (!challenge) return null;
  const at = new Date(challenge.solution_opens_at);
  const when = {
    day: at.toLocaleDateString(locale, { weekday: "long" }),
    time: at.toLocaleTimeString(locale, { hour: "2-digit", minute: "2-digit" }),
  };
  return el("p", {}, format(gettext("Its solution and your review open on %(day)s at %(time)s."), when));
}

/**
 * @param {HTMLElement} slot
 * @param {{deal: Deal, kind: string}} game
 * @param {(challenge: Challenge) => Node[]} content
 */
async function fill(slot, { deal, kind }, content) {
  slot.replaceChildren();
  if (kind !== "daily") return;
  // The game plays just as well without these.
  const challenge = await getJson(`/api/challenge/${deal}/`).catch(() => null);
  if (challenge?.grade && deal === page.deal)
    slot.replaceChildren(el("div", { class: "challenge" }, ...content(challenge)));
}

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

/**
 * @param {Challenge} challenge
 * @param {string} [earned]
 */
function targets({ targets_ms }, earned) {
  const medals = Object.entries(MEDALS).map(([medal, [name]]) =>
    el(
      "div",
      { "data-medal": medal, class: medal === earned && "earned" },
      el("dt", {}, name),
      el("dd", {}, formatClock(targets_ms[medal])),
    ),
  );
  return el("dl", { class: "challenge-targets" }, ...medals);
}

/**
 * @param {Challenge} challenge
 * @param {Run} run
 */
function result(challenge, { elapsedMs, hinted }) {
  const earned = Object.keys(MEDALS).findLast((medal) => !hinted && elapsedMs <= challenge.targets_ms[medal]);
  return [earned ? el("p", {}, MEDALS[earned][1]) : grade(challenge), targets(challenge, earned)];
}
