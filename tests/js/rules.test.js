/** The rules as a value. tests/pages/test_rules_in_node.py holds the moves against the engine's. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { Game } from "../../canfield_site/static/game/js/rules/game.js";
import { CLASSIC, Rules } from "../../canfield_site/static/game/js/rules/rules.js";
import { Run } from "../../canfield_site/static/game/js/table/run.js";
import { deckOf } from "./support/server.js";

const deck = deckOf(1);

test("the classic rules are frozen, and deal as the protocol says", () => {
  assert.deepEqual([CLASSIC.baseIndex, CLASSIC.firstStockIndex, CLASSIC.stock], [13, 18, 34]);
  assert.throws(() => (CLASSIC.draw = 1), TypeError);
  assert.equal(new Game(deck).rules, CLASSIC);
});

test("a game deals and draws by its own rules", () => {
  const rules = new Rules({ name: "small", draw: 1, reserve: 10 });

  const { base, reserve, stock, waste } = new Game(deck, ["D", "D"], rules).view();

  assert.deepEqual([base, reserve, stock], [deck[10], { count: 10, top: deck[9] }, 35]);
  assert.deepEqual(waste, { count: 2, top: [deck[16]] });
});

test("a run keeps its rules through a rollback and a restart", () => {
  const rules = new Rules({ ...CLASSIC, name: "draw-one", draw: 1 });
  const run = new Run(1, deck, rules);

  run.replaceActions(["D"]);

  assert.equal(run.game.position.turned, 1);
  assert.equal(run.restarted().game.position.rules, rules);
});
