/** The review of a game: where it was lost, and what would have won. */

import { el, figure } from "../../game/js/lib/dom.js";
import { format, gettext } from "../../game/js/lib/i18n.js";
import { host } from "../../game/js/page/host.js";
import { askAboutTable } from "./ask.js";
import { nothingToRewindTo, rewind } from "./rewind.js";
import { openStage } from "./stage.js";

/** @import { Message } from "../../game/js/lib/socket.js" */

/** @param {string} [run] another try than the one on the table */
export async function openReview(run) {
  const review = await askAboutTable({ type: "review", ...(run && { run }) });
  if (review) await show(review, false);
}

/**
 * @param {Message} review
 * @param {boolean} solvers whether to play the solver's line or the player's own
 */
async function show(review, solvers) {
  const { deck, line, solution, verdict, last_winnable: fork } = review;
  const won = solution?.length === 0;
  const moves = solvers ? [...line.slice(0, fork), ...solution] : line;
  const stage = await openStage(deck, moves, "");
  if (!stage) return;
  const { viewer, playback, notes, heading, controls } = stage;
  const seekTurningPoint = () => playback.seek(won ? 0 : (fork ?? 0));
  seekTurningPoint();

  const [title, text] = findings(review, (move) => viewer.describe(move));
  heading.textContent = title;
  /** @type {(label: string, other: boolean) => HTMLElement} */
  const choice = (label, other) =>
    el(
      "button",
      { class: "button small", "aria-pressed": String(other === solvers), onclick: () => show(review, other) },
      label,
    );
  const choices = solution?.length ? [choice(gettext("Your game"), false), choice(gettext("Winning line"), true)] : [];
  if (fork !== null && verdict !== "winnable" && review.run === host.run?.id) {
    choices.push(el("button", { class: "button small primary", onclick: () => rewind(review) }, gettext("Rewind")));
  }
  notes.append(el("p", {}, text), el("div", { class: "coach-choices" }, ...choices), counts(review));
  controls.prepend(
    timeline(solvers ? { length: moves.length, last_winnable: moves.length, first_lost: null } : review, seekTurningPoint),
  );
}

/**
 * @param {Message} review
 * @param {(move: string) => string} describe a move from the last position that could be won
 * @returns {[title: string, text: string]}
 */
function findings(review, describe) {
  const { line, solution, verdict, last_winnable, first_lost } = review;
  if (last_winnable === null) {
    return [
      verdict === "unwinnable" ? gettext("Not a game to be won") : gettext("The coach doesn’t know."),
      nothingToRewindTo(review),
    ];
  }
  if (!solution.length) return [gettext("You won"), gettext("See how your count compares with the solver’s.")];
  const values = { number: last_winnable + 1, better: describe(solution[0]) };
  if (verdict === "winnable") return [gettext("You can still win"), format(gettext("A way on: %(better)s."), values)];
  const played = describe(line[last_winnable]);
  return [
    format(
      first_lost === values.number
        ? gettext("Move %(number)s lost the game")
        : gettext("No win was found after move %(number)s"),
      values,
    ),
    format(gettext("You played: %(played)s. This would have won: %(better)s."), { ...values, played }),
  ];
}

/** @param {Message} review */
function counts({ moves, solver_moves }) {
  const solvers = solver_moves !== null && figure(gettext("Solver’s win"), solver_moves);
  return el("dl", { class: "coach-counts" }, figure(gettext("Your moves"), moves), solvers);
}

/**
 * The stretches that are winnable, undecided and lost, over the slider, with a mark where the game was lost.
 * @param {Record<string, any>} review
 * @param {() => void} onclick
 */
function timeline({ length, last_winnable, first_lost }, onclick) {
  const strip = el("div", { class: "coach-timeline" });
  const winnable = last_winnable ?? 0;
  const lost = first_lost === null ? length : Math.max(first_lost - 1, 0);
  strip.style.setProperty("--winnable", `${(100 * winnable) / length}%`);
  strip.style.setProperty("--lost", `${(100 * lost) / length}%`);
  if (last_winnable !== null && last_winnable < length) {
    const label = format(gettext("Go to move %(number)s"), { number: winnable + 1 });
    strip.append(el("button", { "aria-label": label, title: label, onclick }, String(winnable + 1)));
  }
  return strip;
}
