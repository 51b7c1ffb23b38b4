/** Seeded games over a bad line. `SEEDS=5000 npm test` tries more of them. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Chance } from "./support/chance.js";
import { World } from "./support/world.js";
import { legalMoves } from "./support/legal-moves.js";

const SEEDS = Number(process.env.SEEDS ?? 60);
const STEPS = 120;
const DEALS = [1, 2, 13];
const BAD_LINE = { drop: 0.02, double: 0.1, cut: 0.02, delayMs: 2500 };

function seeded(name, story) {
  test(name, async () => {
    for (let seed = 0; seed < SEEDS; seed++) {
      await story(seed).catch((cause) => {
        throw new Error(`with seed ${seed}`, { cause });
      });
    }
  });
}

function anyAction({ chance }, game) {
  const moves = legalMoves(game.position, game.faces);
  return chance.pick(game.allows("undo") ? [...moves, ...moves, "undo"] : moves);
}

/** Plays, restarts, changes deal, closes the tab and goes through tunnels, without ever waiting for the server. */
async function wander(world, { beforeAction = () => {}, beforeRestart = () => {} }) {
  const { chance, clock } = world;
  world.openTab(DEALS[0]);
  for (let step = 0; step < STEPS; step++) {
    await clock.pass(chance.next() ** 2 * 600);
    const roll = chance.next();
    if (roll < 0.03) world.openTab(chance.pick(DEALS));
    else if (roll < 0.06) void world.tab.open(chance.pick(DEALS));
    else if (roll < 0.09) world.tab.reopen();
    else if (roll < 0.11) world.goOffline();
    else if (world.offline && chance.happens(0.2)) world.offline = false;
    else if (world.run && chance.happens(0.07)) {
      beforeRestart(world.run);
      world.tab.restart();
    } else if (world.run) {
      const action = anyAction(world, world.run.game);
      beforeAction(world.run, action);
      world.play(action);
    }
  }
}

seeded("every action and restart is stored once, in the order played", async (seed) => {
  const world = new World(seed, { ...BAD_LINE, skip: 0.02 });
  world.server.refuses = () => world.chance.happens(world.faults.drop) && "unavailable";
  world.server.losesCommit = () => world.chance.happens(world.faults.drop);
  const played = new Map(DEALS.map((deal) => [deal, [[]]]));

  await wander(world, {
    beforeRestart: ({ deal }) => played.get(deal).push([]),
    beforeAction({ deal, actions }, action) {
      assert.deepEqual(actions, played.get(deal).at(-1), "the table is not as the player left it");
      played.get(deal).at(-1).push(action);
    },
  });
  await world.settle();

  for (const [deal, tries] of played) {
    const stored = world.server.tries(deal);
    assert.deepEqual(stored.length ? stored : [[]], tries);
  }
});

seeded("what the server refuses is taken back, and nothing that was made on top of it is stored", async (seed) => {
  const world = new World(seed, BAD_LINE);
  world.server.refuses = (request) => {
    if (request.type === "act" && new Chance(JSON.stringify(request)).happens(0.06)) return "illegal_move";
    return !request.deal && world.chance.happens(world.faults.drop) && "rate_limited";
  };
  const made = new Set();

  await wander(world, { beforeAction: ({ deal, actions }, action) => made.add([deal, ...actions, action].join()) });
  await world.settle();

  for (const { deal, game } of world.server.runs) {
    assert.ok(!game.actions.length || made.has([deal, ...game.actions].join()), "nobody played this");
  }
});

seeded("the page follows a game that also goes on elsewhere", async (seed) => {
  const world = new World(seed, BAD_LINE);
  const made = new Set();
  const note = (deal, actions, action) => made.add([deal, ...actions, action].join());

  await wander(world, {
    beforeAction({ deal, actions }, action) {
      note(deal, actions, action);
      if (!world.chance.happens(0.1)) return;
      const { game } = world.server.runs.findLast((run) => run.deal === deal);
      const other = anyAction(world, game);
      note(deal, game.actions, other);
      game.act(other);
    },
  });
  await world.clock.pass(5000);
  world.tab.reopen();
  await world.settle();

  for (const { deal, game } of world.server.runs) {
    assert.ok(!game.actions.length || made.has([deal, ...game.actions].join()), "nobody played this");
  }
});

seeded("a reference game is won, card by card as its faces arrive", async (seed) => {
  const [firstGame] = readFileSync(new URL("../vectors/games.jsonl", import.meta.url), "utf8").split("\n");
  const { deal, moves } = JSON.parse(firstGame);
  const world = new World(seed, BAD_LINE).openTab(deal);

  for (const move of moves) {
    if (world.chance.happens(0.02)) world.openTab(deal);
    for (let waits = 0; !world.run?.game.allows(move); waits++) {
      assert.ok(waits < 1000, "a face never came");
      await world.clock.pass(200);
    }
    world.play(move);
  }
  await world.settle();

  assert.deepEqual(world.server.tries(deal), [moves]);
  assert.equal(world.run.status, "won");
});
