import assert from "node:assert/strict";
import { test } from "node:test";

import { numberedDeck } from "../../canfield_site/static/game/js/rules/deck.js";
import { Game } from "../../canfield_site/static/game/js/rules/game.js";

const deck = await numberedDeck(50);
const nextRedo = (...actions) => new Game(deck, actions).nextRedo;

test("Redo makes the undone moves again, in their order", () => {
  assert.equal(nextRedo("D", "RF"), null);
  assert.equal(nextRedo("D", "RF", "undo", "undo"), "D");
  assert.equal(nextRedo("D", "RF", "undo", "undo", "D"), "RF");
  assert.equal(nextRedo("D", "RF", "undo", "undo", "D", "RF"), null);
});

test("another move leaves nothing to redo", () => {
  assert.equal(nextRedo("D", "RF", "undo", "undo", "RF"), null);
});
