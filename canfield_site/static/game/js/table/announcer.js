/** Tells a screen reader what happens on the table. */

import { cardName, describeAction, describePile } from "../board/names.js";
import { SOURCE_PILES } from "../board/piles.js";
import { el } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { DRAW, FINISH, parseMove, RESERVE, UNDO } from "../rules/moves.js";
import { baseCard, cardsInPlay } from "../rules/position.js";
import { COLUMNS } from "../rules/rules.js";

/** @import { Faces, Position } from "../rules/position.js" */

/** @typedef {{action: string, before: Position, after: Position}} Change */

const LINES_KEPT = 4;
const PLAYED_FROM = Object.values(SOURCE_PILES);

/**
 * @param {Change} change
 * @param {Faces} faces
 */
function sentences({ action, before, after }, faces) {
  /** @param {string} pile */
  const now = (pile) => describePile(after, faces, pile);
  const done = describeAction(before, faces, action);
  if (action === FINISH) return [done];
  if (action === DRAW)
    return after.turned ? [now("waste"), now("stock")] : [gettext("Waste turned over"), now("stock")];
  if (action === UNDO) {
    return [
      gettext("Undone"),
      ...PLAYED_FROM.filter((pile) => now(pile) !== describePile(before, faces, pile)).map(now),
    ];
  }

  const { source } = parseMove(action);
  if (source === RESERVE || after.reserve.length === before.reserve.length) return [done, now(SOURCE_PILES[source])];
  const card = cardName(faces[after.columns[COLUMNS.indexOf(source)][0]]);
  const refill = format(gettext("The %(card)s from the reserve fills column %(number)s"), { card, number: source });
  return [done, refill, now("reserve")];
}

export class Announcer {
  #log;
  /** @type {Change[]} waiting for faces */
  #untold = [];

  /** @param {HTMLElement} log a live region */
  constructor(log) {
    this.#log = log;
  }

  /** @param {string} text */
  say(text) {
    this.#log.append(el("p", {}, text));
    if (this.#log.childElementCount > LINES_KEPT) this.#log.firstElementChild?.remove();
  }

  /**
   * @param {Position} position
   * @param {Faces} faces
   */
  tellTable(position, faces) {
    this.#untold = [];
    const base = format(gettext("The base card is the %(card)s"), { card: cardName(baseCard(faces, position.rules)) });
    const rules = position.rules.draw === 1 ? [gettext("Draw one")] : [];
    this.say([...rules, base, ...PLAYED_FROM.map((pile) => describePile(position, faces, pile))].join(". "));
  }

  /** @param {Change} change */
  note(change) {
    this.#untold.push(change);
  }

  /**
   * Tells the noted changes whose cards are all known by now.
   * @param {Faces} faces
   */
  catchUp(faces) {
    while (this.#untold.length && cardsInPlay(this.#untold[0].after).every((id) => faces[id])) {
      this.say(sentences(this.#untold.splice(0, 1)[0], faces).join(". "));
    }
  }
}
