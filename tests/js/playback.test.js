import assert from "node:assert/strict";
import { test } from "node:test";

import { Playback } from "../../canfield_site/static/replays/js/playback.js";

/** Plays to the end, and gives how long it took to reach each action, and the breaks that were skipped. */
function watch({ mock }, times, speed = 1) {
  let now = 0;
  mock.timers.enable({ apis: ["setTimeout"] });
  mock.method(performance, "now", () => now);
  const [reached, skipped] = [[], new Set()];
  const viewer = { index: 0, seek: (index) => reached.push(now) && (viewer.index = index) };
  const playback = new Playback(viewer, times);
  playback.on("change", () => playback.skippedMs && skipped.add(playback.skippedMs));
  playback.speed = speed;
  playback.play();
  while (playback.playing) {
    now += 25;
    mock.timers.tick(25);
  }
  return { reached, skipped: [...skipped], clockMs: playback.clockMs };
}

test("a think of up to ten seconds plays at its real length", (context) => {
  assert.deepEqual(watch(context, [1000, 11_000, 11_500]), { reached: [1000, 11_000, 11_500], skipped: [], clockMs: 11_500 });
});

test("a long break is cut short, and the clock still tells the true time", (context) => {
  assert.deepEqual(watch(context, [1000, 601_000, 602_000, 622_000]), {
    reached: [1000, 4500, 5500, 9000],
    skipped: [600_000, 20_000],
    clockMs: 622_000,
  });
});

test("a break is skipped at any speed", (context) => {
  assert.deepEqual(watch(context, [1000, 601_000], 4).reached, [250, 1125]);
});
