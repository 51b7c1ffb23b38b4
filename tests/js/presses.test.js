import assert from "node:assert/strict";
import { test } from "node:test";

import { DOUBLE_MS, PressJudge } from "../../canfield_site/static/game/js/lib/presses.js";

const press = (control, kind, at, x = 0) => ({ control, windowMs: DOUBLE_MS[kind], at, x, y: 0 });

function counts(kind, times) {
  const judge = new PressJudge();
  return times.map((at) => judge.judge(press("it", kind, at)).counts);
}

test("a doubled press counts once, on every kind of control", () => {
  for (const kind of Object.keys(DOUBLE_MS)) assert.deepEqual(counts(kind, [0, 150]), [1, 0]);
  assert.deepEqual(counts("button", [0, 450]), [1, 0]);
  assert.deepEqual(counts("button", [0, 120, 240]), [1, 0, 0]);
});

test("one pile can be played at a quick player's rhythm", () => {
  assert.deepEqual(counts("cards", [0, 320, 640, 960]), [1, 1, 1, 1]);
});

test("drumming on a control does not lock it", () => {
  assert.deepEqual(counts("cards", [0, 200, 400, 600, 800]), [1, 0, 1, 0, 1]);
});

test("Undo counts every press of a row, however quick", () => {
  assert.deepEqual(counts("repeating", [0, 220]), [1, 1]);
  assert.deepEqual(counts("repeating", [0, 120, 240, 360, 480]), [1, 0, 2, 1, 1]);
});

test("a double does not land on what the first press uncovered", () => {
  for (const kind of Object.keys(DOUBLE_MS)) {
    const judge = new PressJudge();
    judge.judge(press("Start", "button", 0));
    for (const at of [150, 300, 450]) assert.deepEqual(judge.judge(press("it", kind, at, 10)), { counts: 0, strayed: true });
    assert.equal(judge.judge(press("it", kind, 600)).counts, 1);
  }
});

test("a press elsewhere, or after a drag, is a new one", () => {
  const judge = new PressJudge();
  judge.judge(press("table", "cards", 0));
  assert.equal(judge.judge(press("table", "cards", 50, 40)).counts, 1);
  judge.release(140, 0);
  assert.equal(judge.judge(press("table", "cards", 100, 40)).counts, 1);
});
