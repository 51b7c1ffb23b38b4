import assert from "node:assert/strict";
import { test } from "node:test";

import { aimOf } from "../../canfield_site/static/coach/js/aims.js";
import { DRAW_ONE } from "../../canfield_site/static/game/js/rules/rules.js";

/** The base is the 5 of clubs. The reserve is given from its top down, and the stock as it is drawn. */
function seen({ reserve, columns = ["9S", "KH", "2D", "JC"], stock = [] }) {
  const unseen = (count) => Array(count).fill(null);
  return [...unseen(13 - reserve.length), ...reserve.toReversed(), "5C", ...columns, ...stock, ...unseen(34 - stock.length)];
}

test("a plan of draws alone looks at the stock", () => {
  assert.deepEqual(aimOf(seen({ reserve: ["4H"] }), [], ["D"]), { kind: "looks", spares: null });
});

test("draws name the card that they fetch, under either rules", () => {
  const cards = seen({ reserve: ["7S"], stock: ["3H", "4D", "AD", "3D", "4H", "8D"] });
  assert.deepEqual(aimOf(cards, [], ["D", "D", "W1", "R1"]), { kind: "fetches", card: "8D", count: 2, spares: null });
  assert.equal(aimOf(cards, ["D"], [...Array(5).fill("D"), "W1", "R1"], DRAW_ONE).count, 5);
});

test("a draw that passes over a playable card says which", () => {
  assert.equal(aimOf(seen({ reserve: ["8H"] }), [], ["D"]).spares, "8H");
  assert.equal(aimOf(seen({ reserve: ["4H"], stock: ["3H", "4D", "6C"] }), ["D"], ["D"]).spares, "6C");
});

test("a move that makes way for the reserve's card says how soon", () => {
  const cards = seen({ reserve: ["7S"], stock: ["3H", "4D", "8D"] });
  assert.deepEqual(aimOf(cards, ["D"], ["W1", "R1"]), { kind: "frees", card: "7S", count: 1, spares: null });
});

test("the card under the reserve's top is named only if it was seen before", () => {
  assert.deepEqual(aimOf(seen({ reserve: ["8H"] }), [], ["R1"]), { kind: "own", spares: null });
  assert.deepEqual(aimOf(seen({ reserve: ["8H", "7S"] }), [], ["R1", "R1"]), { kind: "brings-up", card: "7S", spares: null });
});

test("with the reserve gone, moves between columns name the card that they make way for", () => {
  const clubs = [..."6789TJQKA234"].map((rank) => `${rank}C`);
  const cards = seen({ reserve: [...clubs, "8H"], columns: ["9S", "QS", "KH", "9D"], stock: ["3H", "4D", "5D"] });
  const line = [...clubs.map(() => "RF"), "R1"];
  assert.deepEqual(aimOf(cards, line, ["23", "12", "D", "WF"]), { kind: "digs", card: "5D", count: 3, spares: null });
  assert.equal(aimOf(cards, [...line, "D"], ["WF", "23"]).kind, "own");
});
