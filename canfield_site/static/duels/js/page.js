/** The page of duels: the front or an invitation, then the search, the arena and the result. */

import { ContestSocket } from "../../contests/js/socket.js";
import { sendUnsent } from "../../contests/js/unsent.js";
import { copyText, shareText } from "../../game/js/lib/clipboard.js";
import { find, readJson, setText } from "../../game/js/lib/dom.js";
import { format, gettext } from "../../game/js/lib/i18n.js";
import { toast } from "../../game/js/lib/toast.js";
import { DuelArena } from "./arena.js";
import { addStep, askOnBack } from "./back.js";
import { DuelState } from "./state.js";
import { addressOf, hasEnded } from "./duel.js";
import { showResult } from "./result.js";

/** @import { Duel } from "./duel.js" */

/** The table stays this long after the end, so that a tap meant for a card does not land on Again. */
const LAST_LOOK_MS = 1200;

const loadedAt = location.pathname;
/** @type {DuelState} */
const state = new DuelState({ request: (request) => socket.request(request, "ok"), now: Date.now }, readJson("duel-page"));
const socket = new ContestSocket(() => state.socketAddress);
/** @type {DuelArena | null} */
let arena = null;
let lastLook = 0;
let screen = "";

/** @param {Duel} duel */
function openArena(duel) {
  closeArena();
  find("#duels").hidden = true;
  arena = new DuelArena(duel);
  if (!arena.isPractice) {
    // The step that Back comes to must not keep `?find`, or it would start another search.
    history.replaceState(history.state, "", addressOf(duel.deal));
    addStep();
  }
  arena.on("give-up", () => socket.ask({ type: "give_up" }));
  arena.on("result", leaveArena);
  arena.showDuel(duel);
  screen = "arena";
  return arena;
}

function closeArena() {
  clearTimeout(lastLook);
  lastLook = 0;
  arena?.destroy();
  arena = null;
}

function leaveArena() {
  closeArena();
  show();
}

/** @param {Duel} duel */
function showDuel(duel) {
  if (arena?.deal === duel.deal) arena.showDuel(duel);
  else if (hasEnded(duel)) closeArena();
  else openArena(duel);
  if (!hasEnded(duel)) return;
  showResult(duel);
  if (arena && !arena.isPractice) lastLook ||= setTimeout(leaveArena, Math.max(arena.applauseMs, LAST_LOOK_MS));
}

function show() {
  const { duel, search, elsewhere } = state;
  // A reload then finds the same thing, and never starts a second search.
  const address = search ? "/duels/" : duel ? addressOf(duel.deal) : loadedAt;
  if (location.pathname + location.search !== address) history.replaceState(history.state, "", address);

  find("#elsewhere").hidden = !elsewhere;
  if (elsewhere) {
    const link = find("#elsewhere a", HTMLAnchorElement);
    link.href = addressOf(elsewhere.deal);
    setText(link, hasEnded(elsewhere) ? gettext("Another duel of yours has ended. See the result.") : gettext("You have a duel going on. Go back to it."));
  }
  if (arena && duel) return;
  closeArena();
  if (search) showScreen(search.request.type === "find" ? "searching" : "dealing");
  else showScreen(duel ? "result" : "start");
}

/** @param {string} name */
function showScreen(name) {
  if (name === screen) return;
  find("#duels").hidden = false;
  for (const element of document.querySelectorAll("#duels > section")) element.toggleAttribute("hidden", element.id !== name);
  if (screen) {
    scrollTo(0, 0);
    find(`#${name} h1`).focus();
  }
  screen = name;
}

const challengeLink = () => find("#challenge-link", HTMLInputElement).value;

/** @type {Record<string, (data: DOMStringMap) => unknown>} what each `data-command` button does */
const COMMANDS = {
  find: () => state.start({ type: "find" }),
  challenge: () => state.start({ type: "challenge" }),
  bot: ({ level }) => state.start({ type: "play_bot", level: Number(level) || 0 }),
  rematch: () => state.start({ type: "challenge", rematch: state.duel?.deal }),
  accept: ({ deal }) => state.start({ type: "accept", deal }),
  cancel: () => state.cancel(),
  "play-on": () => state.duel && openArena(state.duel),
  review: () => state.duel?.after?.run && openArena(state.duel).review(state.duel.after.run),
  copy: ({ address }) => copyText(address ? location.origin + address : challengeLink(), gettext("Link copied")),
  share: () => shareText(format(gettext("I challenge you to a game of Canfield: %(link)s"), { link: challengeLink() })),
};

for (const button of document.querySelectorAll("button[data-command]")) {
  const { dataset } = /** @type {HTMLElement} */ (button);
  button.addEventListener("click", () => COMMANDS[String(dataset.command)](dataset));
}

askOnBack(() => Boolean(state.duel && !hasEnded(state.duel) && !state.duel.you.stopped));
addEventListener("popstate", show);
state.on("duel", showDuel);
state.on("change", show);
state.on("busy", (duel) => location.assign(addressOf(duel.deal)));
state.on("gone", () => location.reload());
state.on("stopped", () => toast(gettext("The search stopped while you were away.")));
state.on("refused", ({ message }) => toast(message));

socket.on("message", (message) => (message.type === "error" ? toast(message.message) : state.receive(message)));
socket.on("close", () => state.disconnected());
// A sleeping device stops the page's clock, and the server sends its own only with a change.
document.addEventListener("visibilitychange", () => document.hidden || !arena || arena.isPractice || socket.renew());

if (state.duel) showDuel(state.duel);
const asked = new URLSearchParams(loadedAt === "/duels/" ? location.search : "");
const command = ["find", "challenge", "bot"].find((name) => asked.has(name));
if (command) COMMANDS[command]({ level: asked.get("bot") ?? "" });
if (!arena) sendUnsent();
show();
