/** Draws the pictures of the how-to-play page with the table's own cards, in the player's language and colours. */

import { cardFace, foundationMark } from "./board/card-face.js";
import { el } from "./lib/dom.js";

/** @param {string} name a card, `back`, or a card in brackets for the empty foundation that waits for it */
function picture(name) {
  if (name === "back") return el("div", { class: "card" }, el("div", { class: "back" }));
  if (name.startsWith("(")) return el("div", { class: "slot" }, foundationMark(name[1], name[2]));
  return el("div", { class: "card face-up" }, el("div", { class: "front" }, cardFace(name, true)));
}

for (const group of document.querySelectorAll("[data-cards]")) {
  group.append(...String(group.getAttribute("data-cards")).split(" ").map(picture));
}
