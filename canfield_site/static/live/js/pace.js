/** Comparing two games in seconds, by when each first had so many cards home. Nothing here needs a page. */

import { PACK_SIZE } from "../../game/js/rules/rules.js";

/** @typedef {[ms: number, home: number, reserve: number][]} Pace each new record in either, as the server gives it */

/**
 * @typedef {object} Split
 * @property {number | null} home the cards home that end it; null for the moment that the reserve is empty
 * @property {number | null} atMs null until it is reached
 * @property {number | null} tookMs since the split before
 * @property {(number | null)[]} behindMs each rival at that point; below zero where the player was first
 */

const SPLITS = [10, 20, 30, 40, PACK_SIZE];

/** @type {(pace: Pace, home: number | null) => number | null} */
const reachedAt = (pace, home) => pace.find((point) => (home === null ? !point[2] : point[1] >= home))?.[0] ?? null;

/** @type {(one: number | null, other: number | null) => number | null} */
const less = (one, other) => (one === null || other === null ? null : one - other);

/**
 * The pace with one more point, if that is a record. Undo takes none back.
 * @param {Pace} pace
 * @param {Pace[number]} point
 * @returns {Pace}
 */
export function extended(pace, [ms, home, reserve]) {
  const [, mostHome, leastReserve] = pace.at(-1) ?? [0, 0, Infinity];
  if (home <= mostHome && reserve >= leastReserve) return pace;
  return [...pace, [ms, Math.max(home, mostHome), Math.min(reserve, leastReserve)]];
}

/**
 * How much later than the rival the player sent their latest card home. It grows once the next card is later still.
 * @param {Pace} pace
 * @param {Pace} rival
 * @param {number} nowMs
 */
export function behindMs(pace, rival, nowMs) {
  const home = pace.at(-1)?.[1] ?? 0;
  const atLatest = less(reachedAt(pace, home), reachedAt(rival, home)) ?? 0;
  return Math.max(atLatest, less(nowMs, reachedAt(rival, home + 1)) ?? -Infinity);
}

/**
 * @param {Pace} pace
 * @param {Pace[]} rivals
 * @returns {Split[]}
 */
export function splitsOf(pace, rivals) {
  return [...SPLITS, null].map((home, index) => {
    const atMs = reachedAt(pace, home);
    const tookMs = home === null ? null : less(atMs, index ? reachedAt(pace, SPLITS[index - 1]) : 0);
    return { home, atMs, tookMs, behindMs: rivals.map((rival) => less(atMs, reachedAt(rival, home))) };
  });
}
