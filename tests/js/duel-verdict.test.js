import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

globalThis.window = { django: { gettext: (text) => text, ngettext: (one, many, count) => (count === 1 ? one : many) } };
globalThis.document = { documentElement: { lang: "en" } };
Object.defineProperty(globalThis, "navigator", { value: { languages: ["en-GB"] } });
const { headline, outlook, reason, whyUnrated } = await import("../../canfield_site/static/duels/js/verdict.js");

function ended({ kind = "live", after = {}, ...fields }) {
  return { clock_ms: 360_000, limit_ms: 360_000, opponent: { kind, name: "Zoë" }, after, ...fields };
}

test("each ending is told from the player's side", () => {
  const told = (ending) => ["won", "lost", "drawn"].map((result) => reason(ended({ result, after: { ending } })));
  assert.deepEqual(told("faster"), ["You finished first.", "Zoë finished first.", "You finished in the very same time."]);
  assert.deepEqual(told("gave_up"), ["Zoë gave up.", "You gave up.", "You both gave up."]);
  assert.deepEqual(told("cards"), [
    "You got more cards home.",
    "Zoë got more cards home.",
    "You got the same number of cards home.",
  ]);
});

test("an early end on cards is explained", () => {
  const duel = ended({ kind: "recorded", result: "won", clock_ms: 90_000, after: { ending: "cards" } });
  assert.equal(reason(duel), "You already have more cards home than Zoë got in the whole duel.");
  duel.after.met_later = true;
  assert.equal(reason(duel), "Zoë played against your recording. You got more cards home.");
});

test("each of the server's reasons for not rating has words of its own", () => {
  const models = readFileSync(new URL("../../game/duels/models.py", import.meta.url), "utf8");
  const values = [...models.split("class Unrated")[1].split("class ")[0].matchAll(/= "(\w+)"/g)].map((match) => match[1]);
  const words = [...values, "unknown"].map((unrated) => whyUnrated(ended({ result: "won", rated: false, unrated })));
  assert.ok(values.includes("outage"));
  assert.equal(new Set(words).size, words.length);
  assert.equal(whyUnrated(ended({ result: "won", rated: true, unrated: null })), "");
});

test("a challenge without a result is open, being played or lapsed", () => {
  const told = (after) => [headline, outlook].map((tell) => tell(ended({ challenge: true, opponent: null, after })));
  assert.match(told({ waits_until: "2027-01-26T12:00:00Z" }).join(), /is set,Send the link .* 2\d January/);
  assert.match(told({ waits_until: "2027-01-26T12:00:00Z", invited: "Zoë" })[1], /^Zoë has until/);
  assert.equal(told({ met_later: true })[0], "A friend is playing your challenge");
  assert.equal(told({})[0], "Your challenge has lapsed");
});
