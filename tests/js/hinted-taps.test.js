import assert from "node:assert/strict";
import { test } from "node:test";

import { numberedDeck } from "../../canfield_site/static/game/js/rules/deck.js";
import { Game } from "../../canfield_site/static/game/js/rules/game.js";
import { plainHint } from "../../canfield_site/static/game/js/rules/hint.js";
import { parseMove } from "../../canfield_site/static/game/js/rules/moves.js";
import { legalMoves } from "./support/legal-moves.js";

globalThis.window = { django: { gettext: (text) => text, pgettext: (_, text) => text } };
globalThis.document = { documentElement: { lang: "en" } };
Object.defineProperty(globalThis, "navigator", { value: { languages: ["en-GB"] } });
const { resolve } = await import("../../canfield_site/static/game/js/table/intents.js");

/** Each legal move of a card, in each position that the plain hint leads through on deals 1 to 30. */
async function* everyMove() {
  for (let number = 1; number <= 30; number++) {
    const game = new Game(await numberedDeck(number));
    for (let next; (next = plainHint(game)); game.act(next)) {
      for (const hint of legalMoves(game.position, game.faces)) if (hint !== "D") yield { game, hint, ...parseMove(hint) };
    }
  }
}

test("a tap, Enter or the key on any lit card plays the hinted move, whichever that is", async () => {
  let otherwiseElsewhere = 0;
  for await (const { game, hint, source, whole } of everyMove()) {
    const onTop = [{ whole: false }, { whole: false, orWhole: true }];
    const lower = [{ whole: true }, { whole: true, byMiddle: true }];
    for (const press of whole ? [...onTop, ...lower] : onTop) {
      assert.deepEqual(resolve(game, { source, ...press }, hint), { action: hint });
    }
    if (resolve(game, { source, whole }).action !== hint) otherwiseElsewhere++;
  }
  assert.ok(otherwiseElsewhere > 0);
});

test("a drag, and a tap on a card that is not lit, do what they do without a hint", async () => {
  for await (const { game, hint, source, whole } of everyMove()) {
    const drags = [..."F1234"].map((target) => ({ source, whole, targets: [target] }));
    const taps = [..."RW1234"].filter((other) => other !== source).map((other) => ({ source: other, whole: false }));
    if (!whole && game.position.columns[source - 1]?.length > 1) taps.push({ source, whole: true });
    for (const intent of [...drags, ...taps]) assert.deepEqual(resolve(game, intent, hint), resolve(game, intent));
  }
});
