import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { DAILY } from "./support/server.js";
import { World } from "./support/world.js";

const AT_ONCE = { patient: false };
const WIN = JSON.parse(readFileSync(new URL("../vectors/games.jsonl", import.meta.url), "utf8").split("\n")[0]);

async function offlineAt(deal, seed = 0) {
  const world = await new World(seed).openTab(deal).settle();
  world.play("D");
  await world.settle();
  world.goOffline();
  await world.clock.pass(10);
  world.events.length = 0;
  return world;
}

for (const line of ["offline", "silently dead"]) {
  test(`a daily's Restart is refused on a line that is ${line}, and never happens`, async () => {
    const world = await offlineAt(DAILY);
    if (line !== "offline") (await world.settle()).faults = { drop: 1 };

    world.tab.restart();
    await world.clock.pass(1600);
    assert.deepEqual(world.events, ["refused"]);
    world.play("D");
    await world.settle();

    assert.deepEqual(world.server.tries(DAILY), [["D", "D"]]);
  });
}

test("a daily's Restart shows only once the server has started its clock", async () => {
  const world = await (await offlineAt(DAILY)).settle();

  world.tab.restart();
  assert.ok(world.tab.restarting);
  assert.deepEqual(world.run.actions, ["D"]);
  await world.settle();

  assert.equal(world.run.id, world.server.runs[1].id);
});

test("a daily's restart that release 1.0 left unsent is still stored", async () => {
  const world = await offlineAt(DAILY);
  const { id, faces } = world.run;
  world.stored = new Map([["unsent-runs", JSON.stringify({ [id]: { deal: DAILY, faces, tries: [["D"], ["D", "D"]] } })]]);

  await world.openTab(DAILY).settle();

  assert.deepEqual(world.server.tries(DAILY), [["D"], ["D", "D"]]);
});

test("a daily that is asked for offline is refused, and not opened later", async () => {
  const world = await offlineAt(1);

  assert.equal((await world.tab.open(DAILY, AT_ONCE)).code, "offline");
  await world.settle();

  assert.deepEqual([world.run.deal, world.server.tries(DAILY)], [1, []]);
});

test("a deal that is long in coming does not replace the game that the player went on with", async () => {
  const world = await (await offlineAt(1)).settle();
  world.faults = { drop: 1 };
  void world.tab.open(2, AT_ONCE);
  await world.clock.pass(1600);

  world.play("D");
  await world.settle();

  assert.equal(world.run.deal, 1);
});

test("offline, a numbered deal has its faces and the plain hint, and the server hears of the hint", async () => {
  const world = await offlineAt(1);

  const { move } = await world.tab.request({ type: "hint" });

  assert.ok(world.run.faces.every(Boolean) && world.run.game.allows(move));
  await world.settle();
  assert.ok(world.server.runs[0].hinted);
});

test("offline, a daily has no hint, and outlives a reload", async () => {
  const world = await offlineAt(DAILY);
  assert.equal((await world.tab.request({ type: "hint" })).code, "offline");
  world.play("D");

  await world.openTab(DAILY, AT_ONCE).clock.pass(100);

  assert.deepEqual(world.run.actions, ["D", "D"]);
});

test("games won offline, over reloads and beside a second tab, are stored once each with the page's times", async () => {
  for (let seed = 0; seed < Number(process.env.SEEDS ?? 60) / 15; seed++) {
    const world = await offlineAt(99, seed);
    await world.tab.open(WIN.deal, AT_ONCE);
    for (const again of [false, true]) {
      if (again) world.tab.restart();
      for (const move of WIN.moves) {
        if (world.chance.happens(0.03)) world.openTab(WIN.deal, AT_ONCE);
        if (world.chance.happens(0.02)) world.anotherTab(99, AT_ONCE);
        await world.clock.pass(1000);
        world.play(move);
      }
    }
    Object.assign(world, { offline: false, faults: { double: 0.05, cut: 0.01, delayMs: 300 } });
    await world.clock.pass(5000);
    await world.settle();

    assert.deepEqual(world.server.tries(WIN.deal), [WIN.moves, WIN.moves], `seed ${seed}`);
    for (const { clock } of world.server.runs.slice(1)) {
      assert.ok(Math.abs(clock.lastActionMs - WIN.moves.length * 1000) < 100, `seed ${seed}: ${clock.lastActionMs}`);
    }
  }
});

test("the browser keeps the last 10 games, and deals no more once 200 wait for the server", async () => {
  const world = await offlineAt(1);
  let deal = 1;
  while (deal < 300 && !(await world.tab.open(++deal, AT_ONCE)));

  assert.equal(deal, 202);
  assert.equal(JSON.parse(world.stored.get("kept-games")).length, 10);
});

test("after a Restart in a second tab the first follows, unless it has moved meanwhile", async () => {
  for (const moves of [false, true]) {
    const world = await (await offlineAt(1)).settle();
    const other = world.anotherTab(1);
    await world.settle();

    other.restart();
    if (moves) world.play("D");
    await world.settle();
    const { id } = world.run;

    assert.deepEqual(world.run.actions, moves ? ["D", "D"] : []);
    assert.equal((await world.openTab(1).settle()).run.id, id);
  }
});

test("draw one is a game of its own: offline, across a reload, and when it is sent", async () => {
  const world = await offlineAt(4210);
  const drawOne = { ...AT_ONCE, rules: "draw-one" };
  await world.tab.open(4210, drawOne);
  world.play("D", "D");
  assert.equal(world.run.game.view().waste.count, 2);
  await world.tab.open(4210, AT_ONCE);
  assert.equal(world.run.game.view().waste.count, 3);

  world.openTab(4210, drawOne);
  await world.clock.pass(5000);
  assert.equal(world.run.game.view().waste.count, 2);
  world.tab.restart();
  world.play("D", "D", "D");
  await world.settle();

  assert.deepEqual(world.server.tries(4210), [["D"]]);
  assert.deepEqual(world.server.tries(4210, "draw-one").map(String), ["D,D", "D,D,D"]);
});

test("a restart in another tab is followed within the same rules", async () => {
  const world = await new World().openTab(4210, { rules: "draw-one" }).settle();
  const other = world.anotherTab(4210, { rules: "draw-one", stored: new Map() });
  await world.settle();
  other.restart();
  await world.settle();

  assert.deepEqual([world.run.id, world.run.rules], [other.run.id, "draw-one"]);
});
