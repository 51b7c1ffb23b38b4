import assert from "node:assert/strict";
import { test } from "node:test";

import { Layout, LONG_COLUMN, overlap } from "../../canfield_site/static/game/js/board/layout.js";

const FOUNDATIONS = [..."CDHS"].map((suit) => `foundation-${suit}`);

/** Boards from those of the smallest phone, upright or sideways, to a large desktop's. */
function* boards() {
  for (let width = 320; width < 1700; width += 23) {
    for (let height = width < 420 ? 370 : 250; height < 1200; height += 31) {
      for (const stockOnRight of [false, true]) yield { width, height, stockOnRight };
    }
  }
}

test("no pile meets another or leaves the board, however long the columns are", () => {
  for (const board of boards()) {
    for (const count of [1, 13, LONG_COLUMN, 30]) {
      const layout = new Layout(board, FOUNDATIONS, { ...board, crowded: count > LONG_COLUMN });
      const boxes = Object.keys(layout.origins).map((pile) => ({ pile, ...layout.pileBox(pile, count) }));
      for (const box of boxes) {
        const where = `${box.pile} of ${count} on ${JSON.stringify(board)}`;
        assert.equal(overlap(box, { x: 0, y: 0, ...board }), box.width * box.height, where);
        assert.deepEqual(boxes.filter((other) => other !== box && overlap(box, other)), [], where);
        assert.equal(overlap(box, layout.tray), FOUNDATIONS.includes(box.pile) ? box.width * box.height : 0, where);
      }
    }
  }
});

test("on an upright board the stock lies at the bottom, on the chosen side, and the waste fans sideways", () => {
  for (const board of boards()) {
    if (board.height < board.width) continue;
    const layout = new Layout(board, FOUNDATIONS, board);
    const stock = layout.pileBox("stock", 1);
    assert.ok(board.height - stock.y - stock.height < stock.width / 3);
    assert.equal(stock.x > board.width / 2, board.stockOnRight);
    assert.equal(layout.pileBox("waste", 3).height, stock.height);
  }
});
