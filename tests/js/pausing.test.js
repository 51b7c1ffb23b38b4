import assert from "node:assert/strict";
import { test } from "node:test";

import { DAILY } from "./support/server.js";
import { World } from "./support/world.js";

const NIGHT_MS = 8 * 3600_000;
const SLACK_MS = 700;

async function atTheTable(deal) {
  const world = new World().openTab(deal);
  await world.clock.pass(100);
  return world;
}

function assertClocksRead(world, ms) {
  const { clock } = world.server.runs.find(({ id }) => id === world.run.id);
  for (const [whose, reading] of Object.entries({ server: clock.elapsedMs, page: world.run.elapsedMs })) {
    assert.ok(Math.abs(reading - ms) < SLACK_MS, `the ${whose}'s clock reads ${reading}, not ${ms}`);
  }
}

for (const [deal, countedMs] of [
  [1, 0],
  [DAILY, 10_000],
]) {
  test(`deal ${deal}: a night with the tab closed costs ${countedMs} ms`, async () => {
    const world = await atTheTable(deal);
    world.play("D");
    world.tab.watch(false);
    world.tab.close();
    await world.clock.pass(NIGHT_MS);

    await world.openTab(deal).settle();
    assert.ok(world.run.paused);
    assertClocksRead(world, countedMs);

    world.tab.resume();
    await world.settle();
    assertClocksRead(world, countedMs + 30_000);
  });

  for (const unsent of [false, true]) {
    test(`deal ${deal}: a pause outlasts a crash${unsent ? " with moves unsent" : ""}`, async () => {
      const world = await atTheTable(deal);
      if (unsent) world.faults = { drop: 1 };
      world.play("D");
      await world.clock.pass(100);
      world.tab.renew();
      world.tab.close();
      world.faults = {};
      await world.clock.pass(NIGHT_MS);

      await world.openTab(deal).settle();

      assert.ok(world.run.paused);
      assertClocksRead(world, countedMs);
    });
  }

  test(`deal ${deal}: play after a resume that the server did not hear is on the clock`, async () => {
    const world = await atTheTable(deal);
    world.tab.pause();
    await world.clock.pass(60_000);
    world.goOffline();
    world.tab.resume();
    await world.clock.pass(20_000);
    world.play("D");

    await world.settle();

    assertClocksRead(world, countedMs + 50_000);
  });
}

test("a pause holds on another device, which resumes it for both", async () => {
  const world = await atTheTable(DAILY);
  const phone = world.anotherTab(DAILY, { stored: new Map() });
  world.tab.pause();
  await world.settle();
  assert.ok(phone.run.paused);

  phone.resume();
  await world.settle();

  assert.ok(!world.run.paused);
  assertClocksRead(world, 40_000);
});

test("a hidden tab does not pause a run that another plays, and that other one does", async () => {
  const world = await atTheTable(DAILY);
  world.play("D");
  await world.settle();
  world.tab.renew();
  const other = world.anotherTab(DAILY);
  await world.settle();

  other.watch(false);
  await world.settle();
  assert.ok(!world.run.paused);

  world.tab.watch(false);
  await world.settle();
  assert.ok(world.run.paused && world.server.runs[0].clock.stopsAtMs);
});

test("turning to another deal pauses a run, and turning back goes on with it", async () => {
  const world = await atTheTable(DAILY);
  void world.tab.open(1);
  await world.settle();
  void world.tab.open(DAILY);
  await world.settle();

  assertClocksRead(world, 40_000);
});

test("a run that cannot pause does not", async () => {
  const world = new World();
  world.server.mode = { can_pause: false };
  await world.openTab(DAILY).settle();

  world.tab.pause();
  await world.settle();

  assertClocksRead(world, 60_000);
});

test("however pauses and tunnels fall, a time that ranks is no less than the time played, and the clocks agree", async () => {
  for (let seed = 0; seed < Number(process.env.SEEDS ?? 60); seed++) {
    const world = new World(seed, { double: 0.1, cut: 0.05, delayMs: 300 }).openTab(DAILY);
    await world.settle();
    world.faults = { double: 0.1, cut: 0.05, delayMs: 300 };
    let [playedMs, countsMs] = [world.run.elapsedMs, Infinity];
    for (let step = 0; step < 40; step++) {
      const roll = world.chance.next();
      if (roll < 0.15) world.goOffline();
      else if (roll < 0.35) world.offline = false;
      else if (world.run.paused) world.tab.resume();
      else if (roll < 0.6) world.tab.pause();
      else world.play("D");
      const ms = world.chance.next() * 30_000;
      countsMs = world.run.paused ? Math.min(countsMs, 10_000) : Infinity;
      playedMs += Math.min(ms, countsMs);
      countsMs = Math.max(countsMs - ms, 0);
      await world.clock.pass(ms);
    }
    world.tab.resume();
    await world.settle();

    const { elapsedMs } = world.server.runs[0].clock;
    assert.ok(elapsedMs > playedMs + 30_000 - SLACK_MS, `seed ${seed}: ${elapsedMs} for ${playedMs + 30_000} played`);
    assertClocksRead(world, elapsedMs);
  }
});

test("a run that is taken back after a Restart can pause, and is the one that a reload shows", async () => {
  const world = await atTheTable(DAILY);
  const first = world.run;
  world.play("D");
  world.tab.restart();
  await world.settle();

  void world.tab.takeUp(first);
  await world.settle();
  world.tab.pause();
  await (await world.settle()).openTab(DAILY).settle();

  assert.deepEqual([world.run.id, world.run.paused], [first.id, true]);
});
