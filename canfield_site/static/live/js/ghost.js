/** Racing a ghost: the recorded pace of the leader, a friend, a shared time, or the player's own best run. */

import { el, icon, readJson, setText } from "../../game/js/lib/dom.js";
import { getJson } from "../../game/js/lib/http.js";
import { format, gettext, ngettext } from "../../game/js/lib/i18n.js";
import { onPreferenceChange, preferences } from "../../game/js/lib/preferences.js";
import { recall, remember } from "../../game/js/lib/storage.js";
import { formatTime } from "../../game/js/lib/time.js";
import { page } from "../../game/js/page.js";
import { addressOf } from "../../game/js/page/addresses.js";
import { arrival, visit } from "../../game/js/page/visit.js";
import { isSameGame } from "../../game/js/rules/rules.js";
import { progressBars, progressTrack } from "../../contests/js/progress.js";
import { feed } from "./feed.js";
import { rivals } from "./panel.js";

/** @import { Run } from "../../game/js/table/run.js" */
/** @import { GameName } from "../../game/js/rules/rules.js" */
/** @import { Runner } from "../../contests/js/progress.js" */

/**
 * @typedef {object} Ghost
 * @property {string} id
 * @property {string} name
 * @property {number} time_ms
 * @property {import("./pace.js").Pace} pace
 * @property {boolean} [runner_up]
 * @property {string} [replay] only a shared time has this and the next two
 * @property {boolean} [hinted]
 * @property {boolean} [page_timed]
 */

/** @typedef {GameName & {run: string, declined?: boolean}} TimeToBeat */

const TICK_MS = 250;
const LEADER_KNOWN_MS = 30_000;
const REMEMBERED_TIMES = 20;

/** @type {TimeToBeat | null} from the link that opened this page */
const linked = document.getElementById("time-to-beat") && readJson("time-to-beat");
/** @type {TimeToBeat[]} the newest first. On its own deal, one goes before the chosen ghost */
const timesToBeat = [...(linked ? [linked] : []), ...(recall("times-to-beat") ?? []).filter((/** @type {TimeToBeat} */ time) => !isSameGame(time, linked))];
const saveTimes = () => remember("times-to-beat", timesToBeat.slice(0, REMEMBERED_TIMES));
const timeToBeat = () => timesToBeat.find((time) => isSameGame(time, page));
if (linked) saveTimes();

/** @type {string | null} carries over to every game that has such a ghost */
let chosen = recall("ghost");
/** @type {GameName & {ghost: Ghost} | null} */
let racing = null;
/** @type {GameName | null} the last game that was found to have a ghost */
let haunted = null;
/** @type {typeof import("./splits.js") | null} */
let splits = null;
let timer = 0;
/** @type {string | null} the day that was last heard to have a winner */
let wonDay = visit?.has_leader ? visit.offer.today : null;
let stopListening = () => {};

const startLabel = el("span", {}, gettext("Race a ghost"));
const bars = progressBars();
const track = progressTrack();
const verdicts = [el("strong", { class: "ghost-verdict" }), el("strong", { class: "ghost-verdict" })];
const change = el("button", { class: "button quiet small", onclick: pick }, gettext("Change"));
const heading = el("div", { class: "spread" }, el("h2", {}, icon("ghost"), gettext("Ghost")), change);
const stripName = el("span", { class: "ghost-name" });
const stripParts = [icon("ghost"), el("span", { class: "visually-hidden" }, gettext("Ghost")), stripName, track.element, verdicts[0]];

const startSlot = page.slot("start");
const slot = page.slot("panel", 45);
slot.classList.add("ghost-panel");
slot.hidden = true;
slot.append(
  el("button", { class: "strip", "aria-haspopup": "dialog", onclick: pick }, ...stripParts),
  el("div", { class: "wide-only" }, heading, bars.element, verdicts[1]),
);

const listAddress = () => `/api/ghosts/${page.deal}/?rules=${page.rules}&beat=${timeToBeat()?.run ?? ""}`;
const currentGhost = () => (racing && isSameGame(racing, page.run ?? page) ? racing.ghost : null);

async function loadSplits() {
  splits = await import("./splits.js").catch(() => null);
  splits?.setGhost(currentGhost());
  return splits;
}

function wantedGhost() {
  const time = timeToBeat();
  return time && !time.declined ? `shared-${time.run}` : chosen;
}

async function pick() {
  const { pickGhost } = await import("./ghost-picker.js");
  await pickGhost(listAddress(), currentGhost(), (id) => {
    const time = timeToBeat();
    const isShared = id === `shared-${time?.run}`;
    if (time) time.declined = !isShared;
    if (!isShared) remember("ghost", (chosen = id));
    saveTimes();
    racing = null;
    void loadGhost();
  });
}

/** Someone who has just come to a daily that nobody has won. */
const isKnownToHaveNone = () =>
  page.deal === visit?.offer.today && visit.offer.needs_start && performance.now() < LEADER_KNOWN_MS;

async function lookForGhosts() {
  await arrival;
  if (visit?.has_leader) wonDay ??= visit.offer.today;
  const { deal, rules } = page;
  if (page.run?.saved && page.run.game.won) haunted = { deal, rules };
  if (!hasGhost() && !isKnownToHaveNone()) {
    const found = await getJson(listAddress()).catch(() => null);
    if (!isSameGame({ deal, rules }, page)) return;
    haunted = found?.ghosts.length ? { deal, rules } : null;
  }
  show();
}

const hasGhost = () => isSameGame(haunted, page) || (wonDay !== null && page.deal === wonDay);

/** The day's first win brings a ghost. Only a page that shows other players hears of it. */
function listenForLeader() {
  stopListening();
  if (!preferences.livePanel) return;
  stopListening = feed.on("standings", ({ date, total }) => {
    if (!total || wonDay === date) return;
    wonDay = date;
    if (page.deal === date && page.run?.status !== "won") void loadGhost();
  });
}

async function loadGhost() {
  const [{ deal, rules, run }, id] = [page, wantedGhost()];
  const words = timeToBeat() && import("./time-to-beat.js");
  show();
  const ghost = id && (await getJson(`/api/ghosts/${deal}/${id}/?rules=${rules}&run=${run?.id ?? ""}`).catch(() => null));
  const told = await words;
  if (!isSameGame({ deal, rules }, page) || id !== wantedGhost() || run?.id !== page.run?.id) return;
  racing = ghost && { ghost, deal, rules };
  if (ghost || splits) void loadSplits();
  told?.showTimeToBeat(ghost?.replay ? ghost : null, { deal, rules });
  show();
}

/** Until Start, a reload or a move to another browser must give the same invitation. */
function keepLink() {
  if (!linked || !isSameGame(linked, page)) return;
  history.replaceState(history.state, "", `${addressOf(linked.deal, "numbered", page.rules)}&beat=${linked.run}`);
}

/**
 * @param {Run} run
 * @param {Ghost} ghost
 * @param {number} ghostHome
 * @returns {[lead: number, words: string]}
 */
function compare(run, ghost, ghostHome) {
  const won = run.status === "won";
  const lead = won ? ghost.time_ms - run.elapsedMs : run.cardsHome - ghostHome;
  const count = Math.abs(lead);
  if (!lead) return [0, gettext("Neck and neck")];
  if (won) return [lead, format(lead > 0 ? gettext("%(time)s ahead") : gettext("%(time)s behind"), { time: formatTime(count) })];
  const words =
    lead > 0
      ? ngettext("%(count)s card ahead", "%(count)s cards ahead", count)
      : ngettext("%(count)s card behind", "%(count)s cards behind", count);
  return [lead, format(words, { count })];
}

function show() {
  const { run } = page;
  const ghost = currentGhost();
  const name = ghost && ghost.id !== "best" ? ghost.name : gettext("Your best run");
  clearTimeout(timer);
  setText(startLabel, ghost ? `${name} · ${formatTime(ghost.time_ms)}` : gettext("Race a ghost"));
  startSlot.hidden = !hasGhost() || Boolean(ghost && ghost.replay);
  slot.hidden = !run || !ghost;
  if (!run || !ghost) return;
  const [, home, reserve] = ghost.pace.findLast(([ms]) => ms <= run.elapsedMs) ?? ghost.pace[0];
  /** @type {Runner[]} */
  const runners = [
    { id: "ghost", kind: "ghost", name, home, reserve, note: formatTime(ghost.time_ms) },
    { id: "you", kind: "you", name: gettext("You"), home: run.cardsHome, reserve: run.reserveLeft },
  ];
  setText(stripName, ghost.replay ? name : "");
  bars.show(runners);
  track.show([...rivals(), ...runners]);
  const [lead, words] = (run.status === "playing" && splits?.leadOverGhost()) || compare(run, ghost, home);
  for (const verdict of verdicts) {
    setText(verdict, words);
    verdict.dataset.lead = String(Math.sign(lead));
  }
  if (run.status === "playing") timer = setTimeout(show, TICK_MS);
}

page.on("run", loadGhost);
page.on("position", show);
page.on("won", show);
page.on("start", loadGhost);
page.on("start", keepLink);
for (const name of ["start", "run", "won"]) page.on(name, lookForGhosts);
page.addMenuItem({ label: gettext("Race a ghost"), icon: "ghost", action: pick, when: () => hasGhost() || (!preferences.livePanel && page.deal === page.today) });
listenForLeader();
onPreferenceChange(listenForLeader);
startSlot.hidden = !hasGhost();
startSlot.append(el("button", { class: "button quiet small", onclick: pick }, icon("ghost"), startLabel));

const showsSplits = page.addOption({
  name: "splits",
  label: gettext("Show splits"),
  initial: false,
  onChange: (isOn) => (isOn || splits) && loadSplits(),
});
const splitsOfWin = el("div");
const ontoggle = async () => afterWin.open && (await loadSplits())?.showIn(splitsOfWin);
const afterWin = el("details", { class: "win-splits", ontoggle }, el("summary", {}, gettext("Where the time went")), splitsOfWin);
page.slot("win", 60).append(afterWin);
page.on("won", () => {
  afterWin.hidden = !showsSplits.value && !currentGhost();
  afterWin.open = showsSplits.value;
});
