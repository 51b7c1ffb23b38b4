/** A cup's page: where it stands, or the table for as long as the player has a round to play. */

import { Arena } from "../../contests/js/arena.js";
import { callPlayer } from "../../contests/js/calling.js";
import { progressBars } from "../../contests/js/progress.js";
import { copyText, shareText } from "../../game/js/lib/clipboard.js";
import { confirmDialog, showDialog } from "../../game/js/lib/dialog.js";
import { el, find, icon, setText, showProblem } from "../../game/js/lib/dom.js";
import { postJson } from "../../game/js/lib/http.js";
import { format, gettext } from "../../game/js/lib/i18n.js";
import { toast } from "../../game/js/lib/toast.js";
import "./local-times.js";
import { Standings } from "./standings.js";
import { followCup, runnersOf, terms } from "./state.js";
import { showCupPodium } from "./tables.js";
import { countdown, headline, roundTitle, whatNext, whoPlays } from "./words.js";

/** @import { Runner } from "../../contests/js/progress.js" */
/** @import { Cup } from "./state.js" */

/** The table comes this long before its cards. */
const COUNTDOWN_MS = 5000;

const link = location.origin + location.pathname;
const bars = progressBars();
const standings = new Standings(ask);
/** @type {Cup | null} */
let cup = null;
/** @type {Arena | null} */
let arena = null;
let calledFor = "";

/** @type {(action: string) => Promise<unknown>} truthy if the server did it */
function ask(action) {
  return postJson(`/api/cups/${terms.key}/${action}/`).catch(({ message }) => toast(message));
}

/** @param {Cup} cup */
function showLobby(cup) {
  const { phase, you, champions, results } = cup;
  const [hasEnded, isPlaying] = [phase === "ended", phase === "playing"];
  find("#lobby").dataset.phase = phase;
  find("#now").hidden = hasEnded;
  find("#enter").hidden = Boolean(you) || cup.removed;
  find("#leave").hidden = !you || phase !== "waiting";
  find("#sit").hidden = !(terms.open && isPlaying && you && !cup.has_sat);
  setText(find("#next"), whatNext(cup));
  setText(find("#who-plays"), isPlaying ? whoPlays(cup) : "");
  find("#runners").hidden = !isPlaying || !cup.runners.length;
  bars.show(runnersOf(cup));
  find("#held").hidden = !results.some(({ rows }) => rows.some(({ status }) => status === "held"));
  standings.show(cup);

  find("#result").hidden = !hasEnded;
  find("#card").hidden = !champions.length;
  if (!hasEnded) return;
  setText(find("#result-title"), headline(cup));
  showCupPodium(cup);
}

/** @param {Cup} cup */
function showArena(cup) {
  const { play, clock } = cup;
  const deal = play && !play.gave_up && play.time_ms === null && clock.ms >= -COUNTDOWN_MS ? play.deal : null;
  if (arena && arena.deal !== deal) {
    // A winner's cards are still on their way home.
    if (arena.applauseMs > 0) return;
    arena.destroy();
    arena = null;
  }
  if (deal && !arena) {
    const text = gettext("You cannot play on, and the most cards that you have had home decide your place.");
    arena = new Arena(deal, { title: gettext("Give up this round?"), text });
    arena.on("give-up", () => socket.ask({ type: "give_up", deal }));
  }
  if (!arena || !play) return;
  setText(find("#countdown span"), format(gettext("Round %(round)s starts in"), { round: play.round }));
  const isLast = cup.playing === 1 && cup.field > 1;
  const note = isLast ? gettext("Only you are still playing. Give up if you are stuck.") : "";
  if (terms.open) arena.show({ clock, runners: alone(cup, arena), standing: roundTitle(play.round) });
  else arena.show({ clock, runners: runnersOf(cup), field: cup.field, note });
}

/** @type {(cup: Cup, arena: Arena) => Runner[]} the server tells nobody how far anyone is in an open cup */
function alone({ you }, { table: { run } }) {
  return you && run ? [{ id: you.player, name: you.name, kind: "you", home: run.cardsHome, reserve: run.reserveLeft }] : [];
}

/**
 * Once when a round is coming and once when it begins. A hidden tab's timers may sleep, so messages do this too.
 * @param {Cup} cup
 */
function callIfDue({ play, clock }) {
  if (!play || play.gave_up || play.time_ms !== null) return;
  const words = clock.ms < -COUNTDOWN_MS ? gettext("Round %(round)s is about to start") : gettext("Play round %(round)s now");
  const call = format(words, { round: play.round });
  if (call !== calledFor) callPlayer((calledFor = call));
}

/**
 * A chat shows the same picture under the shared link.
 * @param {string} words
 */
function showCard(words) {
  const onclick = () => shareText(`🏆 ${terms.name}: ${words}\n${link}?champion`);
  showDialog({
    title: gettext("Champion’s card"),
    content: [el("img", { class: "champions-card", src: `${link}card.png?champion`, alt: `${terms.name}: ${words}` })],
    actions: [el("button", { class: "button primary", onclick }, icon("share"), gettext("Share"))],
  });
}

function tick() {
  if (!cup) return;
  const [label, time] = countdown(cup);
  setText(find("#clock-label"), label);
  setText(find("#clock"), time);
  callIfDue(cup);
  if (!arena || terms.open || arena.table.cardsHomeAt) showArena(cup);
}

const socket = followCup((sent) => {
  cup = sent;
  showLobby(cup);
  showArena(cup);
  tick();
});
setInterval(tick, 250);

find("#runners").append(bars.element);
find("#copy-link").addEventListener("click", () => copyText(link, gettext("Link copied")));
find("#share-link").addEventListener("click", () => shareText(`${terms.name}: ${link}`));
find("#card").addEventListener("click", () => cup && showCard(headline(cup)));
find("#leave").addEventListener("click", () => ask("leave"));
find("#sit").addEventListener("click", () => ask("sit"));
find("#enter").addEventListener("submit", async (event) => {
  event.preventDefault();
  const field = document.querySelector("#enter input");
  try {
    if (field instanceof HTMLInputElement && field.value.trim()) await postJson("/api/name/", new FormData(find("#enter", HTMLFormElement)));
    if (await ask("enter")) find("#next").focus();
  } catch (error) {
    showProblem(/** @type {HTMLInputElement} */ (field), /** @type {Error} */ (error).message);
  }
});
for (const button of document.querySelectorAll("button")) {
  const { textContent, dataset } = button;
  if (!dataset.warning) continue;
  button.addEventListener("click", async () => {
    const isSure = await confirmDialog({ title: String(textContent), text: String(dataset.warning), confirm: String(textContent) });
    if (isSure && (await ask("call-off"))) location.assign(dataset.then ?? link);
  });
}
