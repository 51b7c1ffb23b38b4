/** A cup on a large screen. The players may see it, so it shows cards only of a round that has ended. */

import { progressBars } from "../../contests/js/progress.js";
import { wantsMotion } from "../../game/js/board/motion.js";
import { el, find, setText } from "../../game/js/lib/dom.js";
import { getJson } from "../../game/js/lib/http.js";
import { timeOrCards } from "../../game/js/lib/words.js";
import { Viewer } from "../../game/js/viewer.js";
import { Playback } from "../../replays/js/playback.js";
import "./local-times.js";
import { followCup, runnersOf, terms } from "./state.js";
import { showCupPodium, standingsTable } from "./tables.js";
import { countdown, headline, roundTitle, whoPlays } from "./words.js";

/** @import { Cup, Result } from "./state.js" */

const REPLAYS = 3;
const STANDINGS_ROWS = 10;
/** The slowest replay takes this long at most, which fits between two rounds. */
const SHOWING_MS = 35_000;
const REST_MS = 4000;

const bars = progressBars();
/** @type {Cup | null} */
let cup = null;
let showing = { runs: "", end: new AbortController() };

/**
 * All at one speed, so that the race is run again.
 * @param {Result[]} leaders
 * @param {AbortSignal} signal
 */
async function showReplays(leaders, signal) {
  const recordings = await Promise.all(leaders.map(({ run }) => getJson(`/api/replay/${run}/`)));
  if (signal.aborted) return;
  const speed = Math.max(1, ...recordings.map(({ times_ms: times }) => (times.at(-1) ?? 0) / SHOWING_MS));
  const playbacks = recordings.map(({ seen, actions, times_ms: times }, index) => {
    const [board, leader] = [el("div", { class: "table-board" }), leaders[index]];
    const caption = el("figcaption", {}, el("strong", {}, `${leader.place}. ${leader.name}`), timeOrCards(leader));
    find("#replays").append(el("figure", {}, caption, el("div", { class: "replay-board" }, board)));
    const viewer = new Viewer(board, seen, actions);
    const playback = new Playback(viewer, times);
    playback.speed = speed;
    signal.addEventListener("abort", () => {
      playback.pause();
      viewer.destroy();
    });
    return playback;
  });
  const play = () => playbacks.forEach((playback) => (wantsMotion() ? playback.play() : playback.seek(playback.length)));
  play();
  const again = setInterval(() => playbacks.some(({ playing }) => playing) || !wantsMotion() || play(), SHOWING_MS + REST_MS);
  signal.addEventListener("abort", () => clearInterval(again));
}

/** @param {Cup} cup */
function chooseReplays({ phase, results, clock }) {
  const last = phase === "ended" || (phase === "between" && clock.ms < 0) ? results.at(-1) : undefined;
  const leaders = last?.rows.filter(({ run }) => run).slice(0, REPLAYS) ?? [];
  const runs = leaders.map(({ run }) => run).join();
  if (runs === showing.runs) return;
  showing.end.abort();
  showing = { runs, end: new AbortController() };
  find("#replays").replaceChildren();
  find("#last-round").hidden = !runs;
  setText(find("#last-round h2"), last ? roundTitle(last.round) : "");
  // The standings are still worth showing without them.
  showReplays(leaders, showing.end.signal).catch(() => (find("#last-round").hidden = true));
}

function tick() {
  if (!cup) return;
  const [label, time] = cup.phase === "ended" ? [headline(cup), ""] : countdown(cup);
  setText(find("#clock-label"), label);
  setText(find("#clock"), time);
  chooseReplays(cup);
}

followCup((sent) => {
  cup = { ...sent, you: null };
  const { phase, standings } = cup;
  find("#projector").dataset.phase = phase;
  find("#join").hidden = phase !== "waiting";
  find("#race").hidden = phase !== "playing";
  find("#runners").hidden = terms.open;
  find("#podium").hidden = phase !== "ended";
  // Beside the first round, a numbered list of entrants would read as its order.
  find("#table").hidden = phase === "playing" && !terms.open && !cup.results.length;
  bars.show(runnersOf(cup));
  setText(find("#who-plays"), whoPlays(cup));
  const more = cup.entrants - STANDINGS_ROWS;
  find("#table").replaceChildren(standingsTable({ ...cup, standings: standings.slice(0, STANDINGS_ROWS) }), more > 0 ? `+${more}` : "");
  if (phase === "ended") showCupPodium(cup);
  tick();
});
setInterval(tick, 250);
find("#runners").append(bars.element);
