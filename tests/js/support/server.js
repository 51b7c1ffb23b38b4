/** A model of /ws/play/ for one player, after docs/protocol.md. */

import { createHash } from "node:crypto";

import { RANKS, SUITS } from "../../../canfield_site/static/game/js/rules/cards.js";
import { Game } from "../../../canfield_site/static/game/js/rules/game.js";
import { cardsInPlay } from "../../../canfield_site/static/game/js/rules/position.js";
import { isSameGame, rulesNamed } from "../../../canfield_site/static/game/js/rules/rules.js";

const digest = (text) => createHash("sha256").update(text).digest("hex");

export const refusal = (code) => ({ type: "error", code, message: `refused: ${code}` });

export function deckOf(deal) {
  const cards = [...RANKS].flatMap((rank) => [...SUITS].map((suit) => rank + suit));
  const sorted = cards.map((card) => `${digest(`canfield:${deal}:${card}`)}${card}`).sort();
  return sorted.map((entry) => entry.slice(-2));
}

/** A run's clock, after game/runs/timing.py. tests/play/test_times_model.py has the real one. */
class ModelClock {
  pausedMs = 0;
  stopsAtMs = null;
  lastActionMs = 0;
  silenceMs = 0;
  lastAwayMs = 0;
  paidMs = 0;

  constructor(countedMs) {
    this.countedMs = countedMs;
    this.startedAt = this.heardAt = Date.now();
  }

  get runningMs() {
    return Date.now() - this.startedAt - this.pausedMs;
  }

  get elapsedMs() {
    return Math.max(Math.min(this.runningMs, this.stopsAtMs ?? Infinity), this.lastActionMs);
  }

  hear() {
    this.silenceMs = Math.max(this.silenceMs, Date.now() - this.heardAt);
    this.heardAt = Date.now();
  }

  pause(awayMs = 0, goesOn = false) {
    const beganMs = Math.max(this.runningMs - Math.min(awayMs, this.silenceMs), this.lastActionMs);
    this.stopsAtMs = beganMs + this.countedMs - (goesOn ? Math.min(this.paidMs, awayMs - (this.runningMs - beganMs)) : 0);
    this.lastAwayMs = awayMs;
  }

  resume(awayMs) {
    if (this.stopsAtMs === null) return;
    this.pausedMs += Math.max(Math.min(this.runningMs - this.stopsAtMs, (awayMs ?? Infinity) - this.countedMs), 0);
    this.paidMs = Math.min(this.runningMs - this.lastActionMs, this.countedMs);
    Object.assign(this, { stopsAtMs: null, silenceMs: 0, lastAwayMs: awayMs ?? this.lastAwayMs });
  }

  act(pageMs) {
    this.resume();
    const sinceStartMs = Date.now() - this.startedAt;
    this.lastActionMs = Math.max(Math.min(pageMs ?? this.elapsedMs, sinceStartMs), this.lastActionMs);
    Object.assign(this, { pausedMs: Math.min(this.pausedMs, sinceStartMs - this.lastActionMs), silenceMs: 0, heardAt: Date.now() });
  }
}

export const DAILY = "2026-12-24";

const NUMBERED = { kind: "numbered", ranked: false, secret: false, page_may_time: true };
const RANKED = { kind: "daily", ranked: true, secret: true, page_may_time: false };

export class ModelServer {
  runs = [];
  player = 1;
  /** The error code, if any, with which to refuse a request. */
  refuses = () => null;
  /** Whether a request is carried out and yet answered `unavailable`, as when a commit outlives its connection. */
  losesCommit = () => false;
  /** Fields that replace those of the full state. */
  mode = {};
  #sockets = new Set();

  start(deal, id = digest(`run ${this.runs.length}`).slice(0, 16), rules = "classic") {
    const clock = new ModelClock(deal === DAILY ? 10_000 : 0);
    this.runs.push({ id, deal, rules, game: new Game(deckOf(deal), [], rulesNamed(rules)), clock, resumedBy: "" });
    return this.#turnTo(this.runs.at(-1));
  }

  #turnTo(run) {
    for (const other of this.runs.filter((each) => isSameGame(each, run))) {
      other.setAside = other !== run;
      if (other.setAside && other.clock.countedMs) other.clock.resume();
    }
    return run;
  }

  /** The actions of each run of the deal, oldest run first. */
  tries(deal, rules) {
    return this.runs.filter((run) => isSameGame(run, { deal, rules })).map(({ game }) => game.actions);
  }

  /** Gives the function that answers one socket's requests. */
  accept(push) {
    this.#sockets.add(push);
    const highestSeq = new Map();
    return (request) => {
      const code = this.refuses(request);
      let reply = code ? refusal(code) : this.#answer(request, highestSeq);
      if (reply.type === "state" && ["pause", "resume", "restart", "offline_run"].includes(request.type)) {
        for (const other of this.#sockets) if (other !== push) other({ type: "changed", deal: reply.deal });
      }
      if (!code && this.losesCommit()) reply = refusal("unavailable");
      if (request.type === "act" && reply.type === "error") {
        const highest = reply.code === "out_of_order" ? 0 : request.seq;
        highestSeq.set(request.run, Math.min(highest, highestSeq.get(request.run) ?? highest));
      }
      return structuredClone(reply);
    };
  }

  #answer(request, highestSeq) {
    const { type, deal, run: id, seq, tab = "", away_ms: awayMs } = request;
    if (type === "ping") return { type: "pong" };
    if (request.player && request.player !== this.player) return refusal("other_player");
    let run = this.runs.find((other) => (id ? other.id === id : isSameGame(other, request) && !other.setAside));
    if (!run && deal) {
      run = this.start(deal, id, request.rules);
      run.clock.startedAt -= request.age_ms ?? 0;
      run.clock.pausedMs = Math.max(request.age_ms - request.elapsed_ms, 0) || 0;
    }
    if (!run) return refusal(id ? "not_found" : "bad_request");
    if (type === "hint") run.hinted = true;
    if (type === "hint") return { type, run: id, after: run.game.actions.length };
    if (type === "act") return this.#act(run, request, highestSeq);
    if (type === "restart") run = this.runs.find((made) => made.id === request.new_run) ?? this.start(run.deal, request.new_run, run.rules);
    const { clock, game } = run;
    if (!request.away) clock.hear();
    const mayPause = clock.stopsAtMs === null && !game.won && !run.setAside;
    if (type === "pause") {
      const isPlayedElsewhere = seq !== undefined && (game.actions.length > seq || !["", tab].includes(run.resumedBy));
      if (mayPause && !isPlayedElsewhere) clock.pause(awayMs, request.goes_on);
    } else if (type === "resume") {
      if (mayPause && awayMs && awayMs !== clock.lastAwayMs) clock.pause(awayMs, request.goes_on);
      clock.resume(awayMs);
      run.resumedBy = tab;
      if (request.take_up) this.#turnTo(run);
    } else {
      highestSeq.delete(run.id);
    }
    const { positions, faces, actions, rules } = run.game;
    const turnedUp = new Set([rules.baseIndex, ...positions.flatMap(cardsInPlay)]);
    const seen = faces.map((card, index) => (turnedUp.has(index) ? card : null));
    const pause = { can_pause: true, stops_at_ms: clock.stopsAtMs, stood_ms: clock.runningMs - clock.stopsAtMs };
    const facts = { ...(run.deal === DAILY ? RANKED : NUMBERED), player: this.player, hints: true, set_aside: run.setAside };
    return { ...state(run), ...pause, away_ms: clock.lastAwayMs, ...facts, ...this.mode, deal: run.deal, rules: run.rules, actions, seen };
  }

  #act(run, { seq, action, at_ms: atMs }, highestSeq) {
    const { game } = run;
    if (seq > highestSeq.get(run.id)) return refusal("out_of_order");
    if (game.actions[seq - 1] !== action) {
      if (seq !== game.actions.length + 1) return refusal("out_of_order");
      if (!game.allows(action)) return refusal("illegal_move");
      game.act(action);
      run.clock.act(run.deal === DAILY && !this.mode.page_may_time ? undefined : atMs);
      this.#turnTo(run);
    }
    if (highestSeq.get(run.id) === seq) highestSeq.delete(run.id);
    return state(run);
  }
}

function state({ id, game, clock, hinted = false }) {
  const [seq, status] = [game.actions.length, game.won ? "won" : "playing"];
  const time = { elapsed_ms: game.won ? clock.lastActionMs : clock.elapsedMs, paused: clock.stopsAtMs !== null };
  return { type: "state", run: id, seq, status, ...time, moves: game.moves, hinted, view: game.view() };
}
