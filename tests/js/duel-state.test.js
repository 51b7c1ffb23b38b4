import assert from "node:assert/strict";
import { test } from "node:test";

import { DuelState } from "../../canfield_site/static/duels/js/state.js";

const [FIND, CANCEL, IDLE] = [{ type: "find" }, { type: "cancel" }, { type: "idle" }];
const SEARCHING = { type: "duel", phase: "searching", deal: null, challenge: false };
const duel = (deal, phase) => ({ type: "duel", deal, phase });

function page(address = {}) {
  const world = { sent: [], events: [], now: 0, reply: { type: "ok" } };
  const request = async (message) => world.sent.push(message) && world.reply;
  world.state = new DuelState({ request, now: () => world.now }, { duel: null, invitation: null, ...address });
  for (const name of ["refused", "stopped", "busy", "gone"]) world.state.on(name, () => world.events.push(name));
  return world;
}

test("a search waits for the server's greeting, and is sent once however often it is pressed", () => {
  const { state, sent } = page();
  state.start(FIND);
  assert.deepEqual(sent, []);
  state.receive(IDLE);
  state.start(FIND);
  assert.deepEqual(sent, [FIND]);
});

test("an end that the player has not seen comes before the search that the address asks for", () => {
  const { state, sent } = page();
  state.start(FIND);
  state.receive(duel("a", "ended"));
  assert.deepEqual([sent, state.search, state.duel.deal], [[], null, "a"]);
});

test("a search that the server has lost is taken up again, but not after a long break", () => {
  const world = page();
  const { state, sent, events } = world;
  state.receive(IDLE);
  state.start(FIND);
  for (world.now of [5000, 600_000]) {
    state.disconnected();
    state.receive(IDLE);
  }
  assert.deepEqual([sent, events, state.search], [[FIND, FIND], ["stopped"], null]);
});

test("a search that another tab stops stays stopped", () => {
  const { state, sent } = page();
  state.receive(SEARCHING);
  assert.ok(state.search);
  state.receive(IDLE);
  assert.deepEqual([sent, state.search], [[], null]);
});

test("Cancel without a connection is sent when there is one", () => {
  const { state, sent } = page();
  state.receive(SEARCHING);
  state.disconnected();
  state.cancel();
  state.receive(SEARCHING);
  assert.deepEqual([sent, state.search], [[CANCEL], null]);
});

test("a duel that began just before Cancel takes over the result that the page went back to", () => {
  const { state } = page({ duel: duel("a", "ended") });
  state.receive(duel("a", "ended"));
  state.start(FIND);
  state.cancel();
  state.receive(duel("b", "countdown"));
  assert.equal(state.duel.deal, "b");
});

test("news of the last duel does not end the search for the next", () => {
  const { state } = page({ duel: duel("a", "ended") });
  state.receive(duel("a", "ended"));
  state.start(FIND);
  state.receive(duel("a", "ended"));
  assert.ok(state.search);
});

test("a result stays on the screen when another tab starts a duel, and Again leads to that one", () => {
  const { state, sent, events } = page({ duel: duel("a", "ended") });
  for (const message of [duel("a", "ended"), SEARCHING, duel("b", "playing")]) state.receive(message);
  state.start(FIND);
  assert.deepEqual([state.duel.deal, state.search, state.elsewhere.deal], ["a", null, "b"]);
  assert.deepEqual([sent, events], [[], ["busy"]]);
});

test("the socket asks for the page's duel, except during a search, whose duel it would hide", () => {
  const { state } = page();
  state.receive(duel("a", "playing"));
  assert.equal(state.socketAddress, "/ws/duel/?idle&deal=a");
  state.receive(duel("a", "ended"));
  state.start(FIND);
  assert.equal(state.socketAddress, "/ws/duel/?idle");
});

test("an invitation gives way to its own duel alone", () => {
  const { state } = page({ invitation: "b" });
  state.receive(duel("a", "ended"));
  assert.deepEqual([state.duel, state.elsewhere.deal], [null, "a"]);
  state.receive(duel("b", "countdown"));
  assert.deepEqual([state.duel.deal, state.elsewhere], ["b", null]);
});

test("a refusal ends the wait, and a lost connection does not", async () => {
  for (const [code, events] of [["offline", []], ["rate_limited", ["refused"]]]) {
    const world = page();
    world.reply = { type: "error", code };
    world.state.receive(IDLE);
    world.state.start(FIND);
    await new Promise(setImmediate);
    assert.deepEqual([world.events, Boolean(world.state.search)], [events, code === "offline"]);
  }
});

test("a running duel that the server no longer knows is gone", () => {
  const { state, events } = page({ duel: duel("a", "playing") });
  state.receive(IDLE);
  assert.deepEqual(events, ["gone"]);
});
