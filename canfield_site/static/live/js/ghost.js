/** Racing a ghost: the recorded pace of the leader, a friend, or the player's own best run. */

import { el, icon } from "../../game/js/lib/dom.js";
import { getJson } from "../../game/js/lib/http.js";
import { format, gettext, ngettext } from "../../game/js/lib/i18n.js";
import { recall, remember } from "../../game/js/lib/storage.js";
import { formatTime } from "../../game/js/lib/time.js";
import { page } from "../../game/js/page.js";
import { progressBars, progressTrack, setText } from "../../races/js/progress.js";

/** @import { Run } from "../../game/js/table/run.js" */
/** @import { Runner } from "../../races/js/progress.js" */

/** @typedef {{id: string, name: string, time_ms: number, pace: [ms: number, home: number, reserve: number][]}} Ghost */

const TICK_MS = 250;

/** @type {string | null} carries over to every game that has such a ghost */
let chosen = recall("ghost");
/** @type {{ghost: Ghost, deal: Run["deal"]} | null} */
let racing = null;
/** @type {Run["deal"] | null} the last deal that was found to have a ghost */
let hauntedDeal = null;
let timer = 0;

const startLabel = el("span", {}, gettext("Race a ghost"));
const bars = progressBars();
const track = progressTrack();
const verdicts = [el("strong", { class: "ghost-verdict" }), el("strong", { class: "ghost-verdict" })];
const change = el("button", { class: "button quiet small", onclick: pick }, gettext("Change"));
const heading = el("div", { class: "spread" }, el("h2", {}, icon("ghost"), gettext("Ghost")), change);
const stripParts = [icon("ghost"), el("span", { class: "visually-hidden" }, gettext("Ghost")), track.element, verdicts[0]];

const startSlot = page.slot("start");
const slot = page.slot("panel", 45);
slot.classList.add("ghost-panel");
slot.hidden = true;
slot.append(
  el("button", { class: "strip", "aria-haspopup": "dialog", onclick: pick }, ...stripParts),
  el("div", { class: "wide-only" }, heading, bars.element, verdicts[1]),
);

async function pick() {
  const { pickGhost } = await import("./ghost-picker.js");
  await pickGhost(page.deal, chosen, (id) => {
    remember("ghost", (chosen = id));
    racing = null;
    void loadGhost();
  });
}

async function lookForGhosts() {
  const { deal } = page;
  const found = await getJson(`/api/ghosts/${deal}/`).catch(() => null);
  if (deal !== page.deal) return;
  hauntedDeal = found?.ghosts.length ? deal : null;
  show();
}

const hasGhost = () => hauntedDeal !== null && hauntedDeal === page.deal;

async function loadGhost() {
  const [{ deal }, id] = [page, chosen];
  show();
  const ghost = id && (await getJson(`/api/ghosts/${deal}/${id}/`).catch(() => null));
  if (deal !== page.deal || id !== chosen) return;
  racing = ghost && { ghost, deal };
  show();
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
  const ghost = racing?.deal === (run?.deal ?? page.deal) && racing.ghost;
  const name = ghost && ghost.id !== "best" ? ghost.name : gettext("Your best run");
  clearTimeout(timer);
  setText(startLabel, ghost ? `${name} · ${formatTime(ghost.time_ms)}` : gettext("Race a ghost"));
  startSlot.hidden = !hasGhost();
  slot.hidden = !run || !ghost;
  if (!run || !ghost) return;
  const [, home, reserve] = ghost.pace.findLast(([ms]) => ms <= run.elapsedMs) ?? ghost.pace[0];
  /** @type {Runner[]} */
  const runners = [
    { id: "ghost", kind: "ghost", name, home, reserve, note: formatTime(ghost.time_ms) },
    { id: "you", kind: "you", name: gettext("You"), home: run.cardsHome, reserve: run.reserveLeft },
  ];
  bars.show(runners);
  track.show(runners);
  const [lead, words] = compare(run, ghost, home);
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
for (const name of ["start", "run", "won"]) page.on(name, lookForGhosts);
page.addMenuItem({ label: gettext("Race a ghost"), icon: "ghost", action: pick, when: hasGhost });
startSlot.hidden = !hasGhost();
startSlot.append(el("button", { class: "button quiet small", onclick: pick }, icon("ghost"), startLabel));
