import assert from "node:assert/strict";
import { test } from "node:test";

import { behindMs, extended, splitsOf } from "../../canfield_site/static/live/js/pace.js";

/** A card home every so many milliseconds. The reserve empties with the 14th. */
const steady = (ms, cards = 52) => Array.from({ length: cards }, (_, index) => [index * ms, index + 1, Math.max(13 - index, 0)]);

test("a pace gains a point for a record, and loses none to an undo", () => {
  const points = [[0, 1, 13], [5, 2, 13], [6, 1, 13], [7, 1, 12], [8, 2, 12]];

  assert.deepEqual(points.reduce(extended, []), [[0, 1, 13], [5, 2, 13], [7, 2, 12]]);
});

test("a lead stands until the rival's next card is due, and then runs out", () => {
  const [own, rival] = [steady(1000, 3), steady(4000)];

  assert.deepEqual([2000, 6000, 7000, 15_000].map((now) => behindMs(own, rival, now)), [-6000, -6000, -5000, 3000]);
  assert.equal(behindMs(steady(1000), rival, 999_999), -51 * 3000);
});

test("splits tell when, how long, and against whom", () => {
  const splits = splitsOf(steady(1000, 25), [steady(2000), steady(500)]);

  assert.deepEqual(splits[1], { home: 20, atMs: 19_000, tookMs: 10_000, behindMs: [-19_000, 9500] });
  assert.deepEqual(splits[2], { home: 30, atMs: null, tookMs: null, behindMs: [null, null] });
  assert.deepEqual(splits.at(-1), { home: null, atMs: 13_000, tookMs: null, behindMs: [-13_000, 6500] });
});

test("auto-finish passes several splits at once", () => {
  const splits = splitsOf([...steady(1000, 25), [30_000, 52, 0]], []);

  assert.deepEqual(splits.slice(2, 5).map(({ tookMs }) => tookMs), [11_000, 0, 0]);
});
