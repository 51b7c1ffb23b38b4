/** A model of /ws/play/ for one player, after docs/protocol.md. */

import { createHash } from "node:crypto";

import { RANKS, SUITS } from "../../../canfield_site/static/game/js/rules/cards.js";
import { Game } from "../../../canfield_site/static/game/js/rules/game.js";
import { cardsInPlay } from "../../../canfield_site/static/game/js/rules/position.js";

const digest = (text) => createHash("sha256").update(text).digest("hex");

export const refusal = (code) => ({ type: "error", code, message: `refused: ${code}` });

export function deckOf(deal) {
  const cards = [...RANKS].flatMap((rank) => [...SUITS].map((suit) => rank + suit));
  const sorted = cards.map((card) => `${digest(`canfield:${deal}:${card}`)}${card}`).sort();
  return sorted.map((entry) => entry.slice(-2));
}

export class ModelServer {
  runs = [];
  /** The error code, if any, with which to refuse a request. */
  refuses = () => null;
  /** Whether a request is carried out and yet answered `unavailable`, as when a commit outlives its connection. */
  losesCommit = () => false;
  /** Fields that the full state has for this mode. */
  mode = { kind: "numbered", shared_clock: false };

  start(deal, id = digest(`run ${this.runs.length}`).slice(0, 16)) {
    this.runs.push({ id, deal, game: new Game(deckOf(deal)), successor: null });
    return this.runs.at(-1);
  }

  /** The actions of each run of the deal, oldest run first. */
  tries(deal) {
    return this.runs.filter((run) => run.deal === deal).map(({ game }) => game.actions);
  }

  /** Gives the function that answers one socket's requests. */
  accept() {
    const highestSeq = new Map();
    return (request) => {
      const code = this.refuses(request);
      let reply = code ? refusal(code) : this.#answer(request, highestSeq);
      if (!code && this.losesCommit()) reply = refusal("unavailable");
      if (request.type === "act" && reply.type === "error") {
        const highest = reply.code === "out_of_order" ? 0 : request.seq;
        highestSeq.set(request.run, Math.min(highest, highestSeq.get(request.run) ?? highest));
      }
      return structuredClone(reply);
    };
  }

  #answer({ type, deal, run: id, seq, action }, highestSeq) {
    let run = deal
      ? (this.runs.findLast((other) => other.deal === deal) ?? this.start(deal))
      : this.runs.find((other) => other.id === id);
    if (!run) return refusal(id ? "not_found" : "bad_request");
    if (type === "hint") return { type, run: id, after: run.game.actions.length };
    if (type === "act") return this.#act(run, seq, action, highestSeq);
    if (type === "restart") run = run.successor ??= this.start(run.deal);
    highestSeq.delete(run.id);
    const { positions, faces, actions, rules } = run.game;
    const turnedUp = new Set([rules.baseIndex, ...positions.flatMap(cardsInPlay)]);
    const seen = faces.map((card, index) => (turnedUp.has(index) ? card : null));
    return { ...state(run), ...this.mode, deal: run.deal, actions, seen, ranked: false, secret: false, hints: true };
  }

  #act(run, seq, action, highestSeq) {
    const { game } = run;
    if (seq > highestSeq.get(run.id)) return refusal("out_of_order");
    if (game.actions[seq - 1] !== action) {
      if (seq !== game.actions.length + 1) return refusal("out_of_order");
      if (!game.allows(action)) return refusal("illegal_move");
      game.act(action);
    }
    if (highestSeq.get(run.id) === seq) highestSeq.delete(run.id);
    return state(run);
  }
}

function state({ id, game }) {
  const [seq, status] = [game.actions.length, game.won ? "won" : "playing"];
  return { type: "state", run: id, seq, status, elapsed_ms: 60_000, moves: game.moves, hinted: false, view: game.view() };
}
