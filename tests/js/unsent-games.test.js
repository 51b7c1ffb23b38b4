/** A game that the server lacks is kept for its player, whatever happens to the browser's sign-in. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { DAILY, deckOf } from "./support/server.js";
import { World } from "./support/world.js";

const AT_ONCE = { patient: false };
const WIN = JSON.parse(readFileSync(new URL("../vectors/games.jsonl", import.meta.url), "utf8").split("\n")[0]);
const RUN = "5f1c0e7a9b3d2468";

async function winOffline(openedOnline) {
  const world = await new World().openTab(openedOnline).settle();
  world.goOffline();
  await world.tab.open(WIN.deal, AT_ONCE);
  await world.clock.pass(10);
  world.play(...WIN.moves);
  return world;
}

for (const [begun, openedOnline] of Object.entries({ online: WIN.deal, offline: 99 })) {
  test(`a win that was begun ${begun} waits for its player, and goes to nobody else`, async () => {
    const world = await winOffline(openedOnline);
    const own = world.server.runs;
    Object.assign(world.server, { player: 2, runs: [] });
    world.offline = false;
    await world.clock.pass(5000);
    assert.deepEqual(world.events.at(-1), "lost");

    await world.openTab(7).clock.pass(5000);
    assert.deepEqual(world.server.runs.map(({ deal }) => deal), [7]);
    world.goOffline();
    await world.openTab(WIN.deal, AT_ONCE).clock.pass(1000);
    assert.deepEqual(world.run.actions, [], "the next player does not get it on their table");
    world.offline = false;
    await world.clock.pass(5000);

    Object.assign(world.server, { player: 1, runs: own });
    await world.openTab(7).settle();
    assert.deepEqual(world.server.tries(WIN.deal), [WIN.moves]);
  });
}

test("a win made offline is kept though the run went another way on another device", async () => {
  const world = await winOffline(WIN.deal);
  const { game } = world.server.runs[0];
  for (const action of [...WIN.moves.slice(0, 3), "D", "D", "D"]) game.act(action);

  await world.settle();

  assert.deepEqual([game.won, game.line], [true, WIN.moves]);
});

test("the page knows when the browser keeps nothing", async () => {
  const world = await new World().openTab(1).settle();
  world.play("D");
  assert.ok(!world.tab.keepsNothing);

  world.stored.set = () => false;
  world.play("D");

  assert.ok(world.tab.keepsNothing);
});

test("the restarts of a past daily that release 1.1 left unsent are stored with no less than their time", async () => {
  const world = new World();
  world.server.start(DAILY, RUN);
  const facts = { kind: "daily", secret: false, canPause: true, pageMayTime: false, times: [40_000, 90_000] };
  const clock = { reading: { ms: 95_000, at: Date.now() }, stop: null };
  const snapshot = { deal: DAILY, faces: deckOf(DAILY), tries: [[], ["D"], ["D", "D"]], facts, clock };
  world.stored.set("unsent-runs", JSON.stringify({ [RUN]: snapshot }));
  world.server.mode = { ranked: false, secret: false, page_may_time: true };

  await world.openTab(1).settle();

  const dailies = world.server.runs.filter(({ deal }) => deal === DAILY);
  assert.deepEqual(dailies.map(({ clock }) => clock.lastActionMs), [0, 10_000, 90_000]);
});
