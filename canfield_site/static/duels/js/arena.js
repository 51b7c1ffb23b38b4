/** The arena of a duel: while it counts, for practice afterwards, and for the coach's review. */

import { Arena } from "../../contests/js/arena.js";
import { ContestClock } from "../../contests/js/clock.js";
import { el, find, setText } from "../../game/js/lib/dom.js";
import { format, gettext } from "../../game/js/lib/i18n.js";
import { formatTime } from "../../game/js/lib/time.js";
import { TableHost } from "../../game/js/page/host.js";
import { faceOf, levelOf } from "./bots.js";
import { hasEnded, kindOf, labelOf } from "./duel.js";
import { headline, situation } from "./verdict.js";

/** @import { Runner } from "../../contests/js/progress.js" */
/** @import { Duel, Side } from "./duel.js" */

export class DuelArena extends Arena {
  /** Whether the duel had ended when this was made. */
  isPractice;
  #host = new TableHost(this.table);
  #label = el("span", { class: "badge duel-kind" });
  #introduction = el("span", { class: "duel-introduction" });
  #timeUp = 0;

  /** @param {Duel} duel */
  constructor(duel) {
    super(duel.deal, {
      title: gettext("Stop here?"),
      text: gettext("You cannot play on. The cards that you have home stand, and your opponent needs more to win."),
      confirm: gettext("Stop"),
    });
    this.isPractice = hasEnded(duel);
    this.#introduction.append(...introduce(duel));
    find("#countdown").prepend(this.#introduction);
    if (this.isPractice) this.table.on("position", () => this.#showPractice(duel));
    else find(".status-bar").prepend(this.#label);
  }

  /** @param {Duel} duel one that has just arrived */
  showDuel(duel) {
    if (this.isPractice) return this.#showPractice(duel);
    const { opponent, clock_ms, limit_ms } = duel;
    const [clock, runners] = [new ContestClock(clock_ms, limit_ms), runnersOf(duel)];
    setText(this.#label, opponent && !duel.challenge ? kindOf(opponent) : gettext("Challenge"));
    clearTimeout(this.#timeUp);
    if (hasEnded(duel)) {
      this.show({ clock, runners, note: headline(duel) });
      this.table.locked = true;
      return;
    }
    const { stopped } = duel.you;
    if (stopped) this.table.locked = true;
    this.show({ clock, runners, stopped, note: noteOn(duel) });
    const note = gettext("Time is up. Waiting for the result…");
    this.#timeUp = setTimeout(() => this.show({ clock, runners, stopped, note }), limit_ms - clock_ms);
  }

  /** @param {string} run */
  async review(run) {
    const opened = this.table.run || this.table.until("run");
    const [{ openReview }] = await Promise.all([import("../../coach/js/review.js"), opened]);
    await openReview(run);
  }

  /** @override */
  destroy() {
    clearTimeout(this.#timeUp);
    this.#host.turn();
    this.#label.remove();
    this.#introduction.remove();
    super.destroy();
  }

  /** @param {Duel} duel in which the server no longer reports the player's progress */
  #showPractice(duel) {
    const { run } = this.table;
    const now = run && { home: run.cardsHome, reserve: run.reserveLeft, gave_up: false, stopped: false };
    const runners = runnersOf({ ...duel, you: { ...duel.you, ...now } });
    this.show({ clock: new ContestClock(duel.clock_ms, duel.limit_ms), runners, practice: true });
  }
}

/** @param {Duel} duel */
function runnersOf({ you, opponent }) {
  const own = runner(you, "you", gettext("You"));
  return opponent ? [own, runner(opponent, "rival", opponent.name, opponent.away ? gettext("Away") : labelOf(opponent))] : [own];
}

/** @type {(side: Side, kind: Runner["kind"], name: string, label?: string) => Runner} */
function runner({ home, reserve, time_ms: ms, gave_up, stopped }, kind, name, label = "") {
  const outcome = ms === null ? (gave_up || stopped) && gettext("Stopped") : formatTime(ms);
  return { id: kind, kind, name, home, reserve, note: outcome || label, done: ms !== null };
}

/** @param {Duel} duel */
function noteOn(duel) {
  const { opponent, unrated } = duel;
  if (unrated === "outage") return gettext("The server was down, so this duel will not be rated.");
  if (opponent?.kind !== "bot" || opponent.time_ms === null) return situation(duel);
  const text = opponent.bot?.chosen
    ? gettext("The bot finished in %(time)s. You can still play on for a time of your own.")
    : gettext("The bot finished in %(time)s. Play on: your run still counts, as a recording for the next player.");
  return format(text, { time: formatTime(opponent.time_ms) });
}

/** @param {Duel} duel */
function introduce({ opponent, challenge }) {
  if (!opponent) return [el("b", {}, gettext("Your turn first")), el("span", {}, gettext("Your friend gets the same cards afterwards."))];
  const explanations = {
    live: gettext("A person, who plays at the same moment."),
    recorded: gettext("A person who played these cards earlier. You see their progress as it went."),
    bot: opponent.bot?.chosen ? "" : gettext("Nobody else is here now, so you play a bot near your level."),
  };
  const rating = opponent.bot ? levelOf(opponent.bot) : !challenge && opponent.rating !== null && format(gettext("Rating %(rating)s"), { rating: opponent.rating });
  return [
    el("span", {}, gettext("Your opponent")),
    ...(opponent.bot ? [faceOf(opponent.bot)] : []),
    el("b", {}, opponent.name),
    el("span", { class: "row" }, labelOf(opponent) && el("span", { class: "badge duel-kind" }, labelOf(opponent)), rating),
    el("span", {}, explanations[opponent.kind]),
  ];
}
