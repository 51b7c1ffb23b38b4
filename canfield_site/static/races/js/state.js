/** The `room` message, and what a page reads from it. */

import { ContestClock } from "../../contests/js/clock.js";
import { runnerOf } from "../../contests/js/results.js";
import { gettext } from "../../game/js/lib/i18n.js";

/** @typedef {{id: number, name: string, guest: boolean}} Person */
/** @typedef {Person & {present: boolean, expected: boolean, ready: boolean, score: number}} Seat */
/**
 * @typedef {Person & {
 *   place: number, home: number, reserve: number, time_ms: number | null, gave_up: boolean,
 *   status: "accepted" | "held" | "hidden", points: number, replay: string | null
 * }} Racer
 */
/**
 * @typedef {{
 *   deal: string, number: number, limit_ms: number, ended: boolean, ending: "done" | "time" | "deserted" | null,
 *   settled: boolean, outage_ms: number, racers: Racer[]
 * }} Race
 */
/** @param {Racer} racer */
export const isPlaying = (racer) => racer.time_ms === null && !racer.gave_up;

export class Room {
  /**
   * @param {Record<string, any>} message
   * @param {number} you
   */
  constructor(message, you) {
    this.you = you;
    /** @type {"waiting" | "dealing" | "countdown" | "racing"} */
    this.phase = message.phase;
    this.minutes = Number(message.minutes);
    /** @type {number | null} */
    this.host = message.host;
    this.deserted = Boolean(message.deserted);
    this.podium = Boolean(message.podium);
    /** @type {Seat[]} */
    this.players = message.players;
    /** @type {Race | null} the running one, or else the last */
    this.race = message.race;
    this.clock = new ContestClock(Number(message.clock_ms), this.race?.limit_ms ?? 0);
  }

  get running() {
    return this.race && !this.race.ended ? this.race : null;
  }

  /** @param {number} id */
  seatOf(id) {
    return this.players.find((seat) => seat.id === id);
  }

  get ownSeat() {
    return this.seatOf(this.you);
  }

  get stillPlaying() {
    return this.running?.racers.filter(isPlaying) ?? [];
  }

  get ownRacer() {
    return this.race?.racers.find(({ id }) => id === this.you);
  }

  get isRacing() {
    return Boolean(this.running && this.ownRacer && isPlaying(this.ownRacer));
  }

  get runners() {
    return (this.race?.racers ?? []).map((racer) => runnerOf(racer, this.you, this.#noteOn(racer)));
  }

  /** @param {Racer} racer */
  #noteOn(racer) {
    const seat = this.seatOf(racer.id);
    if (racer.gave_up) return seat ? gettext("Gave up") : gettext("Left the room");
    return seat?.present ? "" : gettext("Away");
  }
}
