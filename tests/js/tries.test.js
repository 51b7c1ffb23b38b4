import assert from "node:assert/strict";
import { test } from "node:test";

globalThis.window = { django: { gettext: (text) => text } };
globalThis.document = { documentElement: { lang: "en" } };
Object.defineProperty(globalThis, "navigator", { value: { languages: ["en-GB"] } });
const { titleOf } = await import("../../canfield_site/static/leaderboard/js/tries.js");

test("a contest's try is listed by its kind, and a practice game by its number", () => {
  const contests = ["race", "duel", "cup"].map((kind) => titleOf({ kind, deal: `${kind}-5f0c2a9be1d4` }));
  assert.deepEqual(contests, ["Race", "Duel", "Cup"]);
  assert.equal(titleOf({ kind: "practice", deal: 13 }), "#13");
});
