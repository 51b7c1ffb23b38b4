/** Fills the result dialog: at once with what the page knows, and then with the server's answer. */

import { el, find } from "../../game/js/lib/dom.js";
import { getJson, postJson } from "../../game/js/lib/http.js";
import { format, gettext } from "../../game/js/lib/i18n.js";
import { formatTime } from "../../game/js/lib/time.js";
import { page } from "../../game/js/page.js";
import { addressOf } from "../../game/js/page/addresses.js";
import { endings, isOpenDaily } from "../../game/js/page/result.js";
import { nameForm } from "./name-form.js";
import { resultCard } from "./result-card.js";
import { shareButton } from "./share.js";

/** @import { Run } from "../../game/js/table/run.js" */
/** @import { Day } from "./result-card.js" */

/**
 * @typedef {object} Answer
 * @property {Day | null} day null for practice, and until the day counts as played
 * @property {boolean} in_time for the day's board
 * @property {string} explanation of a win that is on no board
 * @property {{is_best: boolean, previous_ms: number | null, of: "deal" | "all"} | null} personal_best of practice
 * @property {string | null} made_up_name
 */

/** An answer that was asked for during the applause still serves the dialog. */
const FRESH_MS = 5000;

const [card, notes, share] = [page.slot("result"), page.slot("result"), page.slot("result-share")];
notes.className = "result-notes";
notes.role = "status";

/** @type {{run: Run, state: string, at: number} | null} */
let asked = null;

/** @type {(run: Run) => Day} */
const dayOfRun = (run) => ({
  date: run.kind === "daily" ? String(run.deal) : undefined,
  result: { solved: run.game.won, home: run.cardsHome, time_ms: run.game.won ? run.elapsedMs : null },
  moves: run.moves,
  reserve_cleared: run.game.rules.reserve - run.reserveLeft,
});

/** @type {(run: Run, day?: Day | null) => Day} the day's result, unless it passes over the win on the table */
function dayToShow(run, day) {
  if (!day || (run.game.won && !day.result.solved)) return dayOfRun(run);
  if (!run.game.won || (day.result.time_ms ?? run.elapsedMs) !== run.elapsedMs) return day;
  return { ...day, result: { ...day.result, time_ms: run.elapsedMs }, moves: run.moves };
}

/** @type {(run: Run, answer: Answer) => HTMLElement | null} */
function personalBest(run, { personal_best: best }) {
  if (!best?.is_best) return null;
  const gain = formatTime((best.previous_ms ?? 0) - run.elapsedMs);
  const text = best.of === "deal" ? gettext("Personal best on this deal: %(gain)s faster!") : gettext("Personal best: %(gain)s faster than any win before!");
  return el("p", { class: "personal-best" }, best.previous_ms === null ? gettext("Your first win!") : format(text, { gain }));
}

/** @type {(run: Run, answer: Answer) => string} how this try stands to the result on the card */
function remark(run, { day, explanation, in_time: isInTime }) {
  if (run.game.won) {
    if (explanation) return explanation;
    const isSlower = (day?.result.time_ms ?? Infinity) < run.elapsedMs;
    if (isSlower) return format(gettext("Your best time counts. This try took %(time)s."), { time: formatTime(run.elapsedMs) });
    return Number(day?.tries?.length) > 1 ? gettext("Your place goes by your best time, and your points by your first solve.") : "";
  }
  if (!day) return isInTime ? gettext("Send one card home, and today counts for points and your streak.") : "";
  if (run.hinted && !day.result.solved) return gettext("Cards that go home after a hint do not count.");
  return day.result.home > run.cardsHome ? format(gettext("Your best try counts. This one got to %(count)s."), { count: run.cardsHome }) : "";
}

/** @type {(run: Run) => Promise<{title: string, link: string}>} a win's link invites to beat it, if the server can share it */
async function practiceLink(run) {
  const offered = run.game.won && run.saved && (await postJson(`/api/replay/${run.id}/share/`).catch(() => null));
  if (offered) return { title: offered.invitation, link: offered.link };
  return { title: format(gettext("Canfield deal %(number)s"), { number: run.deal }), link: addressOf(run.deal, "numbered", run.rules) };
}

/**
 * @param {Run} run
 * @param {Answer | null} answer
 * @param {(Node | string | null | false | undefined)[]} lines
 */
function draw(run, answer, ...lines) {
  const day = dayToShow(run, answer?.day);
  card.replaceChildren(resultCard(day));
  notes.replaceChildren(...lines.filter(Boolean).map((line) => (line instanceof Node ? line : el("p", {}, line))));
  const label = run.hinted && run.game.won && !day.medal ? gettext("with a hint") : "";
  const isSetAside = run.game.won && answer?.in_time && !answer.day?.result.solved;
  share.replaceChildren(isSetAside ? "" : shareButton({ ...day, label }, day.date ? undefined : () => practiceLink(run)));
  find("[data-slot=result-offer]").hidden = !answer?.day;
}

/** @type {(run: Run) => Promise<void>} */
async function fill(run) {
  const state = `${run.actions.length} ${run.saved}`;
  if (asked?.run === run && asked.state === state && performance.now() < asked.at + FRESH_MS) return;
  const asking = (asked = { run, state, at: performance.now() });
  if (run.game.won && !run.saved) {
    const kept = isOpenDaily(run)
      ? gettext("Your win is kept on this device. Your time and place follow once you are online.")
      : gettext("Your win is kept on this device, and is saved once you are online.");
    return draw(run, null, kept);
  }
  draw(run, null);
  if (!run.game.won && !isOpenDaily(run)) return;
  // Its answer comes after those to all moves so far.
  if (!run.saved) await page.request({ type: "ping" }, "pong");
  /** @type {Answer | null} */
  const answer = await getJson(`/leaderboard/ending/${run.id}/`).catch(() => null);
  if (asked !== asking) return;
  if (!answer) {
    asked = null;
    const again = el("button", { class: "button small", onclick: () => fill(run) }, gettext("Try again"));
    return draw(run, null, isOpenDaily(run) && el("p", { class: "spread" }, gettext("Your place and points need a connection."), again));
  }
  const hasUseForName = answer.day || answer.personal_best?.previous_ms === null;
  draw(run, answer, personalBest(run, answer), remark(run, answer), hasUseForName && answer.made_up_name && nameForm(answer.made_up_name));
  if (answer.day) page.emit("result", answer.day);
}

endings.on("result", fill);
