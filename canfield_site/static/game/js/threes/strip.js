/** The waste and the stock, laid out under a board in the threes of the next pass. Its styles are in css/threes.css. */

import { suitMark } from "../board/card-face.js";
import { cardName, rankIndex, rankName } from "../board/names.js";
import { el } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { listOf } from "../lib/words.js";
import { wasteOf } from "../rules/position.js";
import { broughtUpBy, nextPass, turnedUp } from "../rules/threes.js";

/** @import { Card } from "../rules/cards.js" */
/** @import { Game } from "../rules/game.js" */
/** @import { Faces, Position } from "../rules/position.js" */

export class ThreesStrip {
  #area;
  #row = el("div", { class: "threes-row" });
  #caption = el("p", { "aria-hidden": true });
  #spoken = el("p", { class: "visually-hidden", "aria-live": "off" });
  element = el("section", { class: "threes", "aria-label": gettext("The threes of the next pass"), hidden: true }, this.#caption, this.#spoken, this.#row);

  /** @param {HTMLElement} area the `.table-area`, whose board makes room while the strip shows */
  constructor(area) {
    this.#area = area;
    area.append(this.element);
  }

  /**
   * Call it whenever the position or the faces change.
   * @param {Game | null} game null hides the strip, and so do a win and draw one
   * @param {{allKnown?: boolean}} options for a puzzle, in which every card counts as seen
   */
  show(game, { allKnown = false } = {}) {
    const shows = game !== null && game.rules.draw > 1 && !game.won;
    this.element.hidden = !shows;
    this.#area.classList.toggle("with-threes", shows);
    this.#spoken.ariaLive = "off";
    if (shows) this.#layOut(game.position, allKnown ? game.faces : turnedUp(game), wasteOf(game.position).at(-1));
    else this.#row.replaceChildren();
  }

  /**
   * @param {Position} position
   * @param {Faces} faces
   * @param {number} [taken] the card whose play is shown
   */
  #layOut(position, faces, taken) {
    const gained = taken === undefined ? [] : broughtUpBy(position, taken);
    const onWaste = wasteOf(position).at(-1);
    const focused = [...this.#row.children].findIndex((button) => button === document.activeElement);
    const buttons = nextPass(position).map((three, index) => {
      // A three stands for the card in it that can be played: the waste's, or else the one that comes up.
      const card = three.find((id) => id === onWaste && id !== taken) ?? three[three.length - 1];
      const onclick = () => {
        this.#spoken.ariaLive = "polite";
        this.#layOut(position, faces, card);
      };
      const cards = three.map((id) => smallCard(faces[id], { taken: id === taken, gained: gained.includes(id), "on-waste": id === onWaste }));
      return el("button", { "aria-label": describeThree(index, three.map((id) => faces[id])), disabled: !faces[card], "data-repeats": true, onclick }, ...cards);
    });
    this.#row.replaceChildren(...buttons);
    this.#row.style.setProperty("--count", String(buttons.length || 1));
    buttons[focused]?.focus();
    [this.#caption.textContent, this.#spoken.textContent] = captions(position, faces[taken ?? -1], gained.map((id) => faces[id]));
  }
}

/**
 * @param {Card | null} card
 * @param {Record<string, boolean>} marks
 */
function smallCard(card, marks) {
  const classes = ["small-card", card ? `suit-${card[1]}` : "unseen", ...Object.keys(marks).filter((mark) => marks[mark])];
  return el("span", { class: classes.join(" ") }, ...(card ? [card[0] === "T" ? rankName("T") : rankIndex(card[0]), suitMark(card[1])] : []));
}

/** @type {(index: number, cards: Faces) => string} */
function describeThree(index, cards) {
  const [top, ...under] = cards.toReversed();
  const words = under.length ? gettext("Draw %(number)s: %(card)s, on top of %(others)s") : gettext("Draw %(number)s: %(card)s");
  return format(words, { number: index + 1, card: cardName(top), others: listOf(under.map(cardName)) });
}

/**
 * @param {Position} position
 * @param {Card | null | undefined} taken
 * @param {Faces} gained
 * @returns {string[]} for the eye, and for a screen reader
 */
function captions({ talon }, taken, gained) {
  if (!talon.length) return Array(2).fill(gettext("The stock and the waste are used up."));
  if (!taken) return [gettext("On the next pass, the white cards come up. Tap one to see what taking it does."), gettext("Press a draw to hear what taking its card does.")];
  const values = { card: cardName(taken), cards: listOf(gained.map(cardName)) };
  if (!gained.length) return Array(2).fill(format(gettext("Taking the %(card)s brings up nothing new on the next pass."), values));
  const [seen, heard] = [gettext("Take the %(card)s, and the cards with a dot come up on the next pass."), gettext("Take the %(card)s, and these come up on the next pass: %(cards)s.")];
  return [format(seen, values), format(heard, values)];
}
