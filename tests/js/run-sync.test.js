import assert from "node:assert/strict";
import { test } from "node:test";

import { DAILY } from "./support/server.js";
import { World } from "./support/world.js";

/** What release 1.0 left in local storage for three actions and two restarts, of which the server had the first action. */
const UNSENT_IN_1_0 =
  '{"5f1c0e7a9b3d2468":{"deal":1,"faces":[null,null,null,null,null,null,null,null,null,null,null,null,"7C","KD","QS","2D","6C","QC","3H","AH","5H",null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null,null],"tries":[["D","D","undo"],["D","D"],["D"]]}}';

async function atTheTable(world = new World()) {
  await world.openTab(1).settle();
  world.events.length = 0;
  return world;
}

test("what release 1.0 left unsent is stored", async () => {
  const world = new World();
  world.server.start(1, "5f1c0e7a9b3d2468").game.act("D");
  world.stored.set("unsent-runs", UNSENT_IN_1_0);

  await world.openTab(1).settle();

  assert.deepEqual(world.server.tries(1), [["D", "D", "undo"], ["D", "D"], ["D"]]);
});

test("damaged storage is dropped, and play goes on", async () => {
  const world = new World();
  world.stored.set("unsent-runs", '{"5f1c0e7a9b3d2468": {"deal": 1, "tries": 7}}');

  await world.openTab(1).settle();

  assert.deepEqual(world.server.tries(1), [[]]);
});

test("a refused move is taken back with all after it, and the table is told once", async () => {
  const world = await atTheTable();
  world.server.refuses = ({ seq }) => seq === 3 && "illegal_move";

  world.play("D", "D", "D", "D", "undo");
  await world.settle();

  assert.deepEqual(world.run.actions, ["D", "D"]);
  assert.deepEqual(world.events, ["corrected", "refused"]);
});

test("a restart that the server has no room for yet is kept until it has", async () => {
  const world = await atTheTable();
  world.server.refuses = ({ type }) => type === "offline_run" && "rate_limited";

  world.play("D");
  world.tab.restart();
  world.play("D", "D");
  await world.clock.pass(5000);
  assert.equal(world.tab.setback, "refused: rate_limited");
  world.server.refuses = () => null;
  await world.settle();

  assert.deepEqual(world.server.tries(1), [["D"], ["D", "D"]]);
});

test("a refused restart of a daily leaves its run on the table", async () => {
  const world = await new World().openTab(DAILY).settle();
  world.server.refuses = ({ type }) => type === "restart" && "rate_limited";

  world.play("D");
  world.tab.restart();
  await world.settle();

  assert.deepEqual(world.server.tries(DAILY), [["D"]]);
  assert.deepEqual(world.events, ["switched", "refused"]);
});

for (const code of ["unavailable", "rate_limited"]) {
  test(`while the server says ${code}, the page says why, keeps the moves and does not hammer it`, async () => {
    const world = await atTheTable();
    let asked = 0;
    world.server.refuses = () => ++asked && code;

    world.play("D", "D");
    await world.clock.pass(5000);
    assert.equal(world.tab.setback, `refused: ${code}`);
    assert.ok(asked < 15);
    world.server.refuses = () => null;
    await world.settle();

    assert.deepEqual(world.server.tries(1), [["D", "D"]]);
  });
}

test("a deal is opened once the database is back", async () => {
  const world = new World();
  world.server.refuses = () => world.clock.now < 3000 && "unavailable";

  await world.openTab(1).settle();

  assert.equal(world.run.deal, 1);
});

test("after reconnecting, the page shows what was played elsewhere meanwhile", async () => {
  const world = await atTheTable();
  world.goOffline();
  world.server.runs[0].game.act("D");

  await world.settle();

  assert.deepEqual(world.run.actions, ["D"]);
  assert.deepEqual(world.events, ["corrected"]);
});

test("a restart from a closed tab does not replace a game that went on elsewhere", async () => {
  const world = await atTheTable();
  world.faults = { drop: 1 };
  world.tab.restart();
  world.play("D", "D");
  world.faults = {};
  world.server.runs[0].game.act("D");

  await world.openTab(1).settle();

  assert.deepEqual(world.server.tries(1), [["D"]]);
});

test("a restart on a clock that the page may not start shows once the server has answered", async () => {
  const world = new World();
  world.server.mode = { kind: "novel", page_may_time: false };
  const first = (await atTheTable(world)).run;

  world.tab.restart();
  assert.equal(world.run, first);
  await world.settle();

  assert.deepEqual([world.run.id, world.run.kind], [world.server.runs[1].id, "novel"]);
});

test("a run that the server no longer has is reported lost", async () => {
  const world = await atTheTable();
  world.server.runs.length = 0;

  world.play("D");
  await world.clock.pass(1000);

  assert.equal(world.run, null);
  assert.deepEqual(world.events, ["switched", "lost"]);
});

test("a question goes behind a restart and its actions, and fails at once when offline", async () => {
  const world = await atTheTable();
  world.tab.restart();
  world.play("D", "D");
  const asked = world.tab.request({ type: "hint" });
  await world.settle();
  assert.deepEqual(await asked, { type: "hint", run: world.server.runs[1].id, after: 2 });

  world.goOffline();
  assert.equal((await world.tab.request({ type: "outlook" })).code, "offline");
});
