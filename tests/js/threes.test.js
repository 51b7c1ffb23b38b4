import assert from "node:assert/strict";
import { test } from "node:test";

import { numberedDeck } from "../../canfield_site/static/game/js/rules/deck.js";
import { Game } from "../../canfield_site/static/game/js/rules/game.js";
import { play } from "../../canfield_site/static/game/js/rules/moves.js";
import { cardsInPlay, wasteOf } from "../../canfield_site/static/game/js/rules/position.js";
import { broughtUpBy, comingUp, turnedUp } from "../../canfield_site/static/game/js/rules/threes.js";
import { legalMoves } from "./support/legal-moves.js";

/** Draws to the end of this pass, and gives the top cards of the next. */
function drawnNextPass(position, faces) {
  while (position.turned) position = play(position, faces, "D");
  const tops = [];
  while (position.turned < position.talon.length) tops.push(wasteOf((position = play(position, faces, "D"))).at(-1));
  return tops;
}

/** The positions of games on the first deals, with moves and undos picked by a fixed sequence. */
async function* seededGames() {
  let seed = 1;
  for (let deal = 1; deal <= 20; deal++) {
    const game = new Game(await numberedDeck(deal));
    for (let step = 0; step < 120 && game.position.talon.length; step++) {
      yield game;
      const actions = [...legalMoves(game.position, game.faces), "D", ...(game.allows("undo") ? ["undo"] : [])];
      game.act(actions[(seed = (seed * 48_271) % 2_147_483_647) % actions.length]);
    }
  }
}

test("what a play is said to bring up is what the draws then bring up", async () => {
  let shifts = 0;
  for await (const { position, faces } of seededGames()) {
    const before = drawnNextPass(position, faces);
    assert.deepEqual(comingUp(position), before);
    for (const move of legalMoves(position, faces).filter((move) => move[0] === "W")) {
      const gained = drawnNextPass(play(position, faces, move), faces).filter((id) => !before.includes(id));
      assert.deepEqual(broughtUpBy(position, wasteOf(position).at(-1)), gained);
      shifts += Math.sign(gained.length);
    }
  }
  assert.ok(shifts > 100, `only ${shifts} plays shifted anything`);
});

test("a card is laid out only once it has been turned up, although the whole deck is known", async () => {
  const shown = new Set();
  for await (const game of seededGames()) {
    if (!game.actions.length) shown.clear();
    for (const id of cardsInPlay(game.position)) shown.add(id);
    const [{ talon }, faces] = [game.position, turnedUp(game)];
    assert.deepEqual(talon.map((id) => faces[id]), talon.map((id) => (shown.has(id) ? game.faces[id] : null)));
  }
});
