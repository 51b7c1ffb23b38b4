/** The screen after a duel, on the markup of templates/duels/_result.html. */

import { el, find, icon, setText } from "../../game/js/lib/dom.js";
import { format, gettext } from "../../game/js/lib/i18n.js";
import { timeOrCards } from "../../game/js/lib/words.js";
import { nameForm } from "../../leaderboard/js/name-form.js";
import { faceOf, offerNext } from "./bots.js";
import { progressChart } from "./chart.js";
import { addressOf, labelOf } from "./duel.js";
import { headline, outlook, reason, whyUnrated } from "./verdict.js";

/** @import { Line } from "./chart.js" */
/** @import { EndedDuel, Side } from "./duel.js" */

let shown = "";

// A challenge's page names its sender, so one who has no name yet is asked for it before the link.
const { madeUpName } = find("#result-share").dataset;
if (madeUpName) find("#result-share").prepend(nameForm(madeUpName, { isOpen: true }));

/** @param {EndedDuel} duel */
export function showResult(duel) {
  if (JSON.stringify(duel) === shown) return;
  shown = JSON.stringify(duel);
  const { you, opponent, result, challenge, after } = duel;
  const isOpen = challenge && Boolean(after.waits_until);

  find("#result").dataset.result = result ?? "";
  setText(find("#result h1"), headline(duel));
  tell("#result-reason", reason(duel));
  tell("#result-unrated", whyUnrated(duel));
  find("#result-unrated").classList.toggle("notice", duel.unrated === "outage");
  tell("#result-outlook", outlook(duel));
  find("#result-outlook").classList.toggle("duel-small", !challenge);
  showRating(duel);

  const sides = [side("you", gettext("You"), you, after.replays.you)];
  if (opponent) sides.push(side("opponent", opponent.name, opponent, after.replays.opponent, challenge || after.met_later ? "" : labelOf(opponent)));
  find("#result-sides").replaceChildren(...sides);
  if (opponent?.bot) find("[data-side=opponent] .side-name").prepend(faceOf(opponent.bot), " ");
  find("#result-chart").replaceChildren(progressChart(linesOf(duel)));

  find("#result-share").hidden = find("#withdraw").hidden = !isOpen;
  find("#withdraw", HTMLFormElement).action = `${addressOf(duel.deal)}withdraw/`;
  find("#challenge-link", HTMLInputElement).value = location.origin + addressOf(duel.deal);
  const mayRematch = challenge && Boolean(result && opponent?.id);
  find("#rematch").hidden = !mayRematch;
  find("#again").hidden = challenge;
  offerNext(opponent?.bot);
  find("#challenge-anew").hidden = !challenge || isOpen || mayRematch;
  find("#play-on").hidden = you.time_ms !== null;
  find("#review").hidden = !after.run;
}

/** @type {(selector: string, text: string) => void} */
function tell(selector, text) {
  setText(find(selector), text);
  find(selector).hidden = !text;
}

/** @param {EndedDuel} duel */
function showRating({ rated, after: { rating, change, provisional } }) {
  find("#result-rating").hidden = !rated || change === null;
  setText(find("#rating-now"), rating);
  find("#rating-provisional").hidden = !provisional;
  const amount = change ?? 0;
  setText(find("#rating-change"), amount < 0 ? `−${-amount}` : `+${amount}`);
  find("#rating-change").dataset.sign = String(Math.sign(amount));
}

/** @type {(which: Line["side"], name: string, side: Side, replay: string | null, kind?: string) => HTMLElement} */
function side(which, name, side, replay, kind = "") {
  const label = which === "you" ? gettext("Your replay") : format(gettext("Replay of %(name)s"), { name });
  return el(
    "li",
    { "data-side": which },
    el("span", { class: "side-name" }, name, " ", kind && el("span", { class: "badge duel-kind" }, kind)),
    el("strong", {}, timeOrCards(side)),
    (side.gave_up || side.stopped) && el("span", { class: "muted" }, side.gave_up ? gettext("Gave up") : gettext("Stopped")),
    replay && el("a", { href: replay, "aria-label": label }, icon("resume"), gettext("Replay")),
  );
}

/**
 * @param {EndedDuel} duel
 * @returns {Line[]}
 */
function linesOf({ you, opponent, clock_ms, limit_ms, after: { traces } }) {
  const endMs = Math.min(Math.max(clock_ms, 0), limit_ms);
  /** @type {(side: Line["side"], name: string, who: Side | null) => Line[]} */
  const line = (side, name, who) => {
    const trace = traces[side];
    if (!who || !trace?.length) return [];
    const lastMs = trace[trace.length - 1][0];
    return [{ side, name, trace, untilMs: who.time_ms ?? Math.max(lastMs, side === "opponent" && (who.gave_up || who.stopped) ? 0 : endMs) }];
  };
  return [...line("you", gettext("You"), you), ...line("opponent", opponent?.name ?? "", opponent)];
}
