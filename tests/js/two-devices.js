/** One seeded day of a person with a phone and a laptop. tests/play/test_times_model.py runs it, and is its server. */

import assert from "node:assert/strict";

import { RealServer } from "./support/real-server.js";
import { TimesModel } from "./support/times-model.js";
import { World } from "./support/world.js";

const STEPS = 70;
const AT_ONCE = { patient: false };
/** Long enough for a page to notice a dead line, connect again and be answered. */
const SETTLE_MS = 4000;
/** The server refunds no lag, and a page may be this late in reaching it. */
const SLACK_MS = 700;

const seed = process.argv[2];
/**
 * Every third day, a device is left behind with what the server lacks, while play goes on with the other.
 * Nobody can then say what the clocks should read, but each page must catch up and no win may be lost.
 */
const isCareless = Number(seed) % 3 === 2;
const phone = new World(seed);
const { clock, chance } = phone;
const laptop = new World(seed, {}, clock);
/** What happened, for whoever has to find out why a seed failed. */
const story = [];
const server = new RealServer(clock, story);
const { today, yesterday, number, solution } = server.ask({ about: "deals" });
const DEALS = [today, today, today, yesterday, number];
const model = new TimesModel();

Object.assign(phone, { name: "phone", owner: "guest", server: server.seenFrom("phone") });
Object.assign(laptop, { name: "laptop", owner: "account", server: server.seenFrom("laptop") });
let device = phone;
/** The run that Take back would return to. */
let left = null;

/** Tells the model what the person sees. */
function look() {
  const { run, tab, owner } = device;
  if (!run) return model.show(null);
  const attempt = model.tries.find(({ id }) => id === run.id) ?? model.begin(run.id, run.deal, owner, run.deal === today);
  if (!run.setAside || !run.paused) model.turnTo(attempt);
  if (run.game.won && (run.saved || !attempt.ranks) && attempt.wonMs === null) model.won(attempt);
  model.show(tab.watched && !run.paused ? attempt : null);
}

let lookedAt = 0;
function catchUp() {
  model.pass(clock.now - lookedAt);
  lookedAt = clock.now;
}

function openTab(deal) {
  const world = device.openTab(deal, AT_ONCE);
  left = null;
  world.tab.on("progress", () => {
    catchUp();
    // A win may reach the server after its run has left the table.
    for (const [run, attempt] of unheardWins) if (run.saved && attempt.wonMs === null) model.won(attempt);
    if (world === device) look();
  });
}

const unheardWins = new Map();

async function pass(ms) {
  look();
  await clock.pass(ms);
  catchUp();
}

async function reconnect() {
  Object.assign(device, { offline: false, faults: {} });
  await pass(SETTLE_MS);
  assert.ok(device.tab.saved, "the page still waits for the server");
}

/** The next moves of the solution, as far as their cards are known. */
async function play(count) {
  const { run } = device;
  for (let made = 0; made < count && device.run === run && !run.paused && !run.game.won; made++) {
    const move = solution[run.line.length];
    if (!run.game.allows(move)) return;
    device.play(move);
    if (run.game.won) {
      run.stopClock();
      unheardWins.set(run, model.shown);
    }
    await pass(100 + chance.next() * 400);
  }
}

async function leaveFor(other) {
  device.tab.watch(false);
  if (!isCareless) await reconnect();
  await pass(10_000 + chance.next() * 600_000);
  [device, left] = [other, null];
  if (device.tab && chance.happens(0.5)) device.tab.watch(true);
  else openTab(chance.pick(DEALS));
  await pass(SETTLE_MS);
}

const DOINGS = {
  "plays a little": [6, () => play(5)],
  "plays on and on": [4, () => play(solution.length)],
  thinks: [3, () => pass(chance.next() * 60_000)],
  pauses: [2, () => device.run.game.won || device.tab.pause()],
  "comes back": [6, () => device.run.game.won || device.tab.resume()],
  "puts it away": [3, async () => {
    device.tab.watch(false);
    await pass(chance.pick([4000, 40_000, 900_000]));
    if (chance.happens(0.5)) await reconnect();
    if (chance.happens(0.5)) device.tab.watch(true);
    else openTab(device.run.deal);
  }],
  restarts: [3, () => {
    left = device.run;
    device.tab.restart();
  }],
  "takes back": [3, async () => {
    const [earlier, { run }] = [left, device];
    if (!earlier || earlier.game.won || earlier.id === run.id) return;
    void device.tab.takeUp(earlier).then((refusal) => refusal || (left = run));
  }],
  "opens a deal": [2, () => {
    left = device.run;
    void device.tab.open(chance.pick(DEALS), AT_ONCE);
  }],
  "goes offline": [2, () => device.goOffline()],
  "loses the signal unawares": [1, () => {
    device.offline = true;
    device.line.die();
  }],
  "finds the signal": [3, reconnect],
  "meets an outage": [1, async () => {
    for (const each of [phone, laptop]) if (each.tab) each.goOffline();
    await pass(chance.next() * 120_000);
    server.ask({ about: "reboot" });
    for (const each of [phone, laptop]) each.offline = false;
  }],
  "changes device": [2, () => leaveFor(device === phone ? laptop : phone)],
  "signs in": [1, signIn],
};

async function signIn() {
  if (phone.owner === "account") return;
  if (isCareless) await catchUpEverywhere();
  if (device !== phone) await leaveFor(phone);
  phone.tab.watch(false);
  await reconnect();
  await pass(20_000);
  phone.tab.close();
  server.ask({ about: "sign-in" });
  phone.owner = "account";
  // Which try of a deal stays in hand shows when that deal is next opened.
  for (const attempt of model.tries) Object.assign(attempt, { owner: "account", aside: true });
  laptop.tab?.close();
  laptop.tab = null;
  openTab(chance.pick(DEALS));
  await pass(SETTLE_MS);
}

async function catchUpEverywhere() {
  for (const each of [phone, laptop].filter(({ tab }) => tab)) {
    Object.assign(each, { offline: false, faults: {} });
    await pass(4 * SETTLE_MS);
    assert.ok(each.tab.saved, `the ${each.name} still waits for the server`);
  }
}

function assertAbout(stored, expected, what) {
  assert.ok(Math.abs(stored - expected) < SLACK_MS, `${what} is ${stored} ms, not ${Math.round(expected)}`);
}

function check() {
  const { runs, boards } = server.ask({ about: "times" });
  assert.deepEqual(Object.keys(runs).sort(), model.tries.map(({ id }) => id).sort());
  for (const { id, deal, ms, wonMs, ranks, aside } of model.tries) {
    assert.equal(runs[id].won, wonMs !== null);
    // The clock of a ranking try that is set aside is put right when it is taken back.
    if (wonMs !== null || !(ranks && aside)) assertAbout(runs[id].ms, wonMs ?? ms, `the time of ${id} (${deal})`);
  }
  if (phone.owner === "guest") return;
  const expected = model.boards();
  assert.deepEqual(Object.keys(boards).sort(), expected ? ["best", "first"] : []);
  for (const board of Object.keys(boards)) assertAbout(boards[board], expected[board], board);
}

try {
  openTab(today);
  await pass(SETTLE_MS);
  const choices = Object.entries(DOINGS).flatMap(([name, [weight]]) => Array(weight).fill(name));
  for (let step = 0; step < STEPS; step++) {
    const name = device.run ? chance.pick(choices) : "finds the signal";
    story.push(`${Math.round(clock.now)} ${device.name} ${device.run?.deal} ${device.run?.id} ${device.run?.actions.length}: ${name}`);
    await DOINGS[name][1]();
    await pass(500 + chance.next() * 3000);
    if (!device.run && !device.offline) openTab(today);
    if (name === "finds the signal" && !isCareless) check();
  }
  await signIn();
  await catchUpEverywhere();
  const { runs } = server.ask({ about: "times" });
  for (const { id } of unheardWins.keys()) assert.ok(runs[id].won, `the win of ${id} is lost`);
  if (!isCareless) check();
} catch (error) {
  console.error(story.slice(-150).join("\n"));
  throw error;
}
