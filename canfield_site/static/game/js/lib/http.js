import { gettext } from "./i18n.js";
import { cookie } from "./storage.js";

const TIMEOUT_MS = 15_000;

export class HttpError extends Error {
  /**
   * @param {number} status 0 when the server was not reached
   * @param {string} message for a person
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} url
 * @param {RequestInit} options
 * @returns {Promise<any>}
 */
async function requestJson(url, options) {
  const headers = { Accept: "application/json", ...options.headers };
  const response = await fetch(url, { ...options, headers, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => {
    throw new HttpError(0, gettext("The server cannot be reached. Try again in a moment."));
  });
  const body = await response.json().catch(() => null);
  if (!response.ok) throw new HttpError(response.status, body?.message ?? gettext("Something went wrong. Try again."));
  return body;
}

/** @type {Record<string, unknown>} by address: answers that never change, and that came along with another */
export const knownAnswers = {};

/**
 * @param {string} url
 * @returns {Promise<any>}
 */
export async function getJson(url) {
  return knownAnswers[url] ?? requestJson(url, {});
}

/**
 * @param {string} url
 * @param {FormData | object} body
 */
export function postJson(url, body = {}) {
  const headers = { "X-CSRFToken": cookie("canfield_csrf") ?? "" };
  if (body instanceof FormData) return requestJson(url, { method: "POST", headers, body });
  const jsonHeaders = { ...headers, "Content-Type": "application/json" };
  return requestJson(url, { method: "POST", headers: jsonHeaders, body: JSON.stringify(body) });
}
