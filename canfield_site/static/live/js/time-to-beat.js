/** What the game page says about a time that a friend has shared. ghost.js loads this once there is one. */

import { el, icon } from "../../game/js/lib/dom.js";
import { format, gettext } from "../../game/js/lib/i18n.js";
import { formatTime } from "../../game/js/lib/time.js";
import { page } from "../../game/js/page.js";
import { isSameGame } from "../../game/js/rules/rules.js";

/** @import { GameName } from "../../game/js/rules/rules.js" */
/** @import { Run } from "../../game/js/table/run.js" */
/** @import { Ghost } from "./ghost.js" */

const ORDER = 5;
const slots = { start: page.slot("start", ORDER), win: page.slot("win", ORDER), stuck: page.slot("stuck", ORDER) };

/** @type {(Ghost & GameName) | null} */
let known = null;
const current = () => (isSameGame(known, page) ? known : null);

/** @type {(ghost: Ghost) => HTMLElement} */
const replayLink = ({ name, replay }) =>
  el("a", { class: "button", href: replay }, icon("resume"), el("span", {}, format(gettext("Watch how %(name)s did it"), { name })));

/** @type {(ghost: Ghost) => string} */
const marks = ({ hinted, page_timed }) => [hinted && gettext("with a hint"), page_timed && gettext("timed offline")].filter(Boolean).join(", ");

/**
 * @param {Run} run
 * @param {Ghost} ghost
 */
function verdict(run, ghost) {
  const lead = ghost.time_ms - run.elapsedMs;
  const time = formatTime(ghost.time_ms) + (marks(ghost) && ` (${marks(ghost)})`);
  const words = { name: ghost.name, time, gap: formatTime(Math.abs(lead)) };
  if (Math.abs(lead) < 100) return format(gettext("You matched %(name)s’s %(time)s."), words);
  return format(lead > 0 ? gettext("You beat %(name)s’s %(time)s by %(gap)s!") : gettext("%(name)s’s %(time)s was %(gap)s faster."), words);
}

function show() {
  const [ghost, { run }] = [current(), page];
  for (const slot of Object.values(slots)) slot.replaceChildren();
  if (!ghost) return;
  const heading = el("span", {}, icon("ghost"), " ", format(gettext("Beat %(name)s’s time"), { name: ghost.name }));
  slots.start.append(el("p", { class: "time-to-beat" }, heading, el("b", {}, formatTime(ghost.time_ms)), el("span", { class: "muted" }, marks(ghost))));
  slots.stuck.append(el("div", { class: "time-to-beat" }, replayLink(ghost)));
  if (run?.status !== "won") return;
  const said = el("p", { role: "status" }, verdict(run, ghost), run.hinted && ` ${gettext("You took a hint.")}`);
  slots.win.append(el("div", { class: "time-to-beat" }, said, replayLink(ghost)));
}

/**
 * @param {Ghost | null} ghost
 * @param {GameName} game
 */
export function showTimeToBeat(ghost, game) {
  known = ghost && { ...ghost, ...game };
  show();
}

for (const name of ["start", "run", "won"]) page.on(name, show);
page.addMenuItem({
  label: gettext("Watch the ghost’s replay"),
  icon: "ghost",
  action: () => location.assign(String(current()?.replay)),
  when: (run) => Boolean(current() && run?.actions.length),
});
