/** Where the time went, against the player's best and the ghost. ghost.js loads this once it is wanted. */

import { showDialog } from "../../game/js/lib/dialog.js";
import { dataTable, el, icon, loadStyles, setText } from "../../game/js/lib/dom.js";
import { getJson } from "../../game/js/lib/http.js";
import { format, gettext, language, pgettext } from "../../game/js/lib/i18n.js";
import { preferences } from "../../game/js/lib/preferences.js";
import { formatTime } from "../../game/js/lib/time.js";
import { page } from "../../game/js/page.js";
import { staticUrl } from "../../game/js/static-url.js";
import { behindMs, extended, splitsOf } from "./pace.js";

/** @import { Run } from "../../game/js/table/run.js" */
/** @import { Ghost } from "./ghost.js" */
/** @import { Pace } from "./pace.js" */

/** @typedef {{of: "deal" | "all", time_ms: number, pace: Pace}} Best */

const TICK_MS = 250;
const TENTHS = new Intl.NumberFormat(language, { minimumFractionDigits: 1, maximumFractionDigits: 1, useGrouping: false });

/** @type {{run: Run | null, pace: Pace, best: Best | null, isWhole: boolean}} whole unless earlier moves are untimed */
let own = { run: null, pace: [], best: null, isWhole: false };
/** @type {Ghost | null} */
let ghost = null;
let timer = 0;

/** @type {(ms: number) => string} */
const seconds = (ms) => format(gettext("%(seconds)s s"), { seconds: TENTHS.format(Math.abs(ms) / 1000) });

/** @type {(ms: number) => string} */
const difference = (ms) => (ms < 0 ? "−" : "+") + seconds(ms);

/** @type {(ms: number) => string} */
const leadInWords = (ms) => format(ms > 0 ? gettext("%(time)s behind") : gettext("%(time)s ahead"), { time: seconds(ms) });

/** @type {(rival: {pace: Pace} | null) => number | null} */
const behind = (rival) => (rival && own.run && own.isWhole ? behindMs(own.pace, rival.pace, own.run.elapsedMs) : null);

/** @returns {[lead: number, words: string] | null} null where there is nothing to tell in seconds */
export function leadOverGhost() {
  const ms = behind(ghost);
  return ms ? [-ms, leadInWords(ms)] : null;
}

function table() {
  /** @type {[name: string, pace: Pace][]} */
  const rivals = [];
  if (own.best) rivals.push([gettext("Your best"), own.best.pace]);
  if (ghost && ghost.id !== "best") rivals.push([gettext("Ghost"), ghost.pace]);
  const heads = [pgettext("narrow column", "Cards home"), gettext("Time"), gettext("Took"), ...rivals.map(([name]) => name)];
  const rows = splitsOf(own.isWhole ? own.pace : [], rivals.map(([, pace]) => pace)).map(({ home, atMs, tookMs, behindMs }) => [
    el("th", { scope: "row" }, home ?? gettext("Reserve empty")),
    el("td", {}, atMs === null ? "–" : formatTime(atMs)),
    el("td", {}, tookMs === null ? "" : seconds(tookMs)),
    ...behindMs.map((ms) => el("td", { "data-lead": ms && -Math.sign(ms) }, ms === null ? "" : difference(ms))),
  ]);
  return dataTable({ class: "splits" }, heads, rows);
}

function legend() {
  const { best, isWhole } = own;
  if (!isWhole) return gettext("The times of your earlier moves need a connection.");
  if (!best) return gettext("Once you have won a game, later ones are compared with your fastest.");
  const text =
    best.of === "deal"
      ? gettext("Your best on this deal is %(time)s. A minus means that you were faster.")
      : gettext("Your best is %(time)s, on another deal. A minus means that you were faster.");
  return format(text, { time: formatTime(best.time_ms) });
}

const beside = el("div");
/** @type {Set<HTMLElement>} */
const views = new Set([beside]);
const [onStrip, underTable] = [el("span"), el("strong", { class: "ghost-verdict" })];
const stripName = el("span", { class: "visually-hidden" }, gettext("Your best"));
const slot = page.slot("panel", 46);
slot.className = "splits-panel";
slot.hidden = true;
slot.append(
  el("button", { class: "strip", "aria-haspopup": "dialog", onclick: openSplits }, icon("clock"), stripName, onStrip),
  el("div", { class: "wide-only" }, el("h2", {}, icon("clock"), gettext("Splits")), beside, underTable),
);

function openSplits() {
  const view = el("div");
  showDialog({ title: gettext("Splits"), content: [view] }).addEventListener("close", () => views.delete(view));
  showIn(view);
}

/** @param {HTMLElement} view is kept up to date from now on */
export function showIn(view) {
  views.add(view);
  show();
}

/** @param {Ghost | null} racing */
export function setGhost(racing) {
  ghost = racing;
  show();
}

function show() {
  slot.hidden = !preferences.splits || !page.run;
  for (const view of views) view.replaceChildren(table(), el("p", { class: "splits-legend muted" }, legend()));
  showLead();
}

function showLead() {
  clearTimeout(timer);
  if (slot.hidden) return;
  const ms = behind(own.best);
  setText(onStrip, ms === null ? gettext("Splits") : difference(ms));
  stripName.hidden = ms === null;
  setText(underTable, ms ? leadInWords(ms) : "");
  underTable.hidden = !ms;
  underTable.dataset.lead = String(-Math.sign(ms ?? 0));
  if (ms !== null && page.run?.status === "playing") timer = setTimeout(showLead, TICK_MS);
}

/** @param {Run} run */
function follow(run) {
  const before = own;
  if (own.run !== run) own = { run, pace: [], best: null, isWhole: !run.actions.length };
  const pace = extended(own.pace, [run.actions.length ? run.elapsedMs : 0, run.cardsHome, run.reserveLeft]);
  if (own === before && pace === own.pace) return;
  own.pace = pace;
  show();
}

/** @param {Run} run the server has timed all that it has stored, and what was played since follows on from that */
async function load(run) {
  const found = await getJson(`/api/splits/${run.id}/`).catch(() => null);
  if (!found || own.run !== run) return;
  own = { run, pace: own.pace.reduce(extended, found.pace), best: found.best, isWhole: true };
  show();
}

void loadStyles(staticUrl("live/css/splits.css"));
page.on("position", follow);
page.on("start", show);
page.on("run", (run) => run.status === "playing" && load(run));
page.on("won", load);
