/** One browser, one server and the line between them. */

import assert from "node:assert/strict";

import { RunSync } from "../../../canfield_site/static/game/js/table/run-sync.js";
import { Chance, Clock } from "./chance.js";
import { Line } from "./line.js";
import { deckOf, ModelServer, refusal } from "./server.js";

// Where a browser would only log a listener's error.
globalThis.reportError = (error) => {
  throw error;
};

export class World {
  server = new ModelServer();
  offline = false;
  /** Local storage: JSON text by name. */
  stored = new Map();
  /** What the open tab has told its table, apart from `progress`. */
  events = [];

  constructor(seed = 0, faults = {}, clock = new Clock()) {
    this.clock = clock;
    this.chance = new Chance(seed);
    this.faults = faults;
    Date.now = () => 1e12 + Math.round(this.clock.now);
    performance.now = () => this.clock.now;
  }

  get run() {
    return this.tab.run;
  }

  /** Kills the tab that is open, if any. */
  openTab(deal, options) {
    this.tab?.close();
    this.tab = this.anotherTab(deal, options);
    this.line = this.tab.line;
    this.events = [];
    for (const name of ["switched", "corrected", "refused", "lost"]) this.tab.on(name, () => this.events.push(name));
    return this;
  }

  /** With a `stored` of its own, it is on another device. */
  anotherTab(deal, { stored = this.stored, ...options } = {}) {
    const line = new Line(this);
    const tab = new RunSync({
      socket: line,
      storage: {
        recall: (name) => JSON.parse(stored.get(name) ?? "null"),
        remember: (name, value) => Boolean(stored.set(name, JSON.stringify(value))),
      },
      offlineError: () => refusal("offline"),
      later: (retry) => this.clock.after(500, retry),
      deck: async (number) => deckOf(number),
    });
    void tab.open(deal, options);
    return Object.assign(tab, { line });
  }

  play(...actions) {
    for (const action of actions) {
      assert.ok(this.run.game.allows(action));
      this.run.game.act(action);
      this.tab.flush();
    }
  }

  goOffline() {
    this.offline = true;
    this.line.cut();
  }

  /** Mends the line, and checks that the page and the server then agree, with nothing left in storage. */
  async settle() {
    Object.assign(this, { faults: {}, offline: false });
    await this.clock.pass(30_000);
    assert.ok(this.tab.saved, "the page still waits for the server");
    assert.equal(this.tab.setback, null);
    assert.equal(this.stored.get("unsent-runs") ?? "{}", "{}");
    const { game } = this.server.runs.find(({ id }) => id === this.run.id);
    assert.deepEqual(this.run.actions, game.actions);
    assert.deepEqual(this.run.game.view(), game.view());
    return this;
  }
}
