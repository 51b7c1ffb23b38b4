/** The decks of numbered deals, as in game/engine/decks.py. People share deal numbers, so this order must never change. */

import { RANKS, SUITS } from "./cards.js";

/** @import { Card } from "./cards.js" */

export const LAST_DEAL_NUMBER = 999_999_999;

/** @param {string} text */
async function hexDigest(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Browsers offer `crypto.subtle` only over HTTPS and on localhost, as they do service workers.
 * @param {number} number
 * @returns {Promise<Card[]>}
 */
export async function numberedDeck(number) {
  if (!Number.isInteger(number) || number < 1 || number > LAST_DEAL_NUMBER) {
    throw new RangeError(`deal numbers run from 1 to ${LAST_DEAL_NUMBER}, not ${number}`);
  }
  const pack = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  const keyed = await Promise.all(pack.map(async (card) => ({ card, key: await hexDigest(`canfield:${number}:${card}`) })));
  return keyed.sort((one, other) => (one.key < other.key ? -1 : 1)).map(({ card }) => card);
}
