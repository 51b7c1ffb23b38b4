/** What every clock should read, from what one person does and sees. It follows docs/scoring.md, not the code. */

const COUNTED_MS = 10_000;

export class TimesModel {
  /** Every try, in the order begun. */
  tries = [];
  /** The try whose cards are on the table of the device in hand. */
  shown = null;

  /** `owner` is who the device was at the time. */
  begin(id, deal, owner, ranks) {
    const attempt = { id, deal, owner, ranks, ms: 0, sightMs: 0, pauseCostsMs: 0, aside: false, wonMs: null, wonAfterMs: null };
    this.tries.push(attempt);
    return attempt;
  }

  /** Makes it the try of its deal that its player is busy with. */
  turnTo(attempt) {
    for (const other of this.#sameGame(attempt)) if (other !== attempt) Object.assign(other, { aside: true, pauseCostsMs: 0 });
    attempt.aside = false;
  }

  /** The cards are covered, or another try's are shown. */
  show(attempt) {
    const left = this.shown;
    if (left && left !== attempt && left.ranks && !left.aside) left.pauseCostsMs = COUNTED_MS;
    if (attempt) attempt.pauseCostsMs = 0;
    this.shown = attempt;
  }

  /** The clock of a try that can rank stops at a win once the server has heard of it. */
  won(attempt) {
    attempt.wonMs = attempt.ms;
    attempt.wonAfterMs = this.tries.filter(({ deal }) => deal === attempt.deal).reduce((sum, each) => sum + each.sightMs, 0);
  }

  pass(ms) {
    for (const attempt of this.tries.filter(({ wonMs }) => wonMs === null)) {
      const ranMs = attempt === this.shown ? ms : Math.min(ms, attempt.pauseCostsMs);
      attempt.pauseCostsMs = Math.max(attempt.pauseCostsMs - ms, 0);
      attempt.sightMs += ranMs;
      // A try that can rank goes on for as long as any later one of its deal does.
      for (const each of attempt.ranks ? this.#sameGame(attempt) : [attempt]) if (each.wonMs === null) each.ms += ranMs;
    }
  }

  /** Best time and First solve, or null. */
  boards() {
    const wins = this.tries.filter(({ ranks, wonMs }) => ranks && wonMs !== null);
    return wins.length ? { best: Math.min(...wins.map((win) => win.wonMs)), first: Math.min(...wins.map((win) => win.wonAfterMs)) } : null;
  }

  #sameGame({ deal, owner }) {
    return this.tries.filter((other) => other.deal === deal && other.owner === owner);
  }
}
