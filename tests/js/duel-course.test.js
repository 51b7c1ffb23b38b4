import assert from "node:assert/strict";
import { test } from "node:test";

import { Course } from "../../canfield_site/static/duels/js/course.js";

const [FIND, CANCEL, IDLE] = [{ type: "find" }, { type: "cancel" }, { type: "idle" }];
const SEARCHING = { type: "duel", phase: "searching", deal: null, challenge: false };
const duel = (deal, phase) => ({ type: "duel", deal, phase });

function page(address = {}) {
  const world = { sent: [], events: [], now: 0, reply: { type: "ok" } };
  const request = async (message) => world.sent.push(message) && world.reply;
  world.course = new Course({ request, now: () => world.now }, { duel: null, invitation: null, ...address });
  for (const name of ["refused", "stopped", "busy", "gone"]) world.course.on(name, () => world.events.push(name));
  return world;
}

test("a search waits for the server's greeting, and is sent once however often it is pressed", () => {
  const { course, sent } = page();
  course.start(FIND);
  assert.deepEqual(sent, []);
  course.receive(IDLE);
  course.start(FIND);
  assert.deepEqual(sent, [FIND]);
});

test("an end that the player has not seen comes before the search that the address asks for", () => {
  const { course, sent } = page();
  course.start(FIND);
  course.receive(duel("a", "ended"));
  assert.deepEqual([sent, course.search, course.duel.deal], [[], null, "a"]);
});

test("a search that the server has lost is taken up again, but not after a long break", () => {
  const world = page();
  const { course, sent, events } = world;
  course.receive(IDLE);
  course.start(FIND);
  for (world.now of [5000, 600_000]) {
    course.disconnected();
    course.receive(IDLE);
  }
  assert.deepEqual([sent, events, course.search], [[FIND, FIND], ["stopped"], null]);
});

test("a search that another tab stops stays stopped", () => {
  const { course, sent } = page();
  course.receive(SEARCHING);
  assert.ok(course.search);
  course.receive(IDLE);
  assert.deepEqual([sent, course.search], [[], null]);
});

test("Cancel without a connection is sent when there is one", () => {
  const { course, sent } = page();
  course.receive(SEARCHING);
  course.disconnected();
  course.cancel();
  course.receive(SEARCHING);
  assert.deepEqual([sent, course.search], [[CANCEL], null]);
});

test("a duel that began just before Cancel takes over the result that the page went back to", () => {
  const { course } = page({ duel: duel("a", "ended") });
  course.receive(duel("a", "ended"));
  course.start(FIND);
  course.cancel();
  course.receive(duel("b", "countdown"));
  assert.equal(course.duel.deal, "b");
});

test("news of the last duel does not end the search for the next", () => {
  const { course } = page({ duel: duel("a", "ended") });
  course.receive(duel("a", "ended"));
  course.start(FIND);
  course.receive(duel("a", "ended"));
  assert.ok(course.search);
});

test("a result stays on the screen when another tab starts a duel, and Again leads to that one", () => {
  const { course, sent, events } = page({ duel: duel("a", "ended") });
  for (const message of [duel("a", "ended"), SEARCHING, duel("b", "playing")]) course.receive(message);
  course.start(FIND);
  assert.deepEqual([course.duel.deal, course.search, course.elsewhere.deal], ["a", null, "b"]);
  assert.deepEqual([sent, events], [[], ["busy"]]);
});

test("the socket asks for the page's duel, except during a search, whose duel it would hide", () => {
  const { course } = page();
  course.receive(duel("a", "playing"));
  assert.equal(course.socketAddress, "/ws/duel/?idle&deal=a");
  course.receive(duel("a", "ended"));
  course.start(FIND);
  assert.equal(course.socketAddress, "/ws/duel/?idle");
});

test("an invitation gives way to its own duel alone", () => {
  const { course } = page({ invitation: "b" });
  course.receive(duel("a", "ended"));
  assert.deepEqual([course.duel, course.elsewhere.deal], [null, "a"]);
  course.receive(duel("b", "countdown"));
  assert.deepEqual([course.duel.deal, course.elsewhere], ["b", null]);
});

test("a refusal ends the wait, and a lost connection does not", async () => {
  for (const [code, events] of [["offline", []], ["rate_limited", ["refused"]]]) {
    const world = page();
    world.reply = { type: "error", code };
    world.course.receive(IDLE);
    world.course.start(FIND);
    await new Promise(setImmediate);
    assert.deepEqual([world.events, Boolean(world.course.search)], [events, code === "offline"]);
  }
});

test("a running duel that the server no longer knows is gone", () => {
  const { course, events } = page({ duel: duel("a", "playing") });
  course.receive(IDLE);
  assert.deepEqual(events, ["gone"]);
});
