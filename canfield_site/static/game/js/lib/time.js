import { language, locale } from "./i18n.js";

const DECIMAL_MARK = (0.5).toLocaleString(language).charAt(1);

/** @param {number} number */
const twoDigits = (number) => String(number).padStart(2, "0");

/**
 * Whole seconds: 3:07, or 1:03:07.
 * @param {number} ms
 */
export function formatClock(ms) {
  const seconds = Math.floor(Math.max(ms, 0) / 1000);
  const minutes = Math.floor(seconds / 60);
  const start = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}`;
  return `${start}:${twoDigits(seconds % 60)}`;
}

/**
 * A result, to the tenth of a second: 3:07.4.
 * @param {number} ms
 */
export function formatTime(ms) {
  return formatClock(ms) + DECIMAL_MARK + (Math.floor(Math.max(ms, 0) / 100) % 10);
}

/**
 * @param {string} day YYYY-MM-DD
 * @param {Intl.DateTimeFormatOptions} parts
 */
export function formatDay(day, parts = { day: "numeric", month: "long", year: "numeric" }) {
  return new Date(day).toLocaleDateString(locale, { ...parts, timeZone: "UTC" });
}
