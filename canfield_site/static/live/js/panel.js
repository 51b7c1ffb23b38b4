/** Today's crowd beside the table. On a narrow screen it is one strip, which opens the rest as a dialog. */

import { showDialog } from "../../game/js/lib/dialog.js";
import { el, find, icon, setText } from "../../game/js/lib/dom.js";
import { format, formatNumber, gettext, ngettext } from "../../game/js/lib/i18n.js";
import { formatTime } from "../../game/js/lib/time.js";
import { page } from "../../game/js/page.js";
import { progressBars, progressTrack } from "../../contests/js/progress.js";
import { feed } from "./feed.js";

/** @import { Runner } from "../../contests/js/progress.js" */

/** @typedef {{player: number, name: string, time_ms: number, rank?: number}} Finish */
/** @typedef {{player: number, name: string, home: number, rank: number}} Unsolved */
/** @typedef {{player: number, name: string, friend: boolean, home: number, reserve: number}} Neighbour */

const NEIGHBOURS = 5;
const LEADERS = 3;
/** How long a new finish has the strip. */
const NEWS_MS = 6000;

const live = {
  /** @type {number | null} */
  you: null,
  /** @type {{date: string, total: number, played: number, results: Finish[], unsolved: Unsolved[], latest: Finish[]} | null} */
  standings: null,
  /** @type {{playing: number, near: Neighbour[]} | null} */
  crowd: null,
  newsUntil: 0,
};

/** @returns {Runner[]} the player among those nearest to them, friends and then the furthest first; none if they are alone */
function runners() {
  const others = (live.crowd?.near ?? []).filter(({ player }) => player !== live.you).slice(0, NEIGHBOURS);
  /** @type {Runner[]} */
  const all = others.map((other) => ({
    ...other,
    id: other.player,
    kind: other.friend ? "friend" : "rival",
    note: other.friend ? gettext("Friend") : "",
  }));
  const { run } = page;
  if (all.length && run && playsToday()) {
    all.push({ id: "you", name: gettext("You"), kind: "you", home: run.cardsHome, reserve: run.reserveLeft });
  }
  return all.sort((one, other) => Number(other.kind === "friend") - Number(one.kind === "friend") || other.home - one.home);
}

/** Those whom a ghost's strip shows too, since it leaves no room for a second track. */
export const rivals = () => (playsToday() && !slot.hidden ? runners().filter(({ kind }) => kind !== "you") : []);

const playsToday = () => page.run?.status === "playing" && page.run.deal === live.standings?.date;

/** @type {(title: string, content: Node) => HTMLElement} */
const section = (title, content) => el("section", {}, el("h3", { class: "panel-title" }, title), content);

/** @param {Finish | Unsolved} row */
function finishRow(row) {
  const { player, rank, name } = row;
  const link = el("a", { class: "runner-name player-link", href: `/players/${player}/` }, name);
  const cells = [rank && el("span", { "data-rank": rank }, rank), link, el("b", {}, "home" in row ? format(gettext("%(home)s of 52"), row) : formatTime(row.time_ms))];
  return el("li", { class: player === live.you && "you" }, ...cells);
}

function details() {
  const [playing, played] = [el("dd"), el("dd")];
  const figures = [el("div", {}, el("dt", {}, gettext("Playing now")), playing), el("div", {}, el("dt", {}, gettext("Played today")), played)];
  const counts = el("dl", { class: "figures" }, ...figures);
  const bars = progressBars();
  const [leaders, latest] = [el("ol", { class: "finishes leaders" }), el("ol", { class: "finishes latest" })];
  const sections = [section("", bars.element), section(gettext("Leading by best time"), leaders), section(gettext("Latest finishes"), latest)];
  const nobody = el("p", { class: "muted" }, gettext("Nobody has solved today’s deal yet. Be the first!"));
  const link = el("a", { href: "/leaderboard/" }, gettext("See the board"));
  const element = el("div", { class: "live-details" }, counts, ...sections, nobody, link);

  /** @type {typeof live.standings} */
  let shown = null;
  function show() {
    const { crowd, standings } = live;
    const near = runners();
    setText(playing, formatNumber(crowd?.playing ?? 0));
    setText(played, formatNumber(standings?.played ?? 0));
    figures[0].hidden = !crowd?.playing;
    figures[1].hidden = sections[1].hidden = !standings?.played;
    counts.hidden = figures.every(({ hidden }) => hidden);
    setText(sections[0].children[0], playsToday() ? gettext("Near you") : gettext("Closest to the finish"));
    bars.show(near);
    sections[0].hidden = !near.length;
    sections[2].hidden = !standings?.total;
    nobody.hidden = standings?.total !== 0;
    if (!standings || standings === shown) return;
    shown = standings;
    leaders.replaceChildren(...[...standings.results, ...standings.unsolved].slice(0, LEADERS).map(finishRow));
    latest.replaceChildren(...standings.latest.map(finishRow));
  }
  return { element, show };
}

function strip() {
  const [count, news] = [el("span", { class: "live-count" }), el("span", { class: "live-news" })];
  const track = progressTrack();
  const attributes = { class: "strip", "aria-haspopup": "dialog", onclick: openDetails };
  const element = el("button", attributes, el("span", { class: "live-dot" }), count, track.element, news, icon("right"));
  function show() {
    const [playing, near, finish] = [live.crowd?.playing ?? 0, runners(), live.standings?.latest[0]];
    const counted = ngettext("%(count)s playing", "%(count)s playing", playing);
    const hasCompany = playing > Number(playsToday());
    element.hidden = !hasCompany && !finish;
    setText(count, hasCompany ? format(counted, { count: formatNumber(playing) }) : gettext("Latest finish"));
    setText(news, finish ? `${formatTime(finish.time_ms)} ${finish.name}` : "");
    news.classList.toggle("has-finish", Boolean(finish));
    track.show(near);
    news.hidden = near.length > 0 && playsToday() && performance.now() >= live.newsUntil;
    track.element.hidden = !news.hidden;
  }
  return { element, show };
}

function openDetails() {
  const view = details();
  views.add(view);
  view.show();
  const dialog = showDialog({ title: gettext("Today, live"), content: [view.element] });
  dialog.addEventListener("close", () => views.delete(view));
  // Left to itself, the dialog scrolls down to its link.
  find(".dialog-close", HTMLElement, dialog).focus();
}

const [beside, above] = [details(), strip()];
const views = new Set([beside, /** @type {{show: () => void}} */ (above)]);
const slot = page.slot("panel");
slot.classList.add("live-panel");
const title = el("h2", {}, el("span", { class: "live-dot" }), gettext("Today, live"));
slot.append(above.element, el("div", { class: "wide-only" }, title, beside.element));

function show() {
  for (const view of views) view.show();
  document.body.classList.toggle("is-live", live.crowd !== null && navigator.onLine);
}

for (const name of ["online", "offline"]) addEventListener(name, show);

let introduced = false;

/** A guest has no id until their first game, which may begin after the feed was opened. */
function introduceNewPlayer() {
  if (!live.crowd || live.you !== null || !page.run?.id || introduced) return;
  introduced = true;
  // It may list them as someone else.
  live.crowd.near = [];
  void feed.request({ type: "identify" }, "ok");
}

function listen() {
  return [
    feed.on("you", ({ id }) => {
      live.you = id;
      show();
    }),
    feed.on("standings", (standings) => {
      if (live.standings && JSON.stringify(standings.latest[0]) !== JSON.stringify(live.standings.latest[0])) {
        live.newsUntil = performance.now() + NEWS_MS;
        setTimeout(show, NEWS_MS + 10);
      }
      live.standings = standings;
      show();
    }),
    feed.on("crowd", (crowd) => {
      live.crowd = crowd;
      introduceNewPlayer();
      show();
    }),
    feed.on("close", () => {
      live.crowd = null;
      show();
    }),
    page.on("run", introduceNewPlayer),
    page.on("position", show),
    page.on("start", show),
  ];
}

/** @type {(() => void)[]} */
let subscriptions = [];
page.addOption({
  name: "livePanel",
  label: gettext("Show other players"),
  initial: true,
  onChange(shown) {
    for (const stop of subscriptions) stop();
    slot.hidden = !shown;
    subscriptions = shown ? listen() : [];
    show();
  },
});
